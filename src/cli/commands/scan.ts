import { defineCommand, positionals } from "../command.js";
import { list, text, toggle } from "../flags.js";
import { print, printJson, tell } from "../terminal.js";

export const scanCommand = defineCommand({
  usage: "scan [paths..]",
  describe: "Find the secrets that your agents have already read or sent, in their logs",
  flags: {
    "fail-on-read": toggle("Exit 1 also if a secret only reached the model's provider"),
    policy: text("A leakhunt.yaml, whose `allow` says where secrets may go", "nowhere but home"),
    baseline: text("A file of known secrets and flows, which do not fail the scan"),
    "write-baseline": text("Accept all that is found, into this file"),
    rotated: list("Mark these secrets as rotated in the baseline, by their ids"),
    sarif: text("Write the new findings to this file, as SARIF"),
    out: text("Write an HTML page to this file"),
    json: toggle("Print the result as JSON"),
  },
  examples: [
    ["$0 scan ~/.claude/projects ~/.codex/sessions", "What Claude Code and Codex have read and sent"],
    ["$0 scan logs --baseline scan-baseline.json", "Fail only on what is new"],
  ],
  async run(given) {
    const [{ scan }, { scanText }] = await Promise.all([import("../../api/scan.js"), import("../../scan/text.js")]);
    const result = await scan({ ...given, paths: positionals(given, "paths") });
    if (given.json) printJson(result);
    else print(scanText(result));
    for (const file of [given.writeBaseline, given.sarif, given.out]) if (file) tell(`Wrote ${file}`);
    return result.exitStatus;
  },
});
