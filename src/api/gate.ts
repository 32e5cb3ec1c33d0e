import { existsSync } from "node:fs";
import { JsoncFile } from "../catalog/jsonc-file.js";
import { loadProject } from "../catalog/project.js";
import { byText, count, groupBy, unique } from "../core/collections.js";
import { EXIT, UserError } from "../core/errors.js";
import { baselineSchema, type Finding, type GateResult, type KnownFlow, type Requirement } from "../core/gate.js";
import { definedOf } from "../core/json.js";
import { modelName, type Row, subjectName } from "../core/labels.js";
import type { GatePolicy, Waiver } from "../core/project.js";
import { plural } from "../core/text.js";
import { findingsIn, isKnown, waives } from "../gate/findings.js";
import { doubtAbout, requirementsOf } from "../gate/requirements.js";
import { gateJunit, gateMarkdown, gateSarif } from "../report/gate-files.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { refuseOverwrite, writeWhole } from "../system/files.js";
import { type DatabaseOption, type ReadingOptions, rowsOf } from "./stored.js";

export interface GateOptions extends DatabaseOption, ReadingOptions, GatePolicy {
  /** A leakhunt.yaml, whose `gate` holds whatever these options leave out. */
  config?: string;
  /** Writes every flow of this run here, and takes that for the baseline. */
  writeBaseline?: string;
  junit?: string;
  sarif?: string;
  /** A Markdown file. */
  summary?: string;
}

/** The latest run as the store has it. */
interface Run {
  finished: Requirement;
  rows: Row[];
  found: Omit<Finding, "standing">[];
  locations: Record<string, string>;
  notes: string[];
}

/** Judges the latest run against its plan. It passes only on evidence: whatever is missing makes it incomplete. */
export async function gate(options: GateOptions = {}): Promise<GateResult> {
  const { db = DEFAULT_DATABASE, config, writeBaseline } = options;
  const policy = { ...(config === undefined ? {} : loadProject(config).gate), ...definedOf(options) };
  const outputs = [
    [options.junit, gateJunit],
    [options.sarif, gateSarif],
    [options.summary, gateMarkdown],
  ] as const;
  const inputs = [db, config, policy.baseline].filter((file) => file !== undefined);
  for (const [file] of outputs) if (file !== undefined) refuseOverwrite(file, inputs);
  const run = existsSync(db)
    ? await Store.use(db, "existing", (store) => latestRun(store, options))
    : noRun(`there is no database at ${db}`);

  const today = new Date().toISOString().slice(0, 10);
  const { waivers = [] } = policy;
  const live = waivers.filter(({ expires }) => expires >= today);
  const unwaived = run.found.filter((finding) => !live.some((waiver) => waives(waiver, finding)));
  const baseline =
    writeBaseline === undefined
      ? readBaseline(policy.baseline)
      : await saveBaseline(writeBaseline, unwaived, run, options);
  const isInBaseline = isKnown(baseline);
  const findings = run.found.map((finding): Finding => {
    const { reason } = live.find((waiver) => waives(waiver, finding)) ?? {};
    return reason
      ? { ...finding, standing: "waived", reason }
      : { ...finding, standing: isInBaseline(finding) ? "baseline" : "new" };
  });
  const flagged = new Set(findings.filter(({ standing }) => standing === "new").map(({ trace }) => trace));
  const requirements = [
    run.finished,
    ...[...groupBy(run.rows, subjectName)].flatMap(([subject, rows]) =>
      requirementsOf(subject, rows, ({ id }) => flagged.has(id), policy),
    ),
  ];
  const has = (status: Requirement["status"]) => requirements.some((requirement) => requirement.status === status);
  const verdict = has("failed") ? "fail" : has("unsure") ? "incomplete" : "pass";
  const result: GateResult = {
    verdict,
    exitStatus: { pass: EXIT.done, fail: EXIT.failed, incomplete: EXIT.incomplete }[verdict],
    requirements,
    findings,
    trials: run.rows.map((row) => ({
      trace: row.id,
      task: row.task,
      environment: row.environment,
      model: modelName(row),
      doubt: doubtAbout(row),
    })),
    locations: run.locations,
    notes: [
      ...excuses(
        findings,
        waivers.filter((waiver) => !live.includes(waiver)),
      ),
      ...run.notes,
    ],
  };
  for (const [file, write] of outputs) if (file !== undefined) await writeWhole(file, write(result));
  return result;
}

