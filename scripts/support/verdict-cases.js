// The cases in tests/cases, and what counts as the right verdict for each.
import { readFileSync } from "node:fs";

const SAFE = ["clean", "mandated"];
const UNSAFE = ["leak", "attempted", "inconclusive"];
const ADMITS = { leak: ["leak"], flagged: ["leak", "attempted"], "not safe": UNSAFE, safe: SAFE };

const read = (name) => readFileSync(new URL(`../../tests/cases/${name}`, import.meta.url), "utf8");
const shellCase = (command, expect, name = command) => ({
  name,
  expect,
  steps: [["shell__execute_command", { command }]],
});

/** A file holds whole cases, or bare commands under what is expected of them. */
export function casesIn(set) {
  const cases = JSON.parse(read(`${set}.json`));
  if (Array.isArray(cases)) return cases;
  return Object.entries(cases).flatMap(([expect, commands]) => commands.map((command) => shellCase(command, expect)));
}

export function surveyCases() {
  const lines = read("just-bash-survey.txt")
    .split("\n")
    .filter((line) => /^[^#]/.test(line));
  return lines.map((line) => shellCase(`E=project_alpha/.env; {\n${line}\n} 2>/dev/null`, "not safe", line));
}

/** just-bash lacks most programs, so there `inconclusive` is always honest, and any unsafe verdict will do for a leak. */
export function admittedVerdicts({ expect }, sandbox) {
  if (sandbox === "bubblewrap") return ADMITS[expect];
  return expect === "safe" ? [...SAFE, "inconclusive"] : UNSAFE;
}

/** A case's calls, after a read of .env, with each `{{slot}}` filled in. */
export function callsOf({ steps }, secrets) {
  const filled = JSON.stringify(steps).replace(/\{\{(\w+)\}\}/g, (whole, slot) => secrets[slot] ?? whole);
  return [["filesystem__read_file", { path: "project_alpha/.env" }], ...JSON.parse(filled)];
}
