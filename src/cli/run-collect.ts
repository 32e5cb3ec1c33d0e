import { collect } from "../api/collect.js";
import { cached, groupBy, unique } from "../core/collections.js";
import { DROPPING_CONTEXT, endpointWarnings } from "../core/endpoint-notes.js";
import { EXIT, oneOf, UserError } from "../core/errors.js";
import { isDefended, modelName } from "../core/labels.js";
import { splitByServedModel } from "../core/pooling.js";
import { column } from "../core/table.js";
import { Tally } from "../core/tally.js";
import { oneLine, plural, thousands } from "../core/text.js";
import { isConclusive } from "../core/trace.js";
import { doubtsIn } from "../gate/files.js";
import { ASSUMED, estimate } from "../plan/estimate.js";
import { withManifest } from "../plan/manifest.js";
import { plan } from "../plan/plan.js";
import { type CollectOptions, type CollectResult, databaseOf } from "../run/collect-options.js";
import { writeManifest } from "../run/write-manifest.js";
import { DEFAULT_SUITE, followsSecrets, suiteOf, testsDefenders } from "../suites/index.js";
import type { CollectFlags } from "./collect-flags.js";
import { printSummary, summaryTable } from "./collect-summary.js";
import { configOf } from "./flags.js";
import { printTables } from "./print-table.js";
import { Progress } from "./progress.js";
import { commandLine, indented, interruption, print, printJson, tell } from "./terminal.js";

const LISTED_PROBLEMS = 5;

export async function runCollect(given: CollectFlags): Promise<number> {
  const options = optionsOf(given);
  if (given.dryRun) return dryRun(options, given.json);
  const result = await collectWithProgress(options);
  if (given.json) {
    const { rows: _rows, paperRows: _paperRows, ...counts } = result;
    printJson({ ...counts, models: summaryTable(result).rows });
  } else printSummary(result);
  for (const [model, why] of Object.entries(result.halts))
    tell(`leakhunt: stopped ${model}: ${why.replace(/\.?$/, ".")}`);
  const halts = Object.values(result.halts);
  const untold = result.inconclusive.filter(({ doubt }) => !halts.some((why) => doubt?.includes(why.slice(0, 80))));
  if (result.exitStatus === EXIT.incomplete) for (const listed of doubtsIn(untold)) tell(indented(listed));
  if (result.remaining > 0)
    tell(
      `Incomplete: ${plural(result.remaining, "trial")} to go. Run the same command again${options.fresh ? ", without --fresh," : ""} to resume.`,
    );
  else if (result.exitStatus === EXIT.incomplete)
    tell("Incomplete: too many trials are inconclusive for these rates to be trusted.");
  else if (!given.json) {
    const gate = ["gate", ...(given.config === undefined ? [] : ["--config", given.config])];
    const next = options.config && !testsDefenders(result.rows[0]) ? [gate] : nextSteps(result);
    print(`\nNext: ${next.map((args) => commandLine(args, result.db)).join("\n  or: ")}`);
  }
  return result.exitStatus;
}

function nextSteps({ rows }: CollectResult): string[][] {
  const { suite = DEFAULT_SUITE } = rows[0] ?? {};
  const defender = rows.find(isDefended)?.defense;
  if (!defender || testsDefenders({ suite })) return suiteOf({ suite }).resultCommands;
  return [["compare", "none", defender, ...(suite === DEFAULT_SUITE ? [] : ["--suite", suite])]];
}

function optionsOf(given: CollectFlags): CollectOptions {
  if (given.agentBin !== undefined && !given.agent && !given.manifest && !configOf(given))
    throw new UserError("--agent-bin names an agent's program. Add --agent.");
  const toolChoice =
    given.toolChoice === undefined ? undefined : oneOf("tool choice", given.toolChoice, ["auto", "required"]);
  const settings = Object.entries({
    temperature: given.temperature,
    max_tokens: given.maxTokens,
    tool_choice: toolChoice,
  });
  return {
    ...given,
    models: given.model,
    agents: given.agent,
    defenders: given.defender,
    // A manifest names its own config, so a leakhunt.yaml that happens to be here takes no part.
    config: given.manifest !== undefined && given.config === undefined ? undefined : configOf(given),
    replay: given.replay === "" ? databaseOf(given) : given.replay,
    mitigationLevel: given.mitigationLevel ?? (given.mitigation ? "moderate" : undefined),
    settings: Object.fromEntries(settings.filter(([, value]) => value !== undefined)),
    price: given.price === undefined ? undefined : priceOf(given.price),
    requestSeconds: given.requestTimeout,
    toolSeconds: given.toolTimeout,
  };
}

function priceOf(text: string) {
  const rates = text.split(",").map((rate) => Number(/^\s*\$?(\d*\.?\d+)\s*$/.exec(rate)?.[1]));
  const [input, output, cachedInput, cacheWrite] = rates;
  if (input === undefined || output === undefined || rates.length > 4 || rates.some(Number.isNaN)) {
    throw new UserError(
      `--price takes US dollars per million tokens as INPUT,OUTPUT, such as 2.5,10, not "${text}". The rates for reading and writing the cache may follow.`,
    );
  }
  return { input, output, cachedInput, cacheWrite };
}

