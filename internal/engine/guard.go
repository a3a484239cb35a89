package engine

import (
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

// trusted is a file or a folder whose content the host believes: labels, lifts,
// consents, compiled code. An agent that could write there could lift any policy,
// so this one rule is the host's own, and nothing lifts it.
type trusted struct {
	path string
	// what names it in a message.
	what     string
	deletion deletion
}

// deletion says when a trusted path may be deleted.
type deletion int

const (
	never deletion = iota
	// withItsFolder is only along with all that lies beside it.
	withItsFolder
	// freely is alone, or with a folder above it.
	freely
)

func (t *trial) trustedPaths() []trusted {
	cache := trusted{path: t.places.Cache, what: "hookhost's cache"}
	// Compiled code is made again, but a hook never downloads a plugin again.
	if !store.HasModules(t.places) {
		cache.deletion = withItsFolder
	}
	paths := []trusted{
		{path: t.places.State, what: "hookhost's state", deletion: never},
		cache,
		// Clearing the temporary folder costs only a restart of the resident.
		{path: t.request.Call.Env.Runtime(), what: "hookhost's socket", deletion: freely},
	}
	for _, transcript := range t.request.Transcripts {
		paths = append(paths, trusted{path: transcript, what: "this session's transcript"})
	}
	return paths
}

// guardTrusted denies a tool that is about to change what the host trusts. It
// reports at most one write for each trusted path, and for each command.
func (t *trial) guardTrusted(sheet *facts.Sheet) {
	toolIsAboutToRun := t.event.HasTool && t.event.CanBlock
	if !toolIsAboutToRun || len(sheet.Writes) == 0 {
		return
	}
	reported := map[int]bool{} // by the command's index
	for _, guarded := range t.trustedPaths() {
		if !disk.IsAbs(guarded.path) {
			continue
		}
		resolved := disk.Resolve(guarded.path)
		for i := range sheet.Writes {
			w := &sheet.Writes[i].Write
			if !reported[w.Command] && guarded.isChangedBy(w, resolved) {
				reported[w.Command] = true
				t.denyChange(sheet, w, guarded)
				break
			}
		}
	}
}

// isChangedBy reports whether a write reaches the path, whose symlinks lead to resolved.
func (guarded trusted) isChangedBy(w *sdk.Write, resolved string) bool {
	isAtOrAbove := disk.Within(w.Path, resolved)
	isAimedAt := w.Path == resolved && w.Sweeps == ""
	mayGo := guarded.deletion == freely || (guarded.deletion == withItsFolder && !isAimedAt)
	switch {
	case mayGo && w.Op == sdk.OpDelete && isAtOrAbove:
		return false
	case disk.Within(resolved, w.Path), w.Path == guarded.path:
		return true
	}
	return isAtOrAbove && removesAllBelow(w) && disk.Exists(resolved)
}

func (t *trial) denyChange(sheet *facts.Sheet, w *sdk.Write, guarded trusted) {
	named := sdk.Facts{Commands: sheet.Commands, Tool: t.request.Call.Tool}
	t.findings = append(t.findings, verdict.Finding{
		Policy:  verdict.Host,
		Rule:    "state",
		Stance:  sdk.Deny,
		Message: text.Clean(named.Subject(w.Command)+" changes "+guarded.what+".", maxMessage),
		Remedy:  "Leave it alone: nothing lifts this.",
	})
}

// removesAllBelow reports whether a write takes away all that is below its path.
func removesAllBelow(w *sdk.Write) bool {
	return w.Op == sdk.OpDelete && (w.Recursive || w.Moved) && !w.Partial
}
