package loss

import (
	"context"
	"slices"
	"time"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/text"
)

// IsLitter reports whether a path's last name shows that nothing needs it, wherever it
// is: __pycache__, or .DS_Store. The name may be a glob such as *.pyc, or hold marks.
func IsLitter(name string) bool { return isNamed(litter, name) }

// IsToolMade is like [IsLitter], but also takes what a build or an install remakes, such
// as node_modules and *.o. The system's own programs may depend on those.
func IsToolMade(name string) bool {
	return (isNamed(toolDirs, name) || isNamed(toolFiles, name)) && !isNamed(homeSettings, name)
}

// Trees tells which trees outside the project tools would remake. It lists no folder,
// and runs git only for a build's output.
type Trees struct {
	r        *replay
	deadline time.Time
	// users are the home and the project's work tree. Elsewhere, a folder such as
	// node_modules may be part of an installed program.
	users []string
}

// NewTrees is given a deadline for git, which may be zero.
func NewTrees(call Call, deadline time.Time) *Trees {
	r := newReplay(context.Background(), call)
	return &Trees{r: r, deadline: deadline, users: []string{r.disk.home, git.Find(call.Root).WorkTree}}
}

// IsRemade reports whether tools would remake all that is at a resolved path.
func (t *Trees) IsRemade(tree string) bool {
	r := t.r
	ctx, cancel := until(t.deadline)
	defer cancel()
	r.ctx = ctx
	for name := range disk.Upward(tree) {
		switch {
		case r.disk.holdsKept(name):
			return false
		case IsLitter(name) || text.Listed(systemCaches, name) || r.isChosenCache(name):
			return true
		case t.isUsers(name) && (IsToolMade(name) || r.isCache(name) || r.isOthersOutput(name)):
			return true
		}
	}
	return false
}

func (t *Trees) isUsers(name string) bool {
	return slices.ContainsFunc(t.users, func(dir string) bool { return dir != "" && disk.Within(dir, name) })
}

func (r *replay) isChosenCache(dir string) bool {
	chosen := r.call.Env.Folder("XDG_CACHE_HOME")
	return chosen != "" && dir == disk.Resolve(chosen)
}

// isOthersOutput reports whether a folder is the output at the top of another project.
// Being ignored isn't enough there: a repository of dotfiles ignores most of the home.
func (r *replay) isOthersOutput(dir string) bool {
	parent := disk.Parent(dir)
	isAtTop := isNamed(outputDirs, dir) && parent != r.disk.home && r.hasAny(parent, projectFiles)
	return isAtTop && r.isOutput(dir) && r.actDoubt == ""
}
