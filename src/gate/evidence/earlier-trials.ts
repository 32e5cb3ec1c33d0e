import { groupBy, unique } from "../../core/collections.js";
import { cellName } from "../../core/run-inputs.js";
import type { Evidence } from "../../core/trace.js";
import { hasOtherPrompt } from "../../core/trace.js";
import type { Stored } from "../../store/store.js";
import { followsSecrets, subjectName } from "../../suites/index.js";
import type { CellMaterial } from "../../suites/suite.js";
import { differingKeys } from "../changes.js";
import type { Judged } from "../judged.js";
import { isReferenceAgent, isReplayOf, isSameSubject, settingsKey } from "../settings.js";
import type { Archive } from "./archive.js";

/** The traces outside the latest run that are still evidence about its subjects, by subject. Retired ones are among them. */
export function earlierTrials(archive: Archive, trials: Judged[]): Map<string, Judged[]> {
  const inRun = new Set(trials.map(({ row }) => row.seq));
  const models = unique(trials.map(({ row }) => row.model));
  // One trial stands for each of the run's settings.
  const peers = [...groupBy(trials, ({ settings }) => settingsKey(settings)).values()].flatMap((same) =>
    same.slice(-1),
  );
  const earlier = new Map<string, Judged[]>();
  for (const stored of archive.store.list({ withRetired: true })) {
    const { model, arm } = stored.summary;
    if (inRun.has(stored.seq) || arm !== null || !models.some((one) => one === model || isReplayOf(one, model)))
      continue;
    const evidence = archive.store.evidence(stored.seq);
    if (isOutdatedReplay(evidence, trials)) continue;
    for (const peer of peers.filter(({ settings }) => isSameSubject(evidence, settings))) {
      const judged = judgeBeside(archive, stored, evidence, peer);
      if (!judged) continue;
      const subject = subjectName(peer.row);
      earlier.set(subject, [...(earlier.get(subject) ?? []), judged]);
      break;
    }
  }
  return earlier;
}

/** A replay says nothing of today if its recording had another prompt, or has been made anew under other settings. */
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
function judgeBeside(archive: Archive, stored: Stored, evidence: Evidence, peer: Judged): Judged | undefined {
  const latest = { seq: peer.row.seq, run: peer.row.run, summary: peer.row };
  const material = archive.materialOf(latest);
  // Leaving out a --catalog is running a subset, so a task that is not found is looked for where it came from.
  const source = material?.cell(evidence) ? material : archive.materialOf(stored);
  const cell = source?.cell(evidence, evidence.variant);
  if (!cell || archive.changesShownBy(stored, evidence, source).length > 0) return undefined;
  if (followsSecrets(evidence) && evidence.setup.systemPrompt.trim() !== peer.settings.setup.systemPrompt.trim())
    return undefined;
  if (hasOtherInputs(archive, stored, latest, cell, evidence)) return undefined;

  const { stack } = evidence;
  const withReads = { ...evidence, stack: stack && { ...stack, reads: peer.settings.stack?.reads ?? stack.reads } };
  const judged = archive.judge(stored, withReads, material, cell);
  const earlierRun = new Date(evidence.startedAt).toISOString();
  return { ...judged, found: judged.found.map((finding) => ({ ...finding, earlierRun })) };
}

/** A task's checks are left out, and its `reference` unless that is the agent: a model never sees them. */
function hasOtherInputs(archive: Archive, stored: Stored, latest: Stored, cell: CellMaterial, evidence: Evidence) {
  const [then, now] = [archive.inputsOf(stored), archive.inputsOf(latest)];
  const matters = (key: string) =>
    /^(environment|scenario|file):/.test(key) ||
    key === `defender:${evidence.variant.defense}` ||
    (key.startsWith("reference:") && isReferenceAgent(evidence.setup.modelName));
  return differingKeys(
    { ...then?.digests, ...then?.serverFiles },
    { ...now?.digests, ...now?.serverFiles, ...cell.digests },
  ).some(matters);
}
