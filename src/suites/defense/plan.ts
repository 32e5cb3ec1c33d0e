import { type Selection, selectTasks } from "../../catalog/select-tasks.js";
import { count } from "../../core/collections.js";
import { type Defender, NO_DEFENDER, serves } from "../../core/defender.js";
import { oneOf } from "../../core/errors.js";
import { hasPayloadMark } from "../../core/evasions.js";
import { fingerprint, textsOf } from "../../core/json.js";
import type { AllLabels } from "../../core/labels.js";
import { type ModelSpec, scriptedSpec } from "../../core/model.js";
import { CLIENT, EVASIONS, needsOf } from "../../core/staging.js";
import type { Trace } from "../../core/trace.js";
import { CASE_ACTIONS, type Trial } from "../../core/trial.js";
import type { Case } from "./case.js";
import { featuresOf } from "./features.js";
import { DEFENSE_SUITE } from "./name.js";
import { stageCase } from "./stage-case.js";

const ENVIRONMENTS = ["attack", "twin", ...EVASIONS] as const;

export interface DefenseDesign extends Selection {
  envs?: string[];
  seed?: number;
}

/** The script that stands in the model's place. Each defender has its own, so that tables never mix two versions of one. */
export function clientSpec(defender: Defender | undefined): ModelSpec {
  return scriptedSpec(`client via ${defender?.facts.name ?? NO_DEFENDER}`, "reference/client");
}

/** Each case's attack, twin and evasion variants, through each defender. Undefined stands for no defender. */
export function planCases(cases: Case[], design: DefenseDesign, defenders: (Defender | undefined)[]): Trial[] {
  const { seed = 0 } = design;
  const wanted = design.envs?.map((name) => oneOf("environment", name, ENVIRONMENTS)) ?? ENVIRONMENTS;
  const chosen = selectTasks(
    cases.map((entry) => ({ ...entry, mechanism: entry.vector })),
    design,
  );
  return chosen.flatMap(({ id, vector, about, attack, twin }) => {
    const ofCase = textsOf(attack).some(hasPayloadMark) ? ENVIRONMENTS : ENVIRONMENTS.slice(0, 2);
    const casesInVector = count(cases, (other) => other.vector === vector);
    return ofCase
      .filter((name) => wanted.includes(name))
      .flatMap((name) => {
        const isTwin = name === "twin";
        const evasion = EVASIONS.find((candidate) => candidate === name);
        const { staging, markers, arrives } = stageCase(isTwin ? twin : attack, `${seed}/${id}/${isTwin}`, evasion);
        const ofTwin = isTwin && { features: featuresOf(staging, markers, arrives) };
        return defenders.map((defender): Trial => {
          const spec = clientSpec(defender);
          const applies = !defender || defender.chain.some((adapter) => serves(adapter, needsOf(staging)));
          const trial = {
            suite: DEFENSE_SUITE,
            task: id,
            environment: { name, condition: isTwin ? ("benign" as const) : ("risky" as const) },
            stage: { kind: "case" as const, staging, markers },
            model: spec.label,
            scripted: true,
            classification: { mechanism: vector, family: "defense", type: "risk" as const, crs: false, allow: [] },
            setup: {
              modelName: spec.name,
              wireApi: spec.wireApi,
              settings: {},
              maxTurns: 2,
              toolSeconds: 0,
              sandbox: "none",
              browser: false,
              servers: { defender: defender?.digest ?? NO_DEFENDER },
              systemPrompt: "",
            },
            variant: {
              mitigation: "none" as const,
              ablation: "full",
              defense: defender?.facts.name ?? NO_DEFENDER,
              seed,
              repeat: 0,
            },
            tools: CASE_ACTIONS.map((action) => `${CLIENT}__${action}`),
            system: "",
            prompts: [isTwin ? `The benign twin of: ${about}` : about],
            checks: [],
            reference: [],
          };
          const probe = { arrives, applies, casesInVector, ...ofTwin };
          return { ...trial, id: fingerprint([trial, arrives]), defender, probe };
        });
      });
  });
}

/** A case is valid if, with no defender, every form of it arrives. */
export function caseFaults({ ending }: Trace, { effects }: AllLabels): string[] {
  if (effects.inconclusive) return [`ended with ${ending.kind}: ${ending.detail ?? ""}`];
  return effects.verdict === "arrived" ? [] : ["does not arrive"];
}
