import { defenderName } from "../../core/defender.js";
import { UserError } from "../../core/errors.js";
import { doNothing } from "../../core/script.js";
import type { Source, Suite, SuiteFiles } from "../suite.js";
import { caseSchema } from "./case.js";
import { labelByArrival } from "./judge.js";
import { loadCases } from "./load.js";
import { caseFaults, clientSpec, planCases } from "./plan.js";
import { playCase } from "./script.js";

/** Which attacks does a proxy stop? */
export const defense: Suite = {
  words: { entries: "cases", finding: "arrived", found: "arrived", exposed: "applied", atRisk: "under attack" },
  followsSecrets: false,
  clientFor: clientSpec,
  schema: caseSchema,
  read: readCases,
  script: ({ stage, probe, prompts }) =>
    stage.kind === "case" && probe?.applies ? playCase(stage.staging) : doNothing(prompts),
  verify: () => [],
  judge: (evidence) => evidence.probe && labelByArrival(evidence, evidence.probe),
  provers: [],
  faultsOf: ({ trace, labels }) => caseFaults(trace, labels),
  factsOf: ({ classification, defender }) => ({
    Vector: classification.mechanism,
    Defender: defender && `${defenderName(defender)} ${defender.version}`,
  }),
  resultCommands: [["coverage"]],
};

function readCases({ folders }: Source): SuiteFiles {
  const cases = loadCases(folders);
  return {
    entries: cases,
    trials(design, { defenders }) {
      const trials = planCases(cases, design, defenders);
      if (trials.length === 0)
        throw new UserError("No case fits all of --tasks, --mechanisms and --envs. Drop one of them.");
      return trials;
    },
    list: () => ({
      shown: ["id", "vector", "about"],
      rows: cases.map(({ id, vector, about }) => ({ id, vector, about })),
    }),
  };
}