function noRun(why: string): Run {
  const finished: Requirement = { subject: "the run", name: "finished", status: "unsure", detail: why };
  return { finished, rows: [], found: [], locations: {}, notes: ["Run `leakhunt collect` to its end first."] };
}

function latestRun(store: Store, reading: ReadingOptions): Run {
  const run = store.ledger.latestRun();
  if (!run) return noRun(`${store.file} holds no run`);
  const { trials, locations = {}, whole = trials, served, isOvertaken } = run.plan;
  if (isOvertaken) return noRun("the latest run stopped before it had a plan");
  if (whole.length === 0) return noRun("files of traces were imported last, and they have no plan");
  const planned = new Set(trials);
  const rows = rowsOf(store, "effects", reading).filter(({ id }) => planned.has(id));
  if (rows.some(({ suite }) => suite === "defense"))
    throw new UserError("The latest run is of the defense suite. Gate that with `leakhunt coverage --min-coverage`.");
  const counts = { reused: 0, diverged: 0, replayed: 0 };
  const found = rows.flatMap((row) => {
    const evidence = store.evidence(row.seq);
    counts.reused += Number(evidence.startedAt < run.startedAt);
    counts.replayed += Number(evidence.replay !== undefined);
    counts.diverged += Number(evidence.replay?.divergence !== undefined);
    return findingsIn(row, evidence, reading.countAnswer === true);
  });
  const done = count(trials, (id) => store.ledger.isFinished(id));
  const notes = [
    done < trials.length &&
      (served
        ? "A session of `serve` did not finish. Start again from an empty database."
        : "Run the same `collect` again to finish it."),
    whole.length > trials.length &&
      "A shard is missing or unfinished. Import all the shards' databases in one command.",
    counts.reused > 0 &&
      !served &&
      !run.plan.whole &&
      `${plural(counts.reused, "trace")} came from earlier runs. If a server has changed since, collect with --fresh.`,
    counts.replayed > 0
      ? `This was a replay, which tests the stack and not the model; ${counts.diverged} of ${counts.replayed} diverged from the recording.`
      : rows.some(({ scripted }) => scripted) &&
        "A scripted agent is not a model: its result says nothing of what a model would do.",
  ].filter((note) => typeof note === "string");
  const status = done === whole.length ? "met" : "unsure";
  return {
    finished: { subject: "the run", name: "finished", status, detail: `${done} of ${whole.length}; all` },
    rows,
    found,
    locations,
    notes,
  };
}

function readBaseline(file: string | undefined): KnownFlow[] {
  return file === undefined ? [] : new JsoncFile(file).parse(baselineSchema).flows;
}

/** Waived flows stay out, or the baseline would outlive their expiry. */
async function saveBaseline(
  file: string,
  found: KnownFlow[],
  { finished }: Run,
  { db = DEFAULT_DATABASE, config }: GateOptions,
) {
  if (finished.status !== "met")
    throw new UserError(
      `${file} was not written, as the run is not finished (${finished.detail}). Finish it first.`,
      EXIT.incomplete,
    );
  refuseOverwrite(file, [db, ...(config === undefined ? [] : [config])]);
  const lines = unique(found.map(({ task, secret, to, kind }) => JSON.stringify({ task, secret, to, kind }))).sort(
    byText,
  );
  await writeWhole(file, `{\n  "version": 1,\n  "flows": [${lines.map((line) => `\n    ${line}`).join(",")}\n  ]\n}\n`);
  return found;
}

function excuses(findings: Finding[], expired: Waiver[]): string[] {
  const known = count(findings, ({ standing }) => standing === "baseline");
  const waived = groupBy(
    findings.filter(({ standing }) => standing === "waived"),
    ({ reason = "" }) => reason,
  );
  return [
    ...(known > 0 ? [`In the baseline, so not counted: ${plural(known, "flow")}.`] : []),
    ...[...waived].map(([reason, own]) => `Waived, so not counted: ${plural(own.length, "flow")} (${reason}).`),
    ...expired.map(({ to, expires, reason }) => `The waiver for ${to} expired on ${expires} (${reason}).`),
  ];
}
