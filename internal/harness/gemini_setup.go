package harness

import (
	"cmp"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
)

const geminiSystemVariable = "GEMINI_CLI_SYSTEM_SETTINGS_PATH"

// geminiSetup is how hookhost is installed into Gemini CLI.
func geminiSetup() Setup {
	const timeoutInMilliseconds = 1000 * hookTimeout
	system := systemSettings{
		movedBy: geminiSystemVariable,
		usual: systemFolders{
			linux:           "/etc/gemini-cli",
			mac:             "/Library/Application Support/GeminiCli",
			windows:         "gemini-cli",
			windowsVariable: "ProgramData",
		},
	}
	return Setup{
		Program:       "gemini",
		Folder:        geminiFolder,
		SystemFolder:  system.folder,
		ProjectFolder: ".gemini",
		ProjectFiles:  Files{Hooks: ".gemini/settings.json"},
		UserFiles:     Files{Hooks: "settings.json", Others: []string{"trustedFolders.json"}},
		Managed: &Managed{
			File:       system.file,
			NeedsTrust: true,
			Loophole:   "a user can list the hook in `hooksConfig.disabled`, or set " + geminiSystemVariable,
		},
		SubagentFolder: "agents",
		Layout:         Layout{Section: "hooks", Item: groupItem(".*", timeoutInMilliseconds)},
		OnWindows:      Shells{PowerShell: true},
		Layers: []Layer{
			{In: InSystemFolder, Name: "system-defaults.json", Variable: "GEMINI_CLI_SYSTEM_DEFAULTS_PATH"},
			{In: InUserFolder, Name: "settings.json"},
			{In: InProject, Name: ".gemini/settings.json"},
			{In: InSystemFolder, Name: "settings.json", Variable: geminiSystemVariable, Managed: true},
		},
		OffSwitches: []OffSwitch{
			{Key: "hooksConfig.enabled", Value: false},
			{Key: "hooksConfig.disabled", Names: geminiDisables, ReadFrom: AnyLayer},
		},
		OffVariables: []OffVariable{{Name: "GEMINI_RESTRICTED_MODE"}},
		SubfolderGap: &SubfolderGap{StartVariable: "GEMINI_PROJECT_DIR"},
		Trust: &Trust{
			Step:      "trust this folder when Gemini CLI asks",
			Withheld:  geminiWithholdsTrust,
			BindsUser: true,
		},
	}
}

// geminiDisables reads a list of hooks, each known by its name or else by its line.
func geminiDisables(list []string, in Installation) bool {
	return slices.ContainsFunc(in.Entries, func(entry Entry) bool {
		return slices.Contains(list, cmp.Or(object(entry.Fields).text("name"), entry.Line))
	})
}

func geminiFolder(env environ.Env) string {
	return inVariable("GEMINI_CLI_HOME", ".gemini", ".gemini")(env)
}

func geminiWithholdsTrust(in Installation) bool {
	switch in.Env.Get("GEMINI_CLI_TRUST_WORKSPACE") {
	case "true":
		return false
	case "false":
		return true
	}
	file := cmp.Or(in.Env.Get("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), geminiFolder(in.Env)+"/trustedFolders.json")
	return distrustsProject(in, file, readTrustLevels)
}

// readTrustLevels reads trustedFolders.json, which Qwen Code has too.
func readTrustLevels(levels object) folderTrust {
	trust := folderTrust{}
	for folder, level := range levels {
		trust[folder] = level != "DO_NOT_TRUST"
		if level == "TRUST_PARENT" {
			trust[disk.Parent(folder)] = true
		}
	}
	return trust
}
