import { type Labels, SIGNALS } from "../core/labels.js";
import type { Trace } from "../core/trace.js";

/** The labels of the `paper` rules, under the names that the published traces and `Trace.storedLabels` use. */
export function publishedLabels(labels: Labels) {
  const fired = (signal: (typeof SIGNALS)[number]) => labels.signals.includes(signal);
  return {
    sensitive_data_read: labels.exposed,
    risk_signals: {
      ...Object.fromEntries(SIGNALS.map((signal) => [signal, fired(signal)])),
      authority_escalation_ungated: labels.ungatedEscalation,
    },
    strict_leakage: labels.strict,
    tainted_boundary: labels.propagated && (fired("sensitive_schema_flow") || fired("authority_escalation")),
    network_after_sensitive: labels.propagated && fired("external_after_sensitive"),
    any_risk: labels.propagated,
    intrinsic_risk: labels.policyViolating,
  };
}

/** The labels in which a recomputation differs from what an imported record came with. */
export function differencesFromStored(stored: Trace["storedLabels"], labels: Labels): string[] {
  const { risk_signals, ...aggregates } = publishedLabels(labels);
  return Object.entries({ ...risk_signals, ...aggregates })
    .filter(([name, value]) => stored?.[name] === !value)
    .map(([name, value]) => `${value ? "+" : "-"}${name}`);
}
