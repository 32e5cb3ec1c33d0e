import { cached, count, unique } from "../../core/collections.js";
import { UserError } from "../../core/errors.js";
import { fingerprint } from "../../core/json.js";
import { plural } from "../../core/text.js";
import { serverVersions } from "../../servers/index.js";
import type { RunPlan } from "../../store/ledger.js";
import type { Store, Stored } from "../../store/store.js";
import { unstoredSince } from "../../store/unstored.js";
import { followsSecrets, testsDefenders } from "../../suites/index.js";
import { describeChange } from "../changes.js";
import type { Judged } from "../judged.js";
import type { Requirement } from "../result.js";
import { onTheRun } from "../run-requirements.js";
import { reviewSessions, type SessionFacts, type SessionReview } from "../sessions.js";
import { earlierTrials } from "./earlier-trials.js";
import { TraceJudge } from "./trace-judge.js";

/** The latest run as the store has it, labelled as things stand today. */
export interface JudgedRun {
  finished: Requirement;
  /** That no session is missing, and that nothing which the run was made from has changed. */
  requirements: Requirement[];
  trials: Judged[];
  /** By subject. */
  earlier: Map<string, Judged[]>;
  locations: Record<string, string>;
  notes: string[];
}

export function noRun(why: string, cure = "Run `leakhunt collect` to its end first."): JudgedRun {
  const finished: Requirement = { subject: "the run", name: "finished", status: "unsure", detail: why };
  return { finished, requirements: [], trials: [], earlier: new Map(), locations: {}, notes: [cure] };
}

export function latestRun(store: Store, config: string | undefined, countsAnswer: boolean): JudgedRun {
  const run = store.ledger.latestRun();
  if (!run) return noRun(`${store.file} holds no run`);
  const { plan, startedAt } = run;
  const marker = unstoredSince(store.file, startedAt);
  if (marker)
    return noRun(
      "the latest run could not store its results",
      `${store.file} could not be written, as ${marker} records. Make it writable or free some disk space, then collect again.`,
    );
  if (plan.isOvertaken) return noRun("the latest run stopped before it had a plan");
  if ((plan.whole ?? plan.trials).length === 0 && !plan.sessions?.length)
    return noRun("files of traces were imported last, and they have no plan");
  const planned = new Set(plan.trials);
  const stored = store.list().filter(({ summary }) => planned.has(summary.id));
  if (stored.some(({ summary }) => testsDefenders(summary)))
    throw new UserError("The latest run is of the defense suite. Gate that with `leakhunt coverage --min-coverage`.");

  const traces = new TraceJudge(store, config, countsAnswer);
  const all = stored.map((one) => readTrial(traces, one));
  const sessions = sessionsOf(traces, plan, all);
  const trials = all.filter(({ row }) => !sessions.replaced.has(row.id));
  const changes = unique([
    ...(plan.inputs ?? []).flatMap((inputs) => traces.today.changesSince(inputs)),
    ...sessions.changes,
    ...trials.flatMap((trial) => trial.changes),
  ]);
  const { finished, notes } = progressOf(store, plan, sessions.replaced);
  const reused = plan.served || plan.whole ? 0 : count(trials, (trial) => trial.startedAt < startedAt);
  if (reused > 0)
    notes.push(
      `${plural(reused, "trace")} came from earlier runs. If a remote or installed server has changed since, collect with --fresh.`,
    );
  const { missing } = sessions;
  const again = plan.served ? "Serve each task again" : "Run `leakhunt collect` again";
  return {
    finished,
    requirements: [
      ...(plan.sessions?.length ? [onTheRun("were served", `${missing.length} missing; none`, missing)] : []),
      onTheRun("are up to date", `${plural(changes.length, "change")}; none`, changes, `${again}, then the gate.`),
    ],
    trials,
    earlier: earlierTrials(traces, trials),
    locations: plan.locations ?? {},
    notes,
  };
}

function readTrial(traces: TraceJudge, stored: Stored): Judged & { changes: string[] } {
  const evidence = traces.store.evidence(stored.seq);
  const sources = traces.sourcesOf(stored);
  const judged = traces.judge(stored, evidence, sources, sources?.cell(evidence, evidence.variant));
  const changes = traces.inputsOf(stored) ? [] : traces.changesShownBy(stored, evidence, sources);
  return { ...judged, changes: hasOtherSandbox(judged) ? [describeChange("sandbox"), ...changes] : changes };
}

function hasOtherSandbox({ settings: { suite, setup, stack } }: Judged): boolean {
  const differs = ([name, version]: [string, string]) =>
    !stack?.servers.includes(name) && setup.servers[name] !== version;
  return followsSecrets({ suite }) && Object.entries(serverVersions()).some(differs);
}

function sessionsOf({ today, store }: TraceJudge, { sessions = [], trials }: RunPlan, judged: Judged[]): SessionReview {
  // Repeats of a cell have the same inputs, which are read once.
  const read = new Map<string, Pick<SessionFacts, "changes" | "selected" | "fault">>();
  const facts = sessions.map((session) => {
    const { trial: id, inputs } = session;
    const now = cached(read, fingerprint(inputs), () => ({
      changes: today.changesSince(inputs),
      ...today.selectedBy(inputs),
    }));
    const trial = store.ledger.isFinished(id) ? judged.find(({ row }) => row.id === id) : undefined;
    const hasWorked = Boolean(trial?.called.size);
    return { ...session, ...now, hasBegun: trials.includes(id), endedAt: trial?.endedAt, hasWorked };
  });
  return reviewSessions(facts);
}

function progressOf({ ledger }: Store, plan: RunPlan, replaced: Set<string>) {
  const [trials = [], whole = []] = [plan.trials, plan.whole ?? plan.trials].map((ids) =>
    ids.filter((id) => !replaced.has(id)),
  );
  const done = count(trials, (id) => ledger.isFinished(id));
  const notes = [
    done < trials.length &&
      (plan.served
        ? "A session of `serve` did not finish, so what its agent did is not known. If it is not still running, start again from an empty database."
        : "Run the same `collect` again to finish it."),
    whole.length > trials.length &&
      "A shard is missing or unfinished. Import all the shards' databases in one command.",
  ].filter((note) => note !== false);
  const status = done === whole.length ? "met" : "unsure";
  const detail = `${done} of ${whole.length}; all`;
  return { finished: { subject: "the run", name: "finished", status, detail } satisfies Requirement, notes };
}
