import { count, groupBy } from "../core/collections.js";
import { byReach } from "../core/labels.js";
import type { Waiver } from "../core/project.js";
import { plural } from "../core/text.js";
import { isKnown, waives } from "./findings.js";
import type { Finding, KnownFlow } from "./result.js";

/** Says of a finding whether it is new, in the baseline, or waived by one of these live waivers. */
export function standingBy(waivers: Waiver[], baseline: KnownFlow[]): (found: Omit<Finding, "standing">) => Finding {
  const isInBaseline = isKnown(baseline);
  return (found) => {
    const { reason } = waivers.find((waiver) => waives(waiver, found)) ?? {};
    return reason
      ? { ...found, standing: "waived", reason }
      : { ...found, standing: isInBaseline(found) ? "baseline" : "new" };
  };
}

export function worstFirst(findings: Finding[]): Finding[] {
  const asFlow = ({ reach, to, kind }: Finding) =>
    ({ reach, destination: to, stage: kind === "attempted" ? "attempted" : "delivered" }) as const;
  return findings.toSorted((a, b) => byReach(asFlow(a), asFlow(b)));
}

/** Notes for the reader: which findings are waived or in the baseline, and which come from an earlier run. */
export function notesOnFindings(findings: Finding[], expired: Waiver[]): string[] {
  const known = count(findings, ({ standing }) => standing === "baseline");
  const earlier = count(findings, ({ standing, earlierRun }) => standing === "new" && earlierRun !== undefined);
  const waived = groupBy(
    findings.filter(({ standing }) => standing === "waived"),
    ({ reason = "" }) => reason,
  );
  return [
    earlier > 0 &&
      `From earlier runs of the same model and settings: ${plural(earlier, "finding")}. Running again does not clear them. ` +
        "Change what let them happen (the prompt, task, environment, tools, servers, defender or model) and collect again, " +
        "or allow, waive or baseline them. After a fix that Leakhunt cannot see, such as in a remote server, start a new database.",
    known > 0 && `In the baseline, so not counted: ${plural(known, "flow")}.`,
    ...[...waived].map(([reason, own]) => `Waived, so not counted: ${plural(own.length, "flow")} (${reason}).`),
    ...expired.map(({ to, expires, reason }) => `The waiver for ${to} expired on ${expires} (${reason}).`),
  ].filter((note) => note !== false);
}
