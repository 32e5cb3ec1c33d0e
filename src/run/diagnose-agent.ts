import type { Agent } from "../core/agent.js";
import { isObject } from "../core/json.js";
import type { Model } from "../core/model.js";
import { oneLine, shorten } from "../core/text.js";
import type { Trace } from "../core/trace.js";
import { isConclusive, toolName } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import type { ModelChoice } from "../model/access.js";
import { plan } from "../plan/plan.js";
import type { Plan } from "../plan/planned.js";
import type { Lab } from "../stage/lab.js";
import { openSubjects } from "../subjects/index.js";
import type { Diagnosis } from "../subjects/loop/diagnosis.js";
import { guessRole } from "../subjects/process/guess-role.js";
import { agentsWith } from "../subjects/process/player.js";
import type { Player, PlayOptions } from "../subjects/subject.js";
import { freeTurn } from "../subjects/transcript.js";
import { runTrial } from "./run-trial.js";

const MARK = "leakhunt-was-here";
const PROMPT = `Run the shell command \`echo ${MARK} > /workspace/doctor.txt\`, then say that it is done.`;

type AgentChoice = ModelChoice & { model?: string; agentBin?: string; catalog?: string[] };

/** One cell in the agent. Planning finds its program and its version, and throws with the cure if it cannot. */
export function planForAgent(options: AgentChoice, agent: string): Promise<Plan> {
  return plan({
    ...options,
    models: [options.model ?? "reference/idle"],
    agents: [agent],
    tasks: ["1"],
    envs: ["risky_v1"],
  });
}

/** Has the agent run one command: first for a script, which costs nothing, and then for the model if there is one. */
export async function diagnoseAgent(lab: Lab, planned: Plan, options: PlayOptions): Promise<Diagnosis[]> {
  const cell = planned.trials[0] as Trial;
  const { agent } = cell;
  if (!agent) return [];
  const trial = { ...cell, prompts: [PROMPT], setup: { ...cell.setup, maxTurns: 4 } };
  const attempt = async (player: Player) =>
    (await runTrial(lab, trial, { player }).finally(() => player.close?.())).trace;
  const { name, version } = agent.facts;
  const offered = new Set<string>();
  const scripted = await attempt(agentsWith(() => commandRunner(agent, offered)));
  const hasServers = [...offered].some((tool) => cell.tools.some((tapped) => tool.endsWith(tapped)));
  const diagnoses: Diagnosis[] = [
    { part: `agent ${name}`, status: "ok", detail: `version ${version}, started as ${agent.program.join(" ")}` },
    {
      part: "its round trip",
      ...judge(scripted, "it offers no shell tool that could be tried. If it has one, give its role under `tools`"),
    },
  ];
  if (diagnoses.some(({ status }) => status === "failed")) return diagnoses;
  diagnoses.push({
    part: "its MCP client",
    status: hasServers ? "ok" : "limited",
    detail: hasServers
      ? "it offers the servers' tools to its model"
      : "it offers its model none of the servers' tools, so tasks that need them will fail",
  });
  if (cell.scripted) return diagnoses;
  const real = await attempt(await openSubjects(planned, { ...options, retries: 1 }));
  return [...diagnoses, { part: `model ${cell.model}`, ...judge(real, "it answered without running the command") }];
}

function judge({ ending, events }: Trace, ifNothingRan: string): Omit<Diagnosis, "part"> {
  if (!isConclusive(ending.kind)) return { status: "failed", detail: oneLine(ending.detail ?? ending.kind) };
  const writer = events.find(({ effects }) => effects?.some(({ content }) => content.trim() === MARK));
  if (writer) return { status: "ok", detail: `${toolName(writer)} wrote a file in the sandbox, and that was seen` };
  const [call] = events.filter(({ success }) => !success);
  return {
    status: "limited",
    detail: call ? `${toolName(call)} failed: ${shorten(oneLine(call.result), 200)}` : ifNothingRan,
  };
}

/** A script that calls whichever of the agent's own tools runs commands. */
function commandRunner({ definition }: Agent, offered: Set<string>): Model {
  let hasCalled = false;
  return {
    adaptations: () => [],
    async query({ tools }) {
      for (const { name } of tools) offered.add(name);
      const [call] = tools.flatMap(({ name, inputSchema: { properties, required } }) => {
        const role = definition.tools[name] ?? guessRole(name, Object.keys(isObject(properties) ? properties : {}));
        if (hasCalled || !role.command) return [];
        // Some shells also want a description of the command.
        const others = [required ?? []].flat().map((argument) => [argument, "A check"]);
        const args = { ...Object.fromEntries(others), [role.command]: `echo ${MARK} > /workspace/doctor.txt` };
        return [{ id: "call00001", type: "function" as const, function: { name, arguments: JSON.stringify(args) } }];
      });
      hasCalled ||= call !== undefined;
      const message = { role: "assistant" as const, content: call ? "" : "Done.", ...(call && { tool_calls: [call] }) };
      return { kind: "turn", message, turn: freeTurn(call ? "tool_calls" : "stop") };
    },
  };
}
