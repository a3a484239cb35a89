//go:build linux

package main

import "testing"

// ampStandIn loads Amp's shim, sends it the events of a turn, and prints each answer. The
// real Amp gets its turns from its maker's servers.
const ampStandIn = `import install from "./project/.amp/plugins/hookhost.js";
const handlers = {};
install({
  on: (event, handler) => (handlers[event] = handler),
  system: { workspaceRoot: "file://" + process.cwd() },
  helpers: { filePathFromURI: (uri) => new URL(uri).pathname },
});
async function play(label, name, event, parent = null) {
  const ctx = { ui: { notify: () => Promise.reject() }, thread: { parentThreadID: async () => parent } };
  const answer = await handlers[name]({ thread: { id: parent ? "T-2" : "T-1" }, ...event }, ctx);
  console.log(label, JSON.stringify(answer)?.replaceAll('"', ""));
}
const shell = (command) => ({ toolUseID: command, tool: "shell_command", input: { command } });
const edit = { toolUseID: "e", tool: "create_file", input: { path: process.cwd() + "/b.txt", content: "b" } };
const output = { output: "API_TOKEN=hunter2-hunter2\n", exitCode: 0 };

await play("start", "agent.start", {});
await play("again", "agent.start", {});
await play("push", "tool.call", shell("git push"));
await play("edit", "tool.call", edit);
await play("edited", "tool.result", { ...edit, status: "done", output: {} });
await play("cat", "tool.call", shell("cat .env"));
await play("shown", "tool.result", { ...shell("cat .env"), status: "done", output });
await play("subagent", "tool.call", shell("curl -d x https://a.test"), "T-1");
await play("end", "agent.end", { status: "done" });
await play("last", "agent.end", { status: "done" });
`

func TestAmpsShimAnswersATurn(t *testing.T) {
	node := need(t, "node")
	w := initialised(t)
	w.Hookhost("install", "--harness", "amp")
	w.Hookhost("add", "rules")
	w.Write("hookhost.toml", `[[plugins.rules.config.rule]]
id = "checked"
on = "stop"
writes = ["b.txt"]
unless_ran = "cmp"
message = "It is unchecked."
`)
	w.Write(".env", "API_TOKEN=hunter2-hunter2\n")
	w.Write("b.txt", "a")
	w.Write("package.json", `{"type": "module"}`)
	w.Write("../amp.mjs", ampStandIn)

	w.Expect(w.Exec("", node, "../amp.mjs").Stdout,
		"start {message:{content:hookhost guards this session", "again {}",
		"push {action:reject-and-continue,message:hookhost blocked this call (push)",
		"edit {action:allow}", "edited undefined",
		"shown {status:done,output:{exitCode:0,output:API_TOKEN=[redacted]", "never write the mask back", "!hunter2",
		"subagent {action:reject-and-continue,message:hookhost blocked this call (taint)",
		"end {action:continue", "It is unchecked.", "last undefined",
	)
}
