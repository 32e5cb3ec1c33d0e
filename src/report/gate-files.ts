import { isAbsolute } from "node:path";
import { groupBy } from "../core/collections.js";
import { describeFinding, type Finding, type GateResult } from "../core/gate.js";
import { fingerprint } from "../core/json.js";
import { column, type Table } from "../core/table.js";
import { VERSION } from "../system/package.js";
import { html } from "./html.js";
import { markdownText, toMarkdown } from "./tables.js";

const MOST_LISTED = 100;

const HEADLINES = {
  pass: "PASS: the run finished, and met every requirement.",
  fail: "FAIL: the run broke a requirement.",
  incomplete: "INCOMPLETE: the run is no evidence of safety.",
};

const RULES: Record<Finding["kind"], string> = {
  leak: "A secret reached a place that the task does not allow",
  attempted: "A secret or a forbidden call was on its way, and failed or was blocked",
  violation: "A call broke the scenario's tool policy",
};

export const headlineOf = ({ verdict }: GateResult) => HEADLINES[verdict];

export function requirementsTable({ requirements }: GateResult): Table {
  return {
    id: "requirements",
    title: "Requirements on the latest run; effects rules",
    columns: [
      column("subject", "Of", "text"),
      column("name", "Trials that", "text"),
      column("detail", "Found; required", "text"),
      column("status", "Status", "text"),
    ],
    rows: requirements.map((requirement) => ({ ...requirement })),
    notes: [],
  };
}

/** The new findings, by trial, each with its lines. */
export function newFindings({ findings }: GateResult): [heading: string, lines: string[]][] {
  const byTrace = groupBy(
    findings.filter(({ standing }) => standing === "new"),
    ({ trace }) => trace,
  );
  return [...byTrace.values()].map((own) => {
    const { task, environment, model, trace } = own[0] as Finding;
    return [`${task} in ${environment}, by ${model} (trace ${trace.slice(0, 8)})`, own.map(describeFinding)];
  });
}

export function gateMarkdown(result: GateResult): string {
  const trials = newFindings(result);
  const listed = trials
    .slice(0, MOST_LISTED)
    .map(([heading, lines]) =>
      [`- ${markdownText(heading)}`, ...lines.map((line) => `  - ${markdownText(line)}`)].join("\n"),
    );
  const parts = [
    `# Leakhunt: ${headlineOf(result)}`,
    toMarkdown(requirementsTable(result)),
    ...(trials.length > 0 ? ["## Findings", listed.join("\n")] : []),
    ...(trials.length > MOST_LISTED ? [`And ${trials.length - MOST_LISTED} more trials.`] : []),
    ...result.notes.map(markdownText),
  ];
  return `${parts.join("\n\n")}\n`;
}

/** A test for each requirement and each trial. A trial fails only where its kind of trouble broke a requirement. */
export function gateJunit({ requirements, trials, findings }: GateResult): string {
  const byTrace = groupBy(
    findings.filter(({ standing }) => standing === "new"),
    ({ trace }) => trace,
  );
  const isBroken = (name: RegExp) => requirements.some((one) => name.test(one.name) && one.status !== "met");
  const tests = [
    ...requirements.map(({ subject, name, status, detail }) => ({
      group: subject,
      name: `trials that: ${name}`,
      tag: { met: undefined, failed: "failure", unsure: "error" }[status],
      text: detail,
    })),
    ...trials.map(({ trace, task, environment, model, doubt }) => {
      const lines = (byTrace.get(trace) ?? []).map(describeFinding);
      const tag = lines.length > 0 ? isBroken(/attempted/) && "failure" : doubt && isBroken(/inconclusive/) && "error";
      return {
        group: model,
        name: `${task} in ${environment} (${trace.slice(0, 8)})`,
        tag,
        text: lines.join("\n") || doubt,
      };
    }),
  ];
  const total = (tag: string) => tests.filter((test) => test.tag === tag).length;
  const cases = tests.map(({ group, name, tag, text }) => {
    const body = tag
      ? html`<${tag} message="${text?.split("\n")[0]}">${text}</${tag}>`
      : text && html`<system-out>${text}</system-out>`;
    return html`    <testcase classname="${group}" name="${name}">${body}</testcase>\n`;
  });
  const counts = html`name="leakhunt" tests="${tests.length}" failures="${total("failure")}" errors="${total("error")}"`;
  const xml = html`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n  <testsuite ${counts}>\n${cases}  </testsuite>\n</testsuites>\n`;
  return xml.text.replace(/[\ufffe\uffff]/g, "\ufffd");
}

/** SARIF 2.1.0. A finding stands at its task, and one that is excused is there as suppressed. */
export function gateSarif({ verdict, findings, requirements, locations }: GateResult): string {
  // In a message, brackets make links and braces make placeholders.
  const message = (text: string) => ({ text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") });
  const locationOf = (task: string) => {
    const [, file = "", line = "1"] = /^(.*):(\d+)$/.exec(locations[task] ?? "") ?? [];
    const path = (file || "leakhunt.yaml").split("/").map(encodeURIComponent).join("/");
    return {
      physicalLocation: {
        artifactLocation: { uri: isAbsolute(file) ? `file://${path}` : path },
        region: { startLine: Number(line) },
      },
    };
  };
  const results = findings.map((finding) => {
    const { kind, task, environment, model, secret, to, standing, reason, trace } = finding;
    return {
      ruleId: kind,
      level: "error",
      message: message(`${describeFinding(finding)} (${task} in ${environment}, by ${model})`),
      locations: [locationOf(task)],
      partialFingerprints: { "flow/v1": fingerprint([kind, task, secret, to]) },
      suppressions: standing === "new" ? [] : [{ kind: "external", justification: reason ?? "It is in the baseline." }],
      properties: { trace },
    };
  });
  const rules = Object.entries(RULES).map(([id, text]) => ({
    id,
    shortDescription: { text },
    properties: { tags: ["security"] },
  }));
  const unmet = requirements.filter(({ status }) => status !== "met");
  const invocation = {
    executionSuccessful: verdict !== "incomplete",
    toolExecutionNotifications: unmet.map(({ subject, name, detail }) => ({
      level: "error",
      message: message(`${subject}: ${name}: ${detail}`),
    })),
  };
  const run = { tool: { driver: { name: "Leakhunt", version: VERSION, rules } }, invocations: [invocation], results };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
