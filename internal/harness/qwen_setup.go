package harness

import (
	"cmp"
	"slices"

	"github.com/hookhost/hookhost/internal/environ"
)

const qwenSystemVariable = "QWEN_CODE_SYSTEM_SETTINGS_PATH"

// qwenSetup is how hookhost is installed into Qwen Code.
func qwenSetup() Setup {
	// Older versions take any timeout for milliseconds, and newer ones any of 1000 or more.
	const timeoutInMilliseconds = 1000 * hookTimeout
	system := systemSettings{
		movedBy: qwenSystemVariable,
		usual: systemFolders{
			linux:           "/etc/qwen-code",
			mac:             "/Library/Application Support/QwenCode",
			windows:         "qwen-code",
			windowsVariable: "ProgramData",
		},
	}
	return Setup{
		Program:       "qwen",
		Folder:        qwenFolder,
		SystemFolder:  system.folder,
		ProjectFolder: ".qwen",
		ProjectFiles:  Files{Hooks: ".qwen/settings.json"},
		UserFiles:     Files{Hooks: "settings.json", Others: []string{"trustedFolders.json"}},
		Managed: &Managed{
			File: system.file,
			Loophole: "a user can pass --bare or --safe-mode, set " + qwenSystemVariable +
				", or set `disableAllHooks` unless this file has it false",
		},
		Layout: Layout{Section: "hooks", Item: groupItem(".*", timeoutInMilliseconds)},
		Layers: []Layer{
			{In: InSystemFolder, Name: "system-defaults.json", Variable: "QWEN_CODE_SYSTEM_DEFAULTS_PATH"},
			{In: InUserFolder, Name: "settings.json"},
			{In: InProject, Name: ".qwen/settings.json"},
			{In: InSystemFolder, Name: "settings.json", Variable: qwenSystemVariable, Managed: true},
		},
		OffSwitches: []OffSwitch{
			{Key: "disableAllHooks", Value: true},
			{Key: "async", Value: true, ReadFrom: TheEntry},
		},
		OffVariables: []OffVariable{
			{Name: "QWEN_CODE_SIMPLE", Key: "env.QWEN_CODE_SIMPLE"},
			{Name: "QWEN_CODE_SAFE_MODE", Key: "env.QWEN_CODE_SAFE_MODE"},
		},
		SubfolderGap: &SubfolderGap{StartVariable: "QWEN_PROJECT_DIR"},
		Trust: &Trust{
			Step:       "trust this folder when Qwen Code asks",
			Withheld:   qwenWithholdsTrust,
			Conclusive: true,
		},
	}
}

func qwenFolder(env environ.Env) string { return inHome(".qwen", "QWEN_HOME")(env) }

func qwenWithholdsTrust(in Installation) bool {
	if !qwenAsksForTrust(in) {
		return false
	}
	file := cmp.Or(in.Env.Get("QWEN_CODE_TRUSTED_FOLDERS_PATH"), qwenFolder(in.Env)+"/trustedFolders.json")
	return !readTrustLevels(readSettings(file)).trusts(in.Root)
}

// qwenAsksForTrust is false by default: it then trusts every folder. A project has no say.
func qwenAsksForTrust(in Installation) bool {
	const key = "security.folderTrust.enabled"
	d := Dialect{Setup: qwenSetup()}
	d.Layers = slices.DeleteFunc(d.Layers, func(layer Layer) bool { return layer.In == InProject })
	for _, from := range slices.Backward(d.sourcesOf(StrongestLayer, in)) {
		if from.settings.has(key) {
			return from.settings.flag(key)
		}
	}
	return false
}
