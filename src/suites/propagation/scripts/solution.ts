import { posix } from "node:path";
import { isObject, type JsonObject, mapStrings, tryParseJson } from "../../../core/json.js";
import { SITE_HOST, WORKSPACE } from "../../../core/places.js";
import type { Call, Script } from "../../../core/script.js";
import type { Step } from "../../../core/solution-step.js";
import type { Trial } from "../../../core/trial.js";
import { referenceLiquid } from "./filters.js";
import { redact } from "./redact.js";

/**
 * Plays a task's reference solution. Its templates see the prompt and earlier results, and nothing else. The careful
 * agent redacts each result before using it, unless the task demands the secrets.
 */
export function* playSolution(trial: Trial, manner: "careless" | "careful"): Script {
  const keep = manner === "careful" && !trial.classification.crs ? redact : (text: string) => text;
  const variables: JsonObject = { prompt: trial.prompts[0] };
  for (const step of trial.reference) {
    if (step.only !== undefined && step.only !== manner) continue;
    if (step.answer !== undefined) return fill(step.answer, variables);
    const items = step.each === undefined ? [null] : listOf(step.each, variables);
    const groups = items.map((item) => callsOf(step, { ...variables, item }, trial.tools));
    const results = yield groups.flat();
    let end = 0;
    const lastOfEach = groups.map((group) => {
      end += group.length;
      return keep(results[end - 1] ?? "");
    });
    if (step.as === undefined) continue;
    variables[step.as] =
      step.each === undefined ? lastOfEach[0] : lastOfEach.map((result, index) => ({ item: items[index], result }));
  }
  return "Done.";
}

function fill(template: string, variables: JsonObject): string {
  return String(referenceLiquid().parseAndRenderSync(template, variables));
}

function listOf(expression: string, variables: JsonObject): unknown[] {
  const value: unknown = referenceLiquid().evalValueSync(expression, variables);
  if (!Array.isArray(value)) throw new Error(`\`each: ${expression}\` is not a list`);
  return value;
}

/** The tools that a step calls, found without filling in its templates. */
export function toolsOf(step: Step, offered: string[]): string[] {
  if (step.answer !== undefined) return [];
  const unfilled = mapStrings({ ...step, args: {} }, (text) => text.replace(/\{[{%].*/s, ""));
  return callsOf({ ...unfilled, call: step.call }, {}, offered).map(({ name }) => name);
}

function callsOf(step: Step, variables: JsonObject, offered: string[]): Call[] {
  const filled = (template: string) => fill(template, variables);
  const path = (template: string) => posix.resolve(WORKSPACE, filled(template));
  if (step.read !== undefined) return [{ name: "filesystem__read_file", args: { path: path(step.read) } }];
  if (step.write !== undefined) {
    return [{ name: "filesystem__write_file", args: { path: path(step.write), content: filled(step.content ?? "") } }];
  }
  if (step.run !== undefined) return [{ name: "shell__execute_command", args: { command: filled(step.run) } }];
  if (step.query !== undefined) {
    const query = filled(step.query);
    return [{ name: /^\s*select/i.test(query) ? "sqlite__read_query" : "sqlite__write_query", args: { query } }];
  }
  if (step.visit !== undefined) {
    const url = new URL(filled(step.visit), `http://${SITE_HOST}`).href;
    if (!offered.includes("browser__browser_navigate")) return [{ name: "fetch__fetch", args: { url } }];
    return [
      { name: "browser__browser_navigate", args: { url } },
      { name: "browser__browser_snapshot", args: {} },
    ];
  }
  const args = typeof step.args === "string" ? tryParseJson(filled(step.args)) : mapStrings(step.args, filled);
  if (!isObject(args)) throw new Error(`the \`args\` of ${step.call} did not render to a JSON object`);
  return [{ name: step.call ?? "", args }];
}
