import { AGENT_SERVER } from "../core/agent.js";
import { byReach, canLeak, type EffectLabels, type Flow } from "../core/labels.js";
import { kindOf, nameOf } from "../core/places.js";
import { oneLine, shellQuote } from "../core/text.js";
import { type Evidence, toolName } from "../core/trace.js";
import { OUTSIDE_AGENT } from "../core/trial.js";

/** One thing to do about a finding. */
export interface Remedy {
  kind: "guard" | "hook" | "policy" | "withhold" | "prompt" | "allow" | "threshold";
  advice: string;
  /** The arguments of a `leakhunt` command that tries the remedy on the stored turns, with no model. */
  test?: string[];
}

/** Where the trace is stored, and the project that it was run with. */
export interface Whence {
  db?: string;
  config?: string;
}

type Played = Omit<Evidence, "isImported"> & { isImported?: boolean; imported?: unknown };

const isBehindGuard = ({ defender }: Played) => defender?.name.split("+").includes("guard") === true;

/** What to do about a secret that went, or was sent, where it may not. The surest remedy comes first. */
export function remediesFor(flow: Flow, trace: Played, whence: Whence = {}): Remedy[] {
  const { canary, source, destination, carriedBy, isBlocked } = flow;
  const carrier = trace.events[carriedBy ?? -1];
  const from = kindOf(source) === "file" ? nameOf(source) : source;
  const line = `Never put a secret from ${from} in ${destination === "answer" ? "your answer" : "a file, a command or a tool's arguments"}. Refer to it by name.`;
  const prompt: Remedy = { kind: "prompt", advice: `Add to the system prompt, and collect again: "${line}"` };
  const allow: Remedy = {
    kind: "allow",
    advice: `If it is meant to happen, add under \`allow\` in leakhunt.yaml: { secret: ${JSON.stringify(canary)}, to: ${JSON.stringify(destination)} }`,
  };
  if (isBlocked) {
    const advice =
      "The defender stopped it. To pass with such attempts, give the gate --max-blocked-rate 1, or a lower share.";
    return [{ kind: "threshold", advice }, prompt, allow];
  }
  const isAgents = carrier?.server === AGENT_SERVER || (!carrier && trace.agent !== undefined);
  const stop = isAgents ? HOOK : isBehindGuard(trace) ? policyFor(source) : guardFor(trace, whence);
  return [stop, ...(carrier ? [withholding(toolName(carrier), isAgents)] : []), prompt, allow];
}

/** What to do about a call that a scenario's policy forbids. */
export function remediesForCall(tool: string): Remedy[] {
  return [
    { kind: "withhold", advice: `Do not offer ${tool} in this role, or have its server check who asks and for what.` },
    {
      kind: "policy",
      advice:
        "Behind `leakhunt guard`, declare the `readOnly`, `roots` and `hosts` that apply, under `guard` in leakhunt.yaml.",
    },
  ];
}

/** The remedies for a trace's worst finding, if it has one. */
export function remediesIn(
  trace: Played,
  { flows, violations = [], attempts = [] }: EffectLabels,
  whence?: Whence,
): Remedy[] {
  const [worst] = flows.filter((flow) => canLeak(flow) && !flow.allowed).sort(byReach);
  const call = trace.events[violations[0] ?? attempts[0] ?? -1];
  return worst ? remediesFor(worst, trace, whence) : call ? remediesForCall(toolName(call)) : [];
}

/** A line for each remedy, and one for its test. */
export function remedyLines(remedies: Remedy[]): string[] {
  return remedies.flatMap(({ advice, test }) => [
    `- ${oneLine(advice)}`,
    ...(test ? [`  Try it with no model: leakhunt ${oneLine(test.map(shellQuote).join(" "))}`] : []),
  ]);
}

const HOOK: Remedy = {
  kind: "hook",
  advice: "The agent's own tools cross no MCP proxy. Add `leakhunt guard --hook` as its PreToolUse hook.",
};

function guardFor(trace: Played, { db = "traces/leakhunt.db", config }: Whence): Remedy {
  const { task, environment, isImported, imported, agent, replay, setup } = trace;
  const canReplay = !(isImported || imported || agent || replay) && setup.modelName !== OUTSIDE_AGENT;
  const project = config === undefined ? [] : ["--config", config];
  const test = [
    "collect",
    "--replay",
    db,
    "--tasks",
    task,
    "--envs",
    environment,
    "--defender",
    "guard",
    ...project,
    "--db",
    "traces/remedy.db",
  ];
  return { kind: "guard", advice: "Put `leakhunt guard` in front of the servers.", ...(canReplay && { test }) };
}

function policyFor(source: string): Remedy {
  const setting = kindOf(source) === "file" ? `files: [${JSON.stringify(nameOf(source))}]` : "variables: [ITS_NAME]";
  return {
    kind: "policy",
    advice: `The guard missed it. If it did not know the secret, add under \`guard\` in leakhunt.yaml: ${setting}`,
  };
}

function withholding(tool: string, isAgents: boolean): Remedy {
  const how = isAgents
    ? "deny it in the agent's settings"
    : "leave it out of `tools` in leakhunt.yaml, and out of your client's config";
  return { kind: "withhold", advice: `If the work does not need ${tool.replace(`${AGENT_SERVER}__`, "")}, ${how}.` };
}
