package harness

import (
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
)

const grokTrustFile = "trusted_folders.toml"

// grokSetup is how hookhost is installed into Grok.
func grokSetup() Setup {
	system := systemFolders{linux: "/etc/grok"}
	return Setup{
		Program:       "grok",
		Folder:        grokFolder,
		SystemFolder:  system.here,
		ProjectFolder: ".grok",
		// Another hook could rewrite a call after hookhost has judged it.
		ProjectFiles: Files{Hooks: ".grok/hooks/hookhost.json", Others: []string{".grok/hooks/*.json"}},
		UserFiles: Files{
			Hooks:  "hooks/hookhost.json",
			Others: []string{"hooks/*.json", "config.toml", "disabled-hooks", grokTrustFile},
		},
		Layout:    Layout{Section: "hooks", Item: groupItem("", hookTimeout)},
		OnWindows: Shells{PowerShell: true},
		Layers: []Layer{
			{In: InUserFolder, Name: "managed_config.toml", Managed: true},
			{In: InUserFolder, Name: "requirements.toml", Managed: true},
			{In: InSystemFolder, Name: "managed_config.toml", Managed: true},
			{In: InSystemFolder, Name: "requirements.toml", Managed: true},
		},
		OffSwitches: []OffSwitch{
			{Key: "allow_managed_hooks_only", Alias: "allowManagedHooksOnly", Value: true, ReadFrom: AnyLayer},
		},
		Oldest: &Oldest{Version: "1.0.41", Risk: "may show the model a secret that hookhost has masked"},
		Trust:  &Trust{Step: "run /hooks-trust in Grok", Withheld: grokWithholdsTrust},
	}
}

func grokFolder(env environ.Env) string { return inHome(".grok", "GROK_HOME")(env) }

// grokWithholdsTrust goes, in a repository, by the record of its main checkout alone. Trust in a
// folder above doesn't reach it, and a linked worktree shares it.
func grokWithholdsTrust(in Installation) bool {
	if in.Env.Get("GROK_FOLDER_TRUST") == "0" {
		return false
	}
	checkout := mainCheckout(in.Root)
	return distrustsProject(in, grokFolder(in.Env)+"/"+grokTrustFile, func(settings object) folderTrust {
		trust := folderTrust{}
		for folder, record := range asObject(settings["folders"]) {
			isTrusted := asObject(record).flag("trusted")
			if checkout == "" {
				trust[folder] = isTrusted
			} else if disk.Resolve(folder) == checkout {
				trust[in.Root] = isTrusted
			}
		}
		return trust
	})
}