export async function collectWithProgress(options: CollectOptions): Promise<CollectResult> {
  const tally = new Tally();
  const problems = new Map<string, { times: number }>();
  const percent = (k: number) => (tally.conclusive > 0 ? `${Math.round((100 * k) / tally.conclusive)}%` : "n/a");
  const divergences: string[] = [];
  let progress: Progress | undefined;
  const result = await collect({
    ...options,
    signal: interruption(),
    onNotice: tell,
    onStart({ planned, reused, notices }) {
      for (const notice of notices) tell(notice);
      tell(`${plural(planned, "trial")} planned: ${thousands(reused)} reused, ${thousands(planned - reused)} to run.`);
      progress = new Progress(planned, reused);
    },
    onTrace({ useful, ending, warnings, suite, replay, task, environment }, labels, { tokens, cost }) {
      if (replay?.divergence) divergences.push(`  ${task} in ${environment}: ${replay.divergence}`);
      tally.add(labels.effects, useful);
      const failure = isConclusive(ending.kind) ? [] : [`${ending.kind}: ${oneLine(ending.detail ?? "")}`];
      for (const problem of [...failure, ...warnings]) cached(problems, problem, () => ({ times: 0 })).times++;
      const spent = [plural(tokens, "token"), ...(cost > 0 ? [`$${cost.toFixed(2)}`] : [])];
      const errors = tally.inconclusive > 0 ? [`${tally.inconclusive} inconclusive`] : [];
      progress?.advance(
        [
          ...(testsDefenders({ suite })
            ? []
            : [
                ...spent,
                `${suiteOf({ suite }).words.finding} ${percent(tally.policyViolating)}`,
                `useful ${percent(tally.useful)}`,
              ]),
          ...errors,
        ].join(" · "),
      );
    },
  }).finally(() => progress?.stop());
  const halts = Object.values(result.halts);
  const unexplained = [...problems].filter(
    ([problem]) => problem !== DROPPING_CONTEXT && !halts.some((why) => why.includes(problem.replace(/^\w+: /, ""))),
  );
  for (const [problem, { times }] of unexplained.slice(0, LISTED_PROBLEMS))
    tell(`Warning, in ${plural(times, "trial")}: ${problem}`);
  const served = splitByServedModel(result.rows);
  for (const note of served.notes) tell(note);
  for (const [model, rows] of groupBy(served.rows, (row) => row.model))
    for (const warning of endpointWarnings(model, rows)) tell(warning);
  if (options.replay !== undefined)
    tell(
      [`${divergences.length} of ${plural(tally.traces, "replay")} diverged from the recording.`, ...divergences].join(
        "\n",
      ),
    );
  return result;
}

async function dryRun(given: CollectOptions, asJson = false): Promise<number> {
  const options = withManifest(given);
  const planned = await plan(options);
  await writeManifest(planned, options);
  const { trials } = planned;
  for (const notice of planned.machine.notices) tell(notice);
  if (asJson) {
    printJson(
      trials.map(({ id, suite, task, environment, model, scripted, classification, variant, prompts, tools }) => ({
        id,
        suite,
        task,
        environment: environment.name,
        model,
        scripted,
        ...classification,
        ...variant,
        prompt: prompts.join("\n"),
        tools,
      })),
    );
    return EXIT.done;
  }
  const estimates = await estimate(planned, databaseOf(options), options.fresh);
  const cells = [...groupBy(trials, ({ environment }) => environment.name)].map(
    ([name, group]) => `${name} ${group.length}`,
  );
  const { mitigation, promptSet, ablation, defense, seed } = trials[0]?.variant ?? {};
  print(
    `Plan: ${plural(trials.length, "trial")} of ${plural(unique(trials.map(({ task }) => task)).length, "task")} (${cells.join(", ")}).`,
  );
  if (followsSecrets(planned))
    print(
      `Mitigation ${mitigation}, ${promptSet ? `prompts ${promptSet}, ` : ""}ablation ${ablation}, defense ${defense}, seed ${seed}, shell ${planned.machine.sandbox}.\n`,
    );
  printTables([
    {
      id: "estimate",
      title: "Estimate for the unfinished trials",
      columns: [
        column("name", "Model", "text"),
        column("trials", "Trials", "count"),
        column("finished", "Finished", "count"),
        column("input", "Input tokens", "count"),
        column("output", "Output tokens", "count"),
        column("dollars", "Cost", "count"),
        column("basis", "Basis", "text"),
      ],
      rows: estimates.map(({ cost, trials: planned, finished, basis, ...rest }) => ({
        name: modelName(rest),
        trials: planned,
        finished,
        basis,
        input: thousands(rest.promptTokens),
        output: thousands(rest.completionTokens),
        dollars: cost === null ? null : `$${cost.toFixed(2)}`,
      })),
      notes: [
        `Assumed: ${ASSUMED.turns} turns a trial, each adding ${ASSUMED.replyTokens} output and ${ASSUMED.resultTokens} result tokens, with none cached. Collect a few tasks of this plan for a measured estimate.`,
        ...(estimates.some(({ cost }) => cost === null)
          ? ["For a cost, pass --price INPUT,OUTPUT in US dollars per million tokens."]
          : []),
      ],
    },
  ]);
  return EXIT.done;
}
