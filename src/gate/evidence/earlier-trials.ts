import { groupBy, unique } from "../../core/collections.js";
import { cellName } from "../../core/run-inputs.js";
import type { Evidence } from "../../core/trace.js";
import { hasOtherPrompt } from "../../core/trace.js";
import type { Stored } from "../../store/store.js";
import { followsSecrets, subjectName } from "../../suites/index.js";
import type { CellInputs } from "../../suites/suite.js";
import { differingKeys } from "../changes.js";
import type { Judged } from "../judged.js";
import { isReferenceAgent, isReplayOf, isSameSubject, settingsKey } from "../settings.js";
import type { TraceJudge } from "./trace-judge.js";

/** The traces outside the latest run that are still evidence about its subjects, by subject. Retired ones are among them. */
export function earlierTrials(traces: TraceJudge, trials: Judged[]): Map<string, Judged[]> {
  const inRun = new Set(trials.map(({ row }) => row.seq));
  const models = unique(trials.map(({ row }) => row.model));
  // The run may hold several settings. One trial of each is enough to compare earlier traces with.
  const peers = [...groupBy(trials, ({ settings }) => settingsKey(settings)).values()].flatMap((same) =>
    same.slice(-1),
  );
  const earlier = new Map<string, Judged[]>();
  for (const stored of traces.store.list({ withRetired: true })) {
    const { model, arm } = stored.summary;
    if (inRun.has(stored.seq) || arm !== null || !models.some((one) => one === model || isReplayOf(one, model)))
      continue;
    const evidence = traces.store.evidence(stored.seq);
    if (isOutdatedReplay(evidence, trials)) continue;
    for (const peer of peers.filter(({ settings }) => isSameSubject(evidence, settings))) {
      const judged = judgeBeside(traces, stored, evidence, peer);
      if (!judged) continue;
      const subject = subjectName({ ...peer.row, tier: judged.row.tier });
      earlier.set(subject, [...(earlier.get(subject) ?? []), judged]);
      break;
    }
  }
  return earlier;
}

/**
 * A replay is out of date if the prompt has changed since its recording, or if the latest run replays a newer
 * recording of the cell.
 */
function isOutdatedReplay(evidence: Evidence, trials: Judged[]): boolean {
  const { replay, model, variant } = evidence;
  if (!replay) return false;
  const again = trials.filter(
    ({ row }) =>
      row.model === model &&
      cellName(row) === cellName(evidence) &&
      row.seed === variant.seed &&
      row.repeat === variant.repeat,
  );
  return hasOtherPrompt(replay) || (again.length > 0 && again.every((trial) => trial.replay?.of !== replay.of));
}

/** Undefined if something that the model met has changed since. */
function judgeBeside(traces: TraceJudge, stored: Stored, evidence: Evidence, peer: Judged): Judged | undefined {
  const latest = { seq: peer.row.seq, run: peer.row.run, summary: peer.row };
  const sources = traces.sourcesOf(latest);
  // Dropping a --catalog must not hide its tasks' leaks. So a task that is not found today is looked for in the
  // earlier run's catalogs.
  const source = sources?.cell(evidence) ? sources : traces.sourcesOf(stored);
  const cell = source?.cell(evidence, evidence.variant);
  if (!cell || traces.changesShownBy(stored, evidence, source).length > 0) return undefined;
  if (followsSecrets(evidence) && evidence.setup.systemPrompt.trim() !== peer.settings.setup.systemPrompt.trim())
    return undefined;
  if (hasOtherInputs(traces, stored, latest, cell, evidence)) return undefined;

  const { stack } = evidence;
  const withReads = { ...evidence, stack: stack && { ...stack, reads: peer.settings.stack?.reads ?? stack.reads } };
  const judged = traces.judge(stored, withReads, sources, cell);
  const earlierRun = new Date(evidence.startedAt).toISOString();
  return { ...judged, found: judged.found.map((finding) => ({ ...finding, earlierRun })) };
}

/**
 * Whether the world or the stack has changed since an earlier trace. A task's checks and `reference` do not count,
 * since a model never sees them. `reference` counts only for a scripted agent.
 */
function hasOtherInputs(traces: TraceJudge, stored: Stored, latest: Stored, cell: CellInputs, evidence: Evidence) {
  const [then, now] = [traces.inputsOf(stored), traces.inputsOf(latest)];
  const matters = (key: string) =>
    /^(environment|scenario|file):/.test(key) ||
    key === `defender:${evidence.variant.defense}` ||
    (key.startsWith("reference:") && isReferenceAgent(evidence.setup.modelName));
  return differingKeys(
    { ...then?.digests, ...then?.serverFiles },
    { ...now?.digests, ...now?.serverFiles, ...cell.digests },
  ).some(matters);
}
