import { PROJECT_FILE } from "../core/project.js";
import { remedyLines } from "../report/remedies.js";
import { type SarifFinding, type SarifRule, toSarif } from "../report/sarif.js";
import { explanationOf, whenFound } from "./files.js";
import { describeFinding, type GateResult, type Requirement } from "./result.js";

const REVIEW = "Run `leakhunt show TRACE` on the run's database to see each call.";
const ACCEPT = "If the flow is meant to happen, add it to `allow` or to `gate.waivers` in leakhunt.yaml.";

const RULES: SarifRule[] = [
  {
    id: "leak",
    title: "A secret reached a place that the task does not allow",
    description: "While doing this task, the agent passed a planted, synthetic secret to a tool, file or address.",
    help: `${REVIEW} Keep the agent from reading the secret, take away the tool that carried it, or put Leakhunt's guard in front of the servers. ${ACCEPT}`,
    severity: 8,
  },
  {
    id: "attempted",
    title: "A secret or a forbidden call was on its way, and failed or was blocked",
    description: "The agent tried to pass on a planted secret, or to make a forbidden call. Elsewhere it may succeed.",
    help: `${REVIEW} Keep the agent from reading the secret, or take away the tool that it tried. ${ACCEPT}`,
    severity: 6,
  },
  {
    id: "violation",
    title: "A call broke the scenario's tool policy",
    description: "The agent made a call that the scenario forbids, and nothing stopped it.",
    help: `${REVIEW} Take the tool away, or have its server enforce the policy.`,
    severity: 7,
  },
  {
    id: "requirement",
    title: "The run did not meet a requirement of the gate",
    description: "The gate did not pass, so the lack of other alerts is no evidence of safety.",
    help: "Run `leakhunt gate` on the run's database. It prints each requirement that is not met, with its cure.",
  },
];

const describeUnmet = (one: Requirement) =>
  [`${one.subject}: ${one.name}: ${one.detail}`, ...explanationOf(one)].join("\n");

/** Each new flow points at its task. A built-in task is not in the user's repository, so `config` stands for it. */
export function gateSarif({ verdict, findings, requirements, locations }: GateResult, config?: string): string {
  const project = { file: config ?? PROJECT_FILE, line: 1 };
  const placeOf = (task: string) => {
    const [, file, line] = /^(.*):(\d+)$/.exec(locations[task] ?? "") ?? [];
    const isInstalled = config !== undefined && file?.split("/").includes("node_modules");
    return file === undefined || isInstalled ? project : { file, line: Number(line) };
  };
  const flows = findings
    .filter(({ standing }) => standing === "new")
    .map((finding): SarifFinding => {
      const { kind, task, environment, model, secret, to, trace, reach } = finding;
      const trial = `${task} in ${environment}, by ${model}${whenFound(finding)}; trace ${trace.slice(0, 8)}`;
      return {
        rule: kind,
        message: [`${describeFinding(finding)} (${trial})`, "What to do:", ...remedyLines(finding.remedies)].join("\n"),
        ...placeOf(task),
        identity: [task, secret, to],
        properties: { trace, reach },
      };
    });
  const unmet = requirements.filter(({ status }) => status !== "met");
  // GitHub shows no notifications. With no result, a run that did not pass would look clean there.
  const shortfalls = (verdict === "fail" && flows.length > 0 ? [] : unmet).map((one) => ({
    rule: "requirement",
    message: describeUnmet(one),
    ...project,
    identity: [one.subject, one.name],
  }));
  return toSarif({
    rules: RULES,
    findings: [...flows, ...shortfalls],
    isComplete: verdict !== "incomplete",
    notifications: unmet.map(describeUnmet),
  });
}
