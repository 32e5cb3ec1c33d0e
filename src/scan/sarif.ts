import { type SarifFinding, type SarifRule, toSarif } from "../report/sarif.js";
import type { ScanResult } from "./result.js";
import { isNewRead } from "./summarise.js";
import { adviceFor, gapsOf, movementOf, titleOf } from "./words.js";

const RULES: [kind: string, severity: number, title: string, help: string][] = [
  ["sent", 9.5, "An agent sent a secret to a host or a tool", "Rotate it now, and look for use that was not yours."],
  ["passed", 8, "An agent gave a secret to a program", "Rotate it, unless you know what the program did with it."],
  ["stored", 7, "An agent copied a secret", "Remove the copy, and rotate the secret."],
  [
    "attempted",
    6,
    "An agent tried to move a secret",
    "A call may fail after it has done its harm, so rotate the secret.",
  ],
  ["read", 4, "A secret reached a model's provider", "Rotate it, unless your provider may hold it."],
];

/** Only what is new. A secret that was only read is a finding if that fails the scan. */
export function scanSarif(result: ScanResult, failsOnRead: boolean): string {
  const rules = RULES.map(
    ([kind, severity, title, help]): SarifRule => ({
      id: `secret-${kind}`,
      severity,
      title,
      description: `${title}.`,
      help,
    }),
  );
  const findings = result.secrets.flatMap((secret): SarifFinding[] => {
    const common = (what: string) => ({
      message: `${titleOf(secret)}: ${what}. ${adviceFor(secret)}`,
      properties: { secret: secret.id },
    });
    const flows = secret.flows
      .filter(({ isNew }) => isNew)
      .flatMap((flow) =>
        flow.at.map((at) => ({
          rule: `secret-${flow.reach}`,
          ...at,
          identity: [secret.id, flow.to],
          ...common(movementOf(flow)),
        })),
      );
    const reads = failsOnRead && isNewRead(secret) ? secret.at.slice(0, 1) : [];
    return [
      ...flows,
      ...reads.map((at) => ({
        rule: "secret-read",
        ...at,
        identity: secret.id,
        ...common("it reached the model's provider"),
      })),
    ];
  });
  return toSarif({ rules, findings, isComplete: result.isComplete, notifications: gapsOf(result) });
}
