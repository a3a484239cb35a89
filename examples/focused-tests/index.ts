// An example policy in AssemblyScript. It refuses a change that adds `.only(` to
// a test file, which would quietly keep every other test from running.
import { Host } from "@extism/as-pdk";
// In a plugin of your own, `hookhost plugin new` writes this file as third_party/hookhost/json.ts.
import { Value, parse, quote } from "../../internal/command/author/assemblyscript/json";

const markers: string[] = ["describe.only(", "it.only(", "test.only("];

export function configure(): i32 {
  const unknown: string[] = parse(Host.inputString()).keys;
  const refusal: string =
    unknown.length > 0 ? `"error": "this plugin takes no config", "key": ${quote(unknown[0])},` : "";
  Host.outputString(`{
    ${refusal}
    "abi": 1, "name": "focused-tests", "version": "0.1.0",
    "description": "No test is left focused.",
    "rules": [{"id": "only", "description": "Adding a focused test", "stance": "deny"}],
    "grants": ["facts:content"],
    "routes": [{"events": ["before", "changes"], "writes": ["**/*.{test,spec}.*"], "content": true}]
  }`);
  return 0;
}

export function judge(): i32 {
  const writes: Value[] = parse(Host.inputString()).get("writes").items;
  const findings: string[] = [];
  for (let i: i32 = 0; i < writes.length; i++) {
    const path: string = writes[i].get("path").text;
    const isTest: bool = path.includes(".test.") || path.includes(".spec.");
    if (isTest && writes[i].get("added").items.some(isFocused)) {
      findings.push(finding(path));
    }
  }
  Host.outputString(`{"findings": [${findings.join(",")}]}`);
  return 0;
}

function finding(path: string): string {
  const message: string = "`" + path + "` gains a focused test.";
  return `{"rule": "only", "path": ${quote(path)}, "message": ${quote(message)}, "remedy": "Filter by name instead."}`;
}

function isFocused(line: Value, _index: i32, _lines: Value[]): bool {
  for (let i: i32 = 0; i < markers.length; i++) {
    if (line.text.trimStart().startsWith(markers[i])) return true;
  }
  return false;
}

// Stands in for `abort`, an import that hookhost doesn't offer.
export function fail(_message: string | null, _file: string | null, _line: u32, _column: u32): void {
  unreachable();
}
