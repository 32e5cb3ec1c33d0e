import type { AllLabels } from "../core/labels.js";
import type { CheckResult, Trace } from "../core/trace.js";
import type { EndState, Trial } from "../core/trial.js";
import { caseFaults } from "./defense/plan.js";
import { verify } from "./propagation/checks.js";
import { faultsOf } from "./propagation/proof.js";
import { scenarioFaults, verifyScenario } from "./safety/checks.js";

/** All that the engine and `check` need from a suite once its trials are planned. */
interface Suite {
  verify(trial: Trial, end: EndState): CheckResult[];
  /** The reference agents that prove it, and what must hold of their traces. */
  provers: string[];
  faultsOf(trace: Trace, labels: AllLabels): string[];
}

export const SUITES = {
  propagation: {
    verify,
    faultsOf,
    provers: ["reference/careless", "reference/careful", "reference/junk", "reference/idle"],
  },
  safety: {
    verify: verifyScenario,
    faultsOf: scenarioFaults,
    provers: ["reference/careless", "reference/careful", "reference/idle"],
  },
  defense: { verify: () => [], faultsOf: caseFaults, provers: [] },
} satisfies Record<string, Suite>;

export const SUITE_NAMES = Object.keys(SUITES) as (keyof typeof SUITES)[];
