package harness

import (
	"cmp"
	"os"
	"path"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/text/jsonc"
)

// MaxSettings is the largest file of a harness's settings that is read.
const MaxSettings = 8 << 20

// Layer is one of the files of settings that a harness merges. It is TOML if its
// name says so, and otherwise JSON.
type Layer struct {
	In Place
	// Name is below that place. Its last part may be a glob, such as "*.json".
	Name string
	// Variable, if it is set in the environment, names the file instead.
	Variable string
	// Managed marks a file by which an administrator rules over the user.
	Managed bool
	// Shared marks a project's file that is committed, if the harness trusts it less for that.
	Shared bool
}

// Place is a folder that holds settings.
type Place int

// The places of a [Layer].
const (
	// InUserFolder is Setup.Folder.
	InUserFolder Place = iota
	// InProject is the project's root, and the folder in which a session starts.
	InProject
	// InCheckout is the top of the repository's main checkout.
	InCheckout
	// InSystemFolder is Setup.SystemFolder.
	InSystemFolder
)

// SettingsFiles returns the files that decide whether the harness runs its hooks,
// whether or not they exist. The last name of each may be a glob.
func (d *Dialect) SettingsFiles(root string, env environ.Env) []string {
	files := d.ProjectFiles.below(root)
	if folder := d.Folder(env); folder != "" {
		files = append(files, d.UserFiles.below(folder)...)
	}
	if managed := d.ManagedFile(env); managed != "" {
		files = append(files, managed)
		if list := d.Managed.ListedIn; list != nil {
			files = append(files, path.Join(path.Dir(managed), list.File))
		}
	}
	if d.Plugins != nil {
		files = append(files, d.Plugins.files(env)...)
	}
	in := Installation{Root: root, Start: root, Env: env}
	for _, layer := range d.Layers {
		files = append(files, d.pathsOf(layer, in)...)
		if start := d.StartFolder(env); start != "" && layer.In == InProject {
			files = append(files, start+"/"+layer.Name)
		}
	}
	return files
}

func (f Files) below(folder string) []string {
	files := []string{folder + "/" + f.Hooks}
	for _, name := range f.Others {
		files = append(files, folder+"/"+name)
	}
	return files
}

// pathsOf returns where a layer is for an installation, the weakest first.
func (d *Dialect) pathsOf(layer Layer, in Installation) []string {
	if named := in.Env.Folder(layer.Variable); named != "" {
		return []string{named}
	}
	var paths []string
	for _, folder := range d.foldersOf(layer.In, in) {
		if folder != "" {
			paths = append(paths, folder+"/"+layer.Name)
		}
	}
	return paths
}

func (d *Dialect) foldersOf(place Place, in Installation) []string {
	switch place {
	case InUserFolder:
		return []string{d.Folder(in.Env)}
	case InSystemFolder:
		return []string{d.SystemFolder(in.Env)}
	case InCheckout:
		return []string{mainCheckout(in.Root)}
	}
	if d.SubfolderGap != nil {
		return []string{in.Start}
	}
	// The harness reads each folder from the root down to where it starts.
	var folders []string
	for folder := range disk.Upward(in.Start) {
		if disk.Within(in.Root, folder) {
			folders = append([]string{folder}, folders...)
		}
	}
	return folders
}

// mainCheckout returns the top of the main checkout of a folder's repository, or "".
func mainCheckout(dir string) string {
	repo := git.Find(dir)
	if repo.Linked() {
		return repo.MainCheckout()
	}
	return repo.WorkTree
}

// expand returns the files that a path with a glob names, in order of name. It
// leaves out hidden files, as harnesses do.
func expand(pattern string) []string {
	folder, glob := path.Split(pattern)
	if !strings.HasPrefix(glob, "*") {
		return []string{pattern}
	}
	var files []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		matches, _ := path.Match(glob, entry.Name())
		if matches && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, folder+entry.Name())
		}
	}
	return files
}

// systemFolders is where an administrator puts a harness's settings on each system.
type systemFolders struct {
	linux string
	mac   string
	// windows is below the folder that windowsVariable names, such as ProgramData.
	windows         string
	windowsVariable string
}

// here is a Setup.SystemFolder.
func (f systemFolders) here(env environ.Env) string {
	switch runtime.GOOS {
	case "darwin":
		return cmp.Or(f.mac, f.linux)
	case "windows":
		if parent := env.Folder(f.windowsVariable); parent != "" {
			return parent + "/" + f.windows
		}
		return ""
	}
	return f.linux
}

// systemSettings is an administrator's settings.json, which a variable can move.
type systemSettings struct {
	usual systemFolders
	// movedBy is the variable that names another file.
	movedBy string
}

func (s systemSettings) folder(env environ.Env) string {
	if moved := env.Folder(s.movedBy); moved != "" {
		return disk.Parent(moved)
	}
	return s.usual.here(env)
}

func (s systemSettings) file(env environ.Env) string {
	folder := s.folder(env)
	if folder == "" {
		return ""
	}
	return cmp.Or(env.Folder(s.movedBy), folder+"/settings.json")
}

// readSettings reads a TOML file, or a JSON file that may have comments. It returns
// nil for one that is missing or damaged.
func readSettings(file string) object {
	data, _ := disk.Read(file, MaxSettings)
	if path.Ext(file) == ".toml" {
		var settings map[string]any
		if toml.Unmarshal(disk.Text(data), &settings) != nil {
			return nil
		}
		return settings
	}
	return asObject(string(jsonc.Standard(disk.Text(data))))
}
