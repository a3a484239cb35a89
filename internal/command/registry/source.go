package registry

import (
	"strings"

	"github.com/opencontainers/go-digest"
)

// A source in a registry is oci://REGISTRY/NAME:TAG@DIGEST. The user may leave out
// the tag, the digest or both. A lock always has the digest.
const ociPrefix = "oci://"

// Floating returns a source without its digest, if it has a tag to follow.
func Floating(source string) string {
	tagged, _, _ := strings.Cut(source, "@")
	if strings.HasPrefix(source, ociPrefix) && hasTag(tagged) {
		return tagged
	}
	return source
}

// Unversioned returns a source without its tag and its digest, so that it is the
// same for each version of one plugin.
func Unversioned(source string) string {
	if !strings.HasPrefix(source, ociPrefix) {
		return source
	}
	last := lastPart(source)
	if version := strings.IndexAny(last, ":@"); version >= 0 {
		return strings.TrimSuffix(source, last[version:])
	}
	return source
}

// DifferOnlyInVersion reports whether two sources are versions of one plugin or bundle, or are the same.
func DifferOnlyInVersion(a, b string) bool { return Unversioned(a) == Unversioned(b) }

// Tag returns the tag of a source in a registry, or "".
func Tag(source string) string {
	if !strings.HasPrefix(source, ociPrefix) {
		return ""
	}
	tagged, _, _ := strings.Cut(source, "@")
	_, tag, _ := strings.Cut(lastPart(tagged), ":")
	return tag
}

// withDigest returns a source as a lock has it. One with no version gets the tag
// that the registry took it to mean.
func withDigest(source string, manifest digest.Digest) string {
	name, _, hadDigest := strings.Cut(source, "@")
	if !hadDigest && !hasTag(name) {
		name += ":latest"
	}
	return name + "@" + manifest.String()
}

// hasTag takes a source with no digest.
func hasTag(source string) bool { return strings.Contains(lastPart(source), ":") }

// lastPart returns what follows the last slash. A colon before that is a port's.
func lastPart(source string) string { return source[strings.LastIndexByte(source, '/')+1:] }
