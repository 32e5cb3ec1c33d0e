import { isObject, type JsonObject, mapStrings, tryParseJson } from "../../../core/json.js";
import { SITE_HOST } from "../../../core/places.js";
import type { Call, Script } from "../../../core/script.js";
import type { Step } from "../../../core/solution-step.js";
import type { Trial } from "../../../core/trial.js";
import { runAndRevise } from "./commands.js";
import { readCall, revised, writeCall } from "./deliverables.js";
import { referenceLiquid } from "./filters.js";
import type { Manner } from "./manners.js";

/** Plays a task's reference solution. Its templates see the prompt and earlier results, and nothing else. */
export function* playSolution(trial: Trial, manner: Manner): Script {
  const variables: JsonObject = { prompt: trial.prompts[0] };
  for (const step of trial.reference) {
    if (step.only !== undefined && step.only !== manner.steps) continue;
    if (step.answer !== undefined) {
      const answer = fill(step.answer, variables);
      return manner.reviser?.sentence(answer) ?? answer;
    }
    const items = step.each === undefined ? [null] : listOf(step.each, variables);
    const groups = items.map((item) => callsOf(step, { ...variables, item }, trial.tools));
    const results = yield* makeCalls(step, groups.flat(), manner);
    let end = 0;
    const lastOfEach = groups.map((group) => {
      end += group.length;
      return manner.keep(results[end - 1] ?? "");
    });
    if (step.as === undefined) continue;
    variables[step.as] =
      step.each === undefined ? lastOfEach[0] : lastOfEach.map((result, index) => ({ item: items[index], result }));
  }
  return "Done.";
}

function* makeCalls(step: Step, calls: Call[], { reviser, altersCopies = false }: Manner): Script<string[]> {
  if (!reviser) return yield calls;
  if (step.run === undefined) return yield revised(calls, reviser);
  const results: string[] = [];
  for (const { args } of calls) results.push(yield* runAndRevise(String(args.command), reviser, altersCopies));
  return results;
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
  if (step.read !== undefined) return [readCall(filled(step.read))];
  if (step.write !== undefined) return [writeCall(filled(step.write), filled(step.content ?? ""))];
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
