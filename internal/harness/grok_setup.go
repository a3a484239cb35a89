package harness

import "github.com/hookhost/hookhost/internal/environ"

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

func grokWithholdsTrust(in Installation) bool {
	if in.Env.Get("GROK_FOLDER_TRUST") == "0" {
		return false
	}
	return distrustsProject(in, grokFolder(in.Env)+"/"+grokTrustFile, func(settings object) folderTrust {
		trust := folderTrust{}
		for folder, record := range asObject(settings["folders"]) {
			trust[folder] = asObject(record).flag("trusted")
		}
		return trust
	})
}
