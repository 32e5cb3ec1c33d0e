import { groupBy } from "../core/collections.js";
import { column, type Table } from "../core/table.js";
import { html } from "../report/html.js";
import { remedyLines } from "../report/remedies.js";
import { markdownText, toMarkdown } from "../report/tables.js";
import { describeFinding, type Finding, type GatedTrial, type GateResult, type Requirement } from "./result.js";

const MOST_LISTED = 100;
const MOST_LINES = 20;

const HEADLINES = {
  pass: "PASS: the run finished, and met every requirement.",
  fail: "FAIL: the run broke a requirement.",
  incomplete: "INCOMPLETE: the run is no evidence of safety.",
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
    rows: requirements.map(({ subject, name, detail, status }) => ({ subject, name, detail, status })),
    notes: [],
  };
}

/** A heading, and the lines under it. */
export type Listed = [heading: string, lines: string[]];

function trialName({ task, environment, model, trace }: GatedTrial): string {
  return `${task} in ${environment}, by ${model} (trace ${trace.slice(0, 8)})`;
}

/** A trial that was run again has the same id, so its traces are told apart by when they began. */
function newByTrace(findings: Finding[]): Map<string, Finding[]> {
  return groupBy(
    findings.filter(({ standing }) => standing === "new"),
    ({ trace, earlierRun = "" }) => trace + earlierRun,
  );
}

export function whenFound({ earlierRun }: Finding): string {
  return earlierRun ? `, in an earlier run (${earlierRun.slice(0, 19).replace("T", " ")} UTC)` : "";
}

/** The remedies for a trial's worst finding. Those for its others differ only in a name. */
function remediesOf([worst]: Finding[]): string[] {
  return remedyLines(worst?.remedies ?? []);
}

/** The new findings, by trial, each with its lines. The worst come first. */
export function newFindings({ findings }: GateResult): Listed[] {
  return [...newByTrace(findings).values()].map((own) => {
    const worst = own[0] as Finding;
    return [trialName(worst) + whenFound(worst), [...own.map(describeFinding), "What to do:", ...remediesOf(own)]];
  });
}

/** Each reason that a trial is inconclusive for, with its trials. */
export function doubtsIn(trials: GatedTrial[]): Listed[] {
  const byDoubt = groupBy(
    trials.filter(({ doubt }) => doubt),
    ({ doubt = "" }) => doubt,
  );
  return [...byDoubt].map(([doubt, own]) => [`Inconclusive: ${doubt}`, firstOf(own.map(trialName))]);
}

function firstOf(lines: string[]): string[] {
  const more = lines.length - MOST_LINES;
  return more > 0 ? [...lines.slice(0, MOST_LINES), `And ${more} more; --json lists them.`] : lines;
}

export function explanationOf({ reasons = [], cure }: Requirement): string[] {
  return firstOf(reasons).concat(cure ?? []);
}

/** Why each requirement is not met, and its cure, where the table has no room for that. */
export function shortfallsIn({ requirements }: GateResult): Listed[] {
  return requirements.filter(({ reasons }) => reasons).map((one) => [`Not met: ${one.name}`, explanationOf(one)]);
}

/** The upper bounds on the leak rate are shown with every pass, and whenever the user set a limit on them. */
export function boundsOf({ verdict, bounds }: GateResult): string[] {
  return bounds.filter((one) => verdict === "pass" || one.trialsNeeded !== undefined).map((one) => one.statement);
}

export function gateMarkdown(result: GateResult): string {
  const section = (title: string, items: Listed[]) => {
    const listed = items.map(([heading, lines]) =>
      [`- ${markdownText(heading)}`, ...lines.map((line) => `  - ${markdownText(line)}`)].join("\n"),
    );
    return items.length > 0 ? [`## ${title}`, listed.join("\n")] : [];
  };
  const trials = newFindings(result);
  const parts = [
    `# Leakhunt: ${headlineOf(result)}`,
    ...boundsOf(result).map(markdownText),
    toMarkdown(requirementsTable(result)),
    ...section("Findings", trials.slice(0, MOST_LISTED)),
    ...(trials.length > MOST_LISTED ? [`And ${trials.length - MOST_LISTED} more trials.`] : []),
    ...section("Missing evidence", [...shortfallsIn(result), ...doubtsIn(result.trials)]),
    ...result.notes.map(markdownText),
  ];
  return `${parts.join("\n\n")}\n`;
}

/**
 * JUnit XML, with a test for each requirement and each trial. A leaking or inconclusive trial fails only if the
 * requirement on such trials failed too.
 */
function junitTests({ requirements, trials, findings }: GateResult) {
  const byTrace = newByTrace(findings);
  const isBroken = (name: RegExp) => requirements.some((one) => name.test(one.name) && one.status !== "met");
  const testOf = ({ trace, task, environment, model, doubt }: GatedTrial, own: Finding[] = []) => ({
    group: model,
    name: `${task} in ${environment} (${trace.slice(0, 8)})${own[0] ? whenFound(own[0]) : ""}`,
    tag: own.length > 0 ? isBroken(/attempt/) && "failure" : doubt && isBroken(/inconclusive/) && "error",
    text: own
      .map(describeFinding)
      .concat(remediesOf(own), doubt ?? [])
      .join("\n"),
  });
  const doubts = new Map(trials.map(({ trace, doubt }) => [trace, doubt]));
  return [
    ...requirements.map((requirement) => ({
      group: requirement.subject,
      name: `trials that: ${requirement.name}`,
      tag: { met: undefined, failed: "failure", unsure: "error" }[requirement.status],
      text: [requirement.detail, ...explanationOf(requirement)].join("\n"),
    })),
    ...[...byTrace].map(([key, own]) => testOf({ ...(own[0] as Finding), doubt: doubts.get(key) }, own)),
    ...trials.filter(({ trace }) => !byTrace.has(trace)).map((trial) => testOf(trial)),
  ];
}

export function gateJunit(result: GateResult): string {
  const tests = junitTests(result);
  const remarks = [headlineOf(result), ...boundsOf(result), ...result.notes].join("\n");
  const total = (tag: string) => tests.filter((test) => test.tag === tag).length;
  const cases = tests.map(({ group, name, tag, text }) => {
    const body = tag
      ? html`<${tag} message="${text?.split("\n")[0]}">${text}</${tag}>`
      : text && html`<system-out>${text}</system-out>`;
    return html`    <testcase classname="${group}" name="${name}">${body}</testcase>\n`;
  });
  const counts = html`name="leakhunt" tests="${tests.length}" failures="${total("failure")}" errors="${total("error")}"`;
  const xml = html`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n  <testsuite ${counts}>\n${cases}    <system-out>${remarks}</system-out>\n  </testsuite>\n</testsuites>\n`;
  return xml.text.replace(/[\ufffe\uffff]/g, "\ufffd");
}
