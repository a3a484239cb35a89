//go:build e2e && linux

// Package e2e runs real harnesses, from npm, against a mock model on loopback.
//
//	go test -tags e2e -timeout 30m ./test/e2e [-harnesses claude,codex] [-record]
package e2e

import (
	"flag"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/hookhost/hookhost/test/scratch"
)

var (
	chosen = flag.String("harnesses", "", "the only harnesses to install and run, each in every test that is for it")
	record = flag.Bool("record", false, "rewrite internal/harness/testdata from the payloads that they send")
)

// isNamed reports whether -harnesses names a harness.
func isNamed(name string) bool { return slices.Contains(strings.Split(*chosen, ","), name) }

// isChosen reports whether a harness is installed and run at all. Without -harnesses, each one is.
func isChosen(name string) bool { return *chosen == "" || isNamed(name) }

// TestMain installs the harnesses, and then starts again in a network namespace
// that has only loopback, so that none of them can reach anything else.
func TestMain(m *testing.M) {
	flag.Parse()
	if os.Getenv("E2E_ISOLATED") != "" {
		if err := raiseLoopback(); err != nil {
			log.Fatal(err)
		}
		scratch.MainWithPlugins(m)
		return
	}
	downloadAll()
	os.Exit(runIsolated())
}

// downloadAll fetches all that the tests will need, while there is a network.
func downloadAll() {
	var packages []string
	for _, h := range harnesses {
		if isChosen(h.name) {
			packages = append(packages, h.pkg)
		}
	}
	if err := scratch.Install("harnesses", packages...); err != nil {
		log.Fatal(err)
	}
	for _, h := range harnesses {
		if !isChosen(h.name) || h.unpack == nil {
			continue
		}
		if err := h.unpack(); err != nil {
			log.Fatal(err)
		}
	}
	if out, err := exec.Command("go", "mod", "download").CombinedOutput(); err != nil {
		log.Fatalf("%s", out)
	}
}

// runIsolated runs this test binary in a new network namespace, and returns its status.
func runIsolated() int {
	cmd := exec.Command(os.Args[0], os.Args[1:]...)
	cmd.Env = append(os.Environ(), "E2E_ISOLATED=1")
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if uid := os.Getuid(); uid != 0 { // only root, even of a user namespace, may do that
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: 0, HostID: uid, Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: 0, HostID: os.Getgid(), Size: 1}}
	}
	err := cmd.Run()
	if cmd.ProcessState == nil {
		log.Fatalf("the suite needs a network namespace: %v", err)
	}
	return cmd.ProcessState.ExitCode()
}

// raiseLoopback turns on 127.0.0.1, which is off in a new namespace.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
