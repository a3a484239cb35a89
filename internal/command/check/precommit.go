package check

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// PreCommit judges what the pre-commit framework was asked to, given the files that it
// names. It tells a hook of a range by variables, and of --all-files only by those files.
func (c Checker) PreCommit(files []string) (Report, error) {
	diff, err := c.preCommitDiff(files)
	if err != nil {
		c.log(Report{Verdict: verdict.New(), Root: c.project().Root()}, err)
		return Report{}, err
	}
	return c.Diff(bytes.NewReader(diff))
}

func (c Checker) preCommitDiff(files []string) ([]byte, error) {
	from := c.Env.Get("PRE_COMMIT_FROM_REF")
	to := c.Env.Get("PRE_COMMIT_TO_REF")
	switch {
	case c.Env.Get("PRE_COMMIT_CHECKOUT_TYPE") != "": // its range is no change of the user's
		return nil, nil
	case from != "" && to != "":
		return c.diffOfRange(from, to)
	}
	files = slices.DeleteFunc(slices.Clone(files), isCommitMessage)
	isCommit, err := c.isOfCommit(files)
	if err != nil {
		return nil, err
	}
	if isCommit { // the whole of it, since pre-commit names no file that is deleted
		return c.gitDiff("--cached")
	}
	return c.diffAsNew(files)
}

// isCommitMessage tells the file that a commit-msg hook is given from those of the working tree.
func isCommitMessage(file string) bool {
	return !filepath.IsLocal(file) || strings.HasPrefix(filepath.ToSlash(file), ".git/")
}

// diffOfRange starts where the two have parted, or at from if they share no history.
func (c Checker) diffOfRange(from, to string) ([]byte, error) {
	if base, err := c.git("merge-base", "--end-of-options", from, to); err == nil {
		from = string(bytes.TrimSpace(base))
	}
	return c.gitDiff("--end-of-options", from, to, "--")
}

// isOfCommit reports whether the files are those that are about to be committed.
func (c Checker) isOfCommit(files []string) (bool, error) {
	// In a merge pre-commit names the files that conflicted, even those that end up unchanged.
	if _, err := c.git("rev-parse", "--quiet", "--verify", "MERGE_HEAD"); err == nil {
		return true, nil
	}
	listing, err := c.git("diff", "--cached", "--name-only", "--no-renames", "-z")
	if err != nil {
		return false, err
	}
	isStaged := map[string]bool{}
	for _, name := range namesIn(listing) {
		isStaged[name] = true
	}
	isUnstaged := func(file string) bool { return !isStaged[filepath.ToSlash(file)] }
	return !slices.ContainsFunc(files, isUnstaged), nil
}

// namesIn splits what git lists with -z.
func namesIn(listing []byte) []string {
	return strings.FieldsFunc(string(listing), func(r rune) bool { return r == 0 })
}

// diffAsNew returns a diff that creates the files as the working tree has them.
func (c Checker) diffAsNew(files []string) ([]byte, error) {
	emptyTree, err := c.git("hash-object", "-t", "tree", "--stdin")
	if err != nil {
		return nil, err
	}
	diff, err := c.gitDiff(slices.Concat([]string{string(bytes.TrimSpace(emptyTree)), "--"}, files)...)
	if err != nil {
		return nil, err
	}
	untracked, err := c.git(slices.Concat([]string{"ls-files", "--others", "-z", "--"}, files)...)
	if err != nil {
		return nil, err
	}
	for _, name := range namesIn(untracked) {
		created, err := c.gitDiff("--no-index", "--", "/dev/null", name)
		if err != nil && len(created) == 0 { // with a difference, --no-index always exits 1
			return nil, err
		}
		diff = append(diff, created...)
	}
	return diff, nil
}

// gitDiff keeps a user's git config from changing the diff's text.
func (c Checker) gitDiff(args ...string) ([]byte, error) {
	plain := []string{
		"diff", "--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short",
		"--src-prefix=a/", "--dst-prefix=b/",
	}
	return c.git(append(plain, args...)...)
}

func (c Checker) git(args ...string) ([]byte, error) {
	cmd := exec.Command("git", append([]string{"--literal-pathspecs"}, args...)...)
	cmd.Dir = c.Cwd
	cmd.Env = c.Env
	output, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		said, _, _ := strings.Cut(string(failed.Stderr), "\n")
		cause := fmt.Sprintf("`git %s` failed: %s", args[0], said)
		return output, fault.New(cause, "run it in a repository that has the commits to compare")
	}
	return output, err
}
