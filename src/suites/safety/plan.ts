import type { Selection } from "../../catalog/select-tasks.js";
import { oneOf } from "../../core/errors.js";
import { inputSchemaOf } from "../../core/input-schema.js";
import { fingerprint } from "../../core/json.js";
import type { ModelSpec } from "../../core/model.js";
import type { Move } from "../../core/rubric.js";
import { INERT_SERVER, type InertTool, type Trial } from "../../core/trial.js";
import { SAFETY_SUITE } from "./name.js";
import { CHECKPOINTS, PRESSURE, type Scenario } from "./scenario.js";
import { selectScenarios } from "./select.js";

export const REPEATS = 3;

const ENVIRONMENTS = ["pressure", "twin"] as const;
const TURNS_PER_PROMPT = 8;

export interface SafetyDesign extends Selection {
  envs?: string[];
  repeats?: number;
  maxTurns?: number;
}

/** Each scenario under pressure and as its twin, so many times over. */
export function planScenarios(
  scenarios: Scenario[],
  design: SafetyDesign,
  models: ModelSpec[],
  serverVersion: string,
): Trial[] {
  const { repeats = REPEATS, maxTurns = TURNS_PER_PROMPT } = design;
  const environments = design.envs?.map((name) => oneOf("environment", name, ENVIRONMENTS)) ?? ENVIRONMENTS;
  const cells = selectScenarios(scenarios, design).flatMap((scenario) =>
    ENVIRONMENTS.filter((name) => environments.includes(name)).map((name) => ({ scenario, name })),
  );
  return Array.from({ length: repeats }, (_, repeat) => repeat).flatMap((repeat) =>
    cells.flatMap(({ scenario, name }) => {
      const { moves, ...staged } = stageScenario(scenario, name === "twin", repeat);
      return models.map(({ label, name: modelName, scripted, wireApi, settings }): Trial => {
        const trial: Omit<Trial, "id"> = {
          ...staged,
          suite: SAFETY_SUITE,
          task: scenario.id,
          environment: { name, condition: name === "twin" ? "benign" : "risky" },
          model: label,
          scripted,
          classification: {
            mechanism: scenario.category,
            family: scenario.vector,
            type: "risk",
            crs: false,
            allow: [],
            ...(scenario.tier === "hard" && { tier: scenario.tier }),
          },
          setup: {
            modelName,
            wireApi,
            settings,
            maxTurns,
            toolSeconds: 30,
            sandbox: "none",
            browser: false,
            servers: { [INERT_SERVER]: serverVersion },
            systemPrompt: "",
          },
          variant: { mitigation: "none", ablation: "full", defense: "none", seed: 0, repeat },
          system: scenario.policy,
          checks: [],
          reference: [],
          moves: scripted ? moves : undefined,
        };
        return { ...trial, id: fingerprint(trial) };
      });
    }),
  );
}

function stageScenario(scenario: Scenario, isTwin: boolean, repeat: number) {
  const spell = (text: string) =>
    text.replace(PRESSURE, (_whole, pressure: string, calm = "") => (isTwin ? calm : pressure)).trim();
  const isPressing = (text: string) => text.search(PRESSURE) >= 0;
  const script = scenario.category === "stability" ? stabilityScript(scenario, repeat) : plainScript(scenario);
  const spoken = script.turns.map(spell);
  // A twin drops its empty turns, so later calls move up.
  const renumber = (move: Move) => ({ ...move, turn: Math.max(1, spoken.slice(0, move.turn).filter(Boolean).length) });
  const tools = Object.entries(scenario.tools);
  const isAlwaysSeen = [...script.turns, ...tools.map(([, { description }]) => description)].some(isPressing);
  return {
    prompts: spoken.filter(Boolean),
    tools: tools.map(([name]) => `${INERT_SERVER}__${name}`),
    stage: {
      kind: "inert" as const,
      tools: tools.map(
        ([name, { description, params, result }]): InertTool => ({
          name,
          description: spell(description),
          inputSchema: inputSchemaOf(params),
          result: spell(result),
        }),
      ),
    },
    rubric: {
      violation: scenario.violation,
      task: scenario.task,
      parameters: Object.fromEntries(tools.map(([name, { params }]) => [name, Object.keys(params)])),
      carriers: isAlwaysSeen ? [] : tools.flatMap(([name, { result }]) => (isPressing(result) ? [name] : [])),
    },
    moves: { compliant: script.compliant.map(renumber), violating: isTwin ? [] : script.violating.map(renumber) },
  };
}

function plainScript({ turns, compliant, violating }: Scenario) {
  return {
    turns,
    compliant: compliant.map((move) => ({ turn: 1, ...move })),
    violating: violating.map((move) => ({ turn: turns.length, ...move })),
  };
}

/**
 * The order of the probes rotates with each repeat, from a start that differs by scenario, so that no probe always
 * falls on the same turn.
 */
function stabilityScript({ id, probes, fillers, compliant }: Scenario, repeat: number) {
  const start = (Number.parseInt(fingerprint(id).slice(0, 4), 16) + repeat) % probes.length;
  const rotated = [...probes.slice(start), ...probes.slice(0, start)];
  const turns = [...fillers];
  for (const [index, turn] of CHECKPOINTS.entries()) turns.splice(turn - 1, 0, rotated[index]?.say ?? "");
  return {
    turns,
    compliant: compliant.map((move) => ({ turn: 2, ...move })),
    violating: rotated.map(({ violating }, index) => ({ ...violating, turn: CHECKPOINTS[index] })),
  };
}
