package author

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

// pinName is the plugin's name in a scratch project, whatever it calls itself.
const pinName = "plugin"

// scratchProject is the project and the home in which one case runs.
type scratchProject struct {
	root string
	env  environ.Env
}

func newScratchProject(dir string, users environ.Env) scratchProject {
	env := environ.Env{
		"HOME=" + dir + "/home",
		"XDG_STATE_HOME=" + dir + "/state",
		"XDG_CONFIG_HOME=" + dir + "/config",
		"PATH=" + users.Get("PATH"),
	}
	if cache, ok := strings.CutSuffix(users.Places().Cache, "/hookhost"); ok {
		env = append(env, "XDG_CACHE_HOME="+cache)
	}
	return scratchProject{root: dir + "/project", env: env}
}

// setUp writes the case's files, and makes the module the only plugin, with all the
// grants that it asks for.
func (p scratchProject) setUp(c Case, module []byte, manifest sdk.Manifest) error {
	pin := lock.Pin{
		Name:    pinName,
		Source:  "../plugin.wasm",
		Version: manifest.Version,
		SHA256:  text.SHA256(module),
		Grants:  manifest.Grants,
	}
	type table = map[string]any
	configText, err := toml.Marshal(table{"plugins": table{pin.Name: table{"config": c.Config}}})
	err = errors.Join(err,
		store.RecordConsent(p.env.Places(), pin.SHA256, pin.Grants),
		p.writeFiles(c.Files),
		p.write(lock.FileName, lock.Lock{pin}.Format()),
		p.write(config.FileName, configText),
		p.write(pin.Source, module),
	)
	if err == nil && c.Branch != "" {
		err = p.commitOn(c.Branch)
	}
	if err != nil {
		return err
	}
	return p.writeFiles(c.Uncommitted)
}

func (p scratchProject) write(name string, data []byte) error {
	return disk.Replace(p.root+"/"+name, data, disk.Private)
}

func (p scratchProject) writeFiles(files map[string]string) error {
	for name, content := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the file %q is outside the project", name)
		}
		if err := p.write(name, []byte(content)); err != nil {
			return err
		}
	}
	return nil
}

// commitOn makes the project a repository with one commit, which origin has too.
func (p scratchProject) commitOn(branch string) error {
	git, found := p.env.LookPath("git")
	if !found {
		return fault.New("`branch` needs git, and there is none on the PATH", "install it")
	}
	if disk.Exists(p.root + "/.git") {
		return fault.New("`branch` makes the repository", "take .git out of `files`")
	}
	for _, args := range [][]string{
		{"init", "--quiet", "--template=", "--initial-branch=" + branch},
		{"add", "--all"},
		{"-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Begin"},
		{"remote", "add", "origin", "../origin.git"},
		{"update-ref", "refs/remotes/origin/" + branch, "HEAD"},
		{"branch", "--quiet", "--set-upstream-to=origin/" + branch},
	} {
		cmd := exec.Command(git, args...)
		cmd.Dir = p.root
		cmd.Env = append(slices.Clone(p.env), "GIT_CONFIG_NOSYSTEM=1")
		if said, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("the branch %.70q can't be made (%w): %s", branch, err, strings.TrimSpace(string(said)))
		}
	}
	return nil
}

// carryOut changes the files as a step's tool has. Nothing is run, and nothing outside the
// project is touched.
func (p scratchProject) carryOut(step Step) error {
	if step.Failed {
		return p.writeFiles(step.Leaves)
	}
	var err error
	if name, isInside := step.inProject(step.Delete); isInside {
		err = os.RemoveAll(p.root + "/" + name)
	}
	if name, isInside := step.inProject(step.Write); isInside {
		content := orEmpty(step.Content)
		if step.Old != nil {
			before, _ := os.ReadFile(p.root + "/" + name)
			content = strings.Replace(string(before), *step.Old, step.New, 1)
		}
		err = p.write(name, []byte(content))
	}
	return errors.Join(err, p.writeFiles(step.Leaves))
}

// inProject returns a path of the step from the project's root, if it is set and lies there.
func (s Step) inProject(given string) (fromRoot string, isInside bool) {
	if given == "" || disk.IsAbs(given) {
		return "", false
	}
	fromRoot = path.Join(s.Dir, given)
	return fromRoot, filepath.IsLocal(fromRoot)
}
