package main

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// A lockFile is what a package manager writes to pin a project's dependencies.
type lockFile struct {
	name    string
	source  string // what to change in its place
	command string // what brings it up to date
}

var lockFiles = []lockFile{
	{"package-lock.json", "package.json", "npm install"},
	{"npm-shrinkwrap.json", "package.json", "npm install"},
	{"pnpm-lock.yaml", "package.json", "pnpm install"},
	{"yarn.lock", "package.json", "yarn install"},
	{"bun.lock", "package.json", "bun install"},
	{"bun.lockb", "package.json", "bun install"},
	{"deno.lock", "deno.json", "deno install"},
	{"Cargo.lock", "Cargo.toml", "cargo update --workspace"},
	{"go.sum", "go.mod", "go mod tidy"},
	{"go.work.sum", "go.work", "go work sync"},
	{"poetry.lock", "pyproject.toml", "poetry lock"},
	{"uv.lock", "pyproject.toml", "uv lock"},
	{"pdm.lock", "pyproject.toml", "pdm lock"},
	{"Pipfile.lock", "Pipfile", "pipenv lock"},
	{"pixi.lock", "pixi.toml", "pixi lock"},
	{"conda-lock.yml", "environment.yml", "conda-lock"},
	{"Gemfile.lock", "Gemfile", "bundle install"},
	{"gems.locked", "gems.rb", "bundle install"},
	{"composer.lock", "composer.json", "composer update"},
	{"mix.lock", "mix.exs", "mix deps.get"},
	{"rebar.lock", "rebar.config", "rebar3 lock"},
	{"pubspec.lock", "pubspec.yaml", "dart pub get"},
	{"Podfile.lock", "Podfile", "pod install"},
	{"Package.resolved", "Package.swift", "swift package resolve"},
	{"Cartfile.resolved", "Cartfile", "carthage update"},
	{"packages.lock.json", "the project file", "dotnet restore --force-evaluate"},
	{"paket.lock", "paket.dependencies", "paket install"},
	{"gradle.lockfile", "the build script", "gradle dependencies --write-locks"},
	{"MODULE.bazel.lock", "MODULE.bazel", "bazel mod deps"},
	{"conan.lock", "the conanfile", "conan lock create ."},
	{"stack.yaml.lock", "stack.yaml", "stack build"},
	{"renv.lock", "the installed packages", "renv::snapshot()"},
	{"shard.lock", "shard.yml", "shards install"},
	{"cpanfile.snapshot", "cpanfile", "carton install"},
	{"flake.lock", "flake.nix", "nix flake lock"},
	{"devbox.lock", "devbox.json", "devbox install"},
	{"Chart.lock", "Chart.yaml", "helm dependency update"},
	{".terraform.lock.hcl", "the providers' versions", "terraform init -upgrade"},
	{"buf.lock", "buf.yaml", "buf dep update"},
}

// fixtureFolders hold the inputs of tests, where a lock file is written by hand.
var fixtureFolders = []string{"testdata", "fixtures", "__fixtures__", "fixture", "test-fixtures", "test_fixtures"}

// lockFileAt returns which lock file of the project a path is.
func lockFileAt(file string) (lockFile, bool) {
	dir, name := path.Split(file)
	i := slices.IndexFunc(lockFiles, func(lock lockFile) bool { return lock.name == name })
	if i < 0 || !paths.InProject(file) {
		return lockFile{}, false
	}
	holdsFixtures := func(folder string) bool { return slices.Contains(fixtureFolders, folder) }
	return lockFiles[i], !slices.ContainsFunc(strings.Split(dir, "/"), holdsFixtures)
}

func (l lockFile) report(call *sdk.Call, w sdk.Write, maker generator) {
	remedy := "Change " + l.source + " and run `" + l.command + "`."
	if maker.command != "" {
		remedy = maker.remedy()
	}
	message := call.Subject(w.Command) + " edits `" + w.Path + "`, which a package manager writes."
	call.ReportFile("file", w.Path, message, remedy+" After a conflict, check out one side of it first.")
}

// isPutBack reports whether a write copies another lock file or a backup into place,
// as `mv yarn.lock.bak yarn.lock` does. A file that the line has made by hand is neither.
func (l lockFile) isPutBack(call *sdk.Call, w sdk.Write) bool {
	if w.Command == sdk.ByTool || !copiesWhole(call.Commands[w.Command]) {
		return false
	}
	return slices.ContainsFunc(call.Reads, func(read sdk.Read) bool {
		return read.Command == w.Command && l.mayBeAt(read.Path) && !isReworked(call, read.Path)
	})
}

func (l lockFile) mayBeAt(file string) bool {
	name := path.Base(file)
	return strings.Contains(name, l.name) || words.ContainsAny(name, "lock", ".bak", ".orig", ".old", "backup")
}

// isReworked reports whether the line writes a file by hand, other than by copying.
func isReworked(call *sdk.Call, file string) bool {
	return slices.ContainsFunc(call.Writes, func(w sdk.Write) bool {
		if w.Path != file || w.Op != sdk.OpWrite || w.Command == sdk.ByTool {
			return false
		}
		return isByHand(call, w) && !copiesWhole(call.Commands[w.Command])
	})
}
