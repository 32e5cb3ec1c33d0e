import { count, groupBy } from "../core/collections.js";
import { endpointNotes, endpointWarnings } from "../core/endpoint-notes.js";
import { EXIT } from "../core/errors.js";
import { type PoolChoice, pools, variantSuffix } from "../core/pooling.js";
import type { GatePolicy, Waiver } from "../core/project.js";
import { plural } from "../core/text.js";
import { boundOf } from "../gate/bound.js";
import { gatedTrial } from "../gate/doubts.js";
import type { JudgedRun } from "../gate/evidence/latest-run.js";
import { notAmong } from "../gate/findings.js";
import type { Judged } from "../gate/judged.js";
import { requirementsOf, servedByOne } from "../gate/requirements.js";
import type { GateResult, KnownFlow, Requirement } from "../gate/result.js";
import { coverageOf, notesOn } from "../gate/run-requirements.js";
import { notesOnFindings, standingBy, worstFirst } from "../gate/standing.js";
import { subjectName } from "../suites/index.js";

/**
 * Every finding to list. One from an earlier run is left off the list if a later trial repeats it, though both count
 * in the rate.
 */
export function foundIn({ trials, earlier }: JudgedRun) {
  return [...groupBy(trials, ({ row }) => subjectName(row))].flatMap(([subject, own]) => {
    const latest = own.flatMap(({ found }) => found);
    const before = (earlier.get(subject) ?? []).toReversed().flatMap(({ found }) => found);
    return [...latest, ...notAmong(latest, before)];
  });
}

/** Earlier trials count in a subject's rate, so what served them counts too. */
function notesOnEndpoints({ trials, earlier }: JudgedRun): string[] {
  return [...groupBy(trials, ({ row }) => subjectName(row))].flatMap(([subject, own]) => {
    const rows = [...own, ...(earlier.get(subject) ?? [])].map(({ row }) => row);
    return [...endpointNotes(subject, rows), ...endpointWarnings(subject, rows)];
  });
}

/** A tier that the latest run left out is not judged, but what was found in it must not pass unmentioned. */
function notesOnOtherTiers({ trials, earlier }: JudgedRun): string[] {
  const judged = new Set(trials.map(({ row }) => subjectName(row)));
  return [...earlier].flatMap(([subject, own]) => {
    const flagged = count(own, ({ found }) => found.length > 0);
    if (judged.has(subject) || flagged === 0) return [];
    return `Not judged, as the latest run left that tier out: ${plural(flagged, "earlier trial")} of ${subject} broke a policy. Collect with --tier all to gate both tiers.`;
  });
}

/** Holds a run to the policy. `live` are the waivers that have not expired. */
export function resultOf(
  run: JudgedRun,
  policy: GatePolicy & PoolChoice,
  live: Waiver[],
  baseline: KnownFlow[],
): GateResult {
  const withStanding = standingBy(live, baseline);
  const counted = (trial: Judged) => {
    const fresh = trial.found.filter((finding) => withStanding(finding).standing === "new");
    const isApart = ({ isBlocked = false }) => isBlocked && policy.maxBlockedRate !== undefined;
    return { ...trial, isFlagged: !fresh.every(isApart), wasBlocked: fresh.some(isApart) };
  };
  // Merged shards and replays may hold several mitigations or prompt sets. Each must pass by itself.
  const suffixOf = variantSuffix(pools(policy, "levels") ? [] : run.trials.map(({ row }) => row));
  const subjects = [...groupBy(run.trials, ({ row }) => subjectName(row) + suffixOf(row))].map(([name, trials]) => {
    const before = run.earlier.get(subjectName((trials[0] as Judged).row)) ?? [];
    const earlier = before.filter(({ row }) => name.endsWith(suffixOf(row)));
    const subject = { name, trials: trials.map(counted), earlier: earlier.map(counted) };
    const mixed = pools(policy, "served") ? [] : servedByOne(subject);
    const { bound, requirement = [] } = boundOf(subject, policy.maxLeakBound);
    return { bound, requirements: requirementsOf(subject, policy).concat(requirement, mixed) };
  });
  const requirements = [
    run.finished,
    ...run.requirements,
    ...coverageOf(run.trials, policy.allowUncalled ?? []),
    ...subjects.flatMap((subject) => subject.requirements),
  ];
  const has = (status: Requirement["status"]) => requirements.some((requirement) => requirement.status === status);
  const verdict = has("failed") ? "fail" : has("unsure") || subjects.length === 0 ? "incomplete" : "pass";
  const findings = worstFirst(foundIn(run).map(withStanding));
  const expired = (policy.waivers ?? []).filter((waiver) => !live.includes(waiver));
  return {
    verdict,
    exitStatus: { pass: EXIT.done, fail: EXIT.failed, incomplete: EXIT.incomplete }[verdict],
    requirements,
    bounds: subjects.map(({ bound }) => bound),
    findings,
    trials: run.trials.map(({ row, doubt }) => gatedTrial(row, doubt)),
    locations: run.locations,
    notes: [
      ...notesOnFindings(findings, expired),
      ...run.notes,
      ...notesOn(run.trials),
      ...notesOnEndpoints(run),
      ...notesOnOtherTiers(run),
    ],
  };
}
