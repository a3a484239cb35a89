package install

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

const (
	samplePush   = "git push --force origin main"
	probeTimeout = 30 * time.Second
	// harmlessPrograms are what a project's line may run besides hookhost.
	harmlessPrograms = "command exec env cat echo true exit"
)

// probe runs an installed line as the harness would, with a sample payload. The
// command in the sample is only judged.
type probe struct {
	scope   Scope
	dialect *harness.Dialect
	line    string
	// start is the folder of the sample's session.
	start string
}

// checkAnswers reports a line that doesn't reach a working hookhost. Its sample
// also writes to hookhost's own files, which the host denies under any config, so
// silence always means a dead line.
func (p probe) checkAnswers() error {
	deniedByHost := "rm " + text.ShellQuote(p.scope.Env.Runtime()+"/sample")
	reply, complaint, err := p.run(samplePush + "; " + deniedByHost)
	if err != nil {
		return err
	}
	if !bytes.Contains(reply, []byte("["+verdict.Host+"]")) {
		return fmt.Errorf("its line lets a sample push through (%s)", cmp.Or(complaint, "it says nothing"))
	}
	return nil
}

// aPolicyMindsForcePush reports whether any plugin has a finding on a force-push
// alone. In a reply, each finding is a line that begins "[POLICY] ".
func (p probe) aPolicyMindsForcePush() bool {
	reply, _, err := p.run(samplePush)
	if err != nil {
		return false
	}
	for line := range strings.Lines(harness.TextOfReply(reply)) {
		if strings.HasPrefix(line, "[") && !strings.HasPrefix(line, "["+verdict.Host+"]") {
			return true
		}
	}
	return false
}

// run sends the line a call that is about to run a command. It returns the line's
// stdout as the reply, and its stderr, made safe to show, as the complaint.
func (p probe) run(command string) (reply []byte, complaint string, err error) {
	if !p.scope.User && !p.onlyStartsHookhost() {
		const cause = "its line does more than start hookhost, so it was not run"
		return nil, "", fault.New(cause, "remove it from "+p.scope.File(p.dialect))
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()

	var stderr bytes.Buffer
	cmd := p.inShell(ctx)
	cmd.Dir = p.scope.Root
	cmd.Env = append(slices.Clone(p.scope.Env), "HOOKHOST_RESIDENT=0")
	if gap := p.dialect.SubfolderGap; gap != nil && gap.StartVariable != "" {
		cmd.Env = append(cmd.Env, gap.StartVariable+"="+p.start)
	}
	if plugin := p.scope.plugin; plugin != nil {
		cmd.Env = append(cmd.Env, p.dialect.Plugins.RootVariable+"="+plugin.Root)
	}
	cmd.Stdin = bytes.NewReader(p.dialect.Sample(p.start, command))
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second // a child that the line leaves behind may hold its pipes
	reply, err = cmd.Output()
	complaint = text.Clean(stderr.String(), 200)
	if p.dialect.HeedsStatus && cmd.ProcessState.ExitCode() == harness.ObjectionStatus {
		return harness.Objection(stderr.Bytes()), complaint, nil
	}
	if err != nil {
		return nil, "", fmt.Errorf("its line fails (%s)", cmp.Or(complaint, err.Error()))
	}
	return reply, complaint, nil
}

func (p probe) inShell(ctx context.Context) *exec.Cmd {
	shells := p.dialect.OnWindows
	switch {
	case runtime.GOOS != "windows":
		return exec.CommandContext(ctx, "/bin/sh", "-c", p.line)
	case shells.PowerShell && !shells.Bash:
		return exec.CommandContext(ctx, "powershell", "-NoProfile", "-Command", p.line)
	}
	return exec.CommandContext(ctx, "bash", "-c", p.line)
}

// onlyStartsHookhost keeps `status` from running what a cloned repository put in a
// line that merely mentions the hook.
func (p probe) onlyStartsHookhost() bool {
	ungrouped := withoutCopy(strings.TrimPrefix(p.line, groupStart))
	setsOwnPath := strings.Contains(strings.TrimPrefix(ungrouped, withoutCopy(searchPath)), "PATH=")
	if setsOwnPath {
		return false
	}
	read, err := facts.ReadLine(facts.Line{Text: p.line, Dir: p.scope.Root, Env: p.scope.Env})
	if err != nil || len(read.Writes) > 0 || len(read.Unparsed) > 0 {
		return false
	}
	for _, command := range read.Commands {
		isExpected := strings.HasPrefix(command.Name, "hookhost") || text.Listed(harmlessPrograms, command.Name)
		if !isExpected || runsProjectsFile(command) {
			return false
		}
	}
	return true
}

// runsProjectsFile reports whether a command names its program by a relative path,
// such as ./hookhost, which the repository could have planted.
func runsProjectsFile(command sdk.Command) bool {
	words := strings.Fields(command.Text)
	if len(words) == 0 {
		return false
	}
	program := strings.Trim(words[0], `"'`)
	isAssignment := strings.Contains(program, "=")
	inHome := strings.HasPrefix(program, "$HOME/") || strings.HasPrefix(program, "~/")
	isRelative := strings.Contains(program, "/") && !disk.IsAbs(program) && !inHome
	return isRelative && !isAssignment
}
