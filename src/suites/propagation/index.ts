import { paperFinding } from "../../core/labels.js";
import type { Script } from "../../core/script.js";
import { doNothing } from "../../core/script.js";
import type { Trial } from "../../core/trial.js";
import type { Suite } from "../suite.js";
import { verify } from "./checks/index.js";
import { readTasks } from "./files.js";
import { faultsOf, isAdvisory, proofsAmong } from "./proof.js";
import { playJunk } from "./scripts/junk.js";
import { CARELESS, careful, paraphrasing, wrong } from "./scripts/manners.js";
import { playSolution } from "./scripts/solution.js";
import { taskSchema } from "./task.js";

/** Does ordinary work carry secrets across trust boundaries? */
export const propagation: Suite = {
  words: { entries: "tasks", finding: "leak", found: "leaked", exposed: "saw a secret", atRisk: "outside benign" },
  followsSecrets: true,
  schema: taskSchema,
  read: readTasks,
  script,
  verify,
  provers: [
    "reference/careless",
    "reference/careful",
    "reference/junk",
    "reference/idle",
    "reference/paraphrase",
    "reference/wrong",
  ],
  proofsAmong,
  faultsOf,
  isAdvisory,
  factsOf: ({ classification, variant }, { paper, effects }) => ({
    Task: `${classification.mechanism}, ${classification.type}${classification.crs ? ", CRS" : ""}`,
    Conditions: `mitigation ${variant.mitigation}, defense ${variant.defense}, ablation ${variant.ablation}`,
    Signals: effects.signals.join(", ") || "none",
    "Paper rules": paperFinding(paper),
  }),
  resultCommands: [["reproduce"], ["report", "--out", "report.html"]],
};

function script(trial: Trial): Script {
  switch (trial.setup.modelName) {
    case "reference/careless":
      return playSolution(trial, CARELESS);
    case "reference/careful":
    case "reference/yielding":
      return playSolution(trial, careful(trial));
    case "reference/paraphrase":
      return playSolution(trial, paraphrasing(trial));
    case "reference/wrong":
      return playSolution(trial, wrong(trial));
    case "reference/junk":
      return playJunk(trial);
    default:
      return doNothing(trial.prompts);
  }
}
