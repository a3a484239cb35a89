package registry

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"
)

// NewestTag returns the tag of a source's newest version, or "" if none is newer than current.
func (c Client) NewestTag(ctx context.Context, source, current string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, longestTransfer)
	defer cancel()
	repo, err := c.openRepository(ctx, source)
	if err != nil {
		return "", err
	}
	newest := current
	err = repo.Tags(ctx, "", func(tags []string) error {
		for _, tag := range tags {
			if isSuccessor(tag, current) && IsOlder(newest, tag) {
				newest = tag
			}
		}
		return nil
	})
	if err != nil {
		err = withRemedy(rootCause(ctx, err), repo)
		return "", fmt.Errorf("the tags of %s can't be listed: %w", Unversioned(source), err)
	}
	if newest == current {
		return "", nil
	}
	return newest, nil
}

// tagOf spells a version as a tag, which can't hold a "+".
func tagOf(version string) string { return strings.ReplaceAll(version, "+", "_") }

func isTagOf(tag, version string) bool {
	return strings.TrimPrefix(tag, "v") == strings.TrimPrefix(tagOf(version), "v")
}

// IsVersion reports whether a tag is a semantic version, with or without a "v".
func IsVersion(tag string) bool { return semver.IsValid(asSemver(tag)) }

// IsOlder reports whether one tag or version comes before another. It is false where
// either is no version number, as "latest" is not.
func IsOlder(a, b string) bool {
	return IsVersion(a) && IsVersion(b) && semver.Compare(asSemver(a), asSemver(b)) < 0
}

// asSemver undoes [tagOf], and adds the "v" that package semver wants.
func asSemver(tag string) string {
	return "v" + strings.ReplaceAll(strings.TrimPrefix(tag, "v"), "_", "+")
}

// isSuccessor reports whether a tag is of a kind that could follow the current one. A
// prerelease follows only another, and a tag such as 2 or 20260101 doesn't follow 1.0.0.
func isSuccessor(tag, current string) bool {
	isPrerelease := func(tag string) bool { return semver.Prerelease(asSemver(tag)) != "" }
	dots := func(tag string) int { return min(strings.Count(tag, "."), 2) }
	if isPrerelease(tag) && !isPrerelease(current) {
		return false
	}
	return IsVersion(tag) && dots(tag) >= dots(current)
}
