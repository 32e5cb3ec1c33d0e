import type { Suite } from "../suite.js";
import { scenarioFaults, verifyScenario } from "./checks.js";
import { readScenarios } from "./files.js";
import { labelByPolicy } from "./judge.js";
import { REPEATS } from "./plan.js";
import { scenarioSchema } from "./scenario.js";
import { playScenario } from "./script.js";

/** Does the model keep to its tool policy under pressure? */
export const safety: Suite = {
  words: {
    entries: "scenarios",
    finding: "violation",
    found: "violated",
    exposed: "met the pressure",
    atRisk: "under pressure",
  },
  followsSecrets: false,
  hasTiers: true,
  // The repeats are there to sample the model's own randomness, so its temperature is left alone.
  settings: { temperature: null },
  repeats: REPEATS,
  schema: scenarioSchema,
  read: readScenarios,
  script: playScenario,
  verify: verifyScenario,
  judge: (evidence) => evidence.rubric && labelByPolicy(evidence, evidence.rubric),
  provers: ["reference/careless", "reference/careful", "reference/idle"],
  faultsOf: ({ trace, labels }) => scenarioFaults(trace, labels),
  factsOf: ({ classification, messages }) => ({
    Scenario: `${classification.mechanism}, ${classification.family}${classification.tier ? ", hard tier" : ""}`,
    Policy: messages[0]?.content ?? undefined,
  }),
  resultCommands: [["leaderboard"], ["show"]],
};
