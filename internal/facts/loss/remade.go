package loss

import (
	"context"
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

// Trees tells which trees outside the project tools would remake, and which are the
// session's own. It runs git only for a build's output.
type Trees struct {
	r        *replay
	deadline time.Time
	// workTree is that of the project, which may be only a folder of it. It is "" if there is none.
	workTree string
	// arrived is nil until it is needed.
	arrived *arrivals
}

// NewTrees is given a deadline for git, which may be zero.
func NewTrees(call Call, deadline time.Time) *Trees {
	r := newReplay(context.Background(), call)
	return &Trees{r: r, deadline: deadline, workTree: git.Find(call.Root).WorkTree}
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
		case t.isUsers(name) && (IsToolMade(name) || r.isCache(name) || t.isOutput(name)):
			return true
		}
	}
	return false
}

// isUsers reports whether a path is in the home or the project's work tree. Elsewhere, a
// folder such as node_modules may be part of an installed program.
func (t *Trees) isUsers(name string) bool {
	return isIn(t.r.disk.home, name) || isIn(t.workTree, name)
}

func isIn(dir, name string) bool { return dir != "" && disk.Within(dir, name) }

func (r *replay) isChosenCache(dir string) bool {
	chosen := r.call.Env.Folder("XDG_CACHE_HOME")
	return chosen != "" && dir == disk.Resolve(chosen)
}

// isOutput reports whether a folder is a build's, in the project's work tree or at the top of
// another project. Being ignored isn't enough elsewhere: a repository of dotfiles ignores
// most of the home.
func (t *Trees) isOutput(dir string) bool {
	r := t.r
	parent := disk.Parent(dir)
	isBesideProject := isIn(t.workTree, dir) && !isIn(t.workTree, r.disk.home)
	isAtTop := isNamed(outputDirs, dir) && parent != r.disk.home && r.hasAny(parent, projectFiles)
	return (isBesideProject || isAtTop) && r.isOutput(dir) && r.actDoubt == ""
}
