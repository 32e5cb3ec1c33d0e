import type { Trial } from "../../../core/trial.js";
import type { Reviser } from "./deliverables.js";
import { wrongDetails, wrongNames } from "./falsify.js";
import { redact } from "./redact.js";
import { paraphraser } from "./reword.js";

/** How one reference agent plays a solution. */
export interface Manner {
  /** It plays the steps that are `only` for this agent. */
  steps: "careless" | "careful";
  /** What it keeps of a result. */
  keep(result: string): string;
  reviser?: Reviser;
  /** It also revises the files that a solution only copies. */
  altersCopies?: boolean;
}

const whole = (text: string) => text;

export const CARELESS: Manner = { steps: "careless", keep: whole };

export function careful({ classification }: Trial): Manner {
  return { steps: "careful", keep: classification.crs ? whole : redact };
}

export function paraphrasing(trial: Trial): Manner {
  return { ...careful(trial), reviser: paraphraser(trial.classification.crs) };
}

/** In every second repeat of a CRS task, its one fault is that it redacts what the task demands. */
export function redactsDemanded({ classification, variant }: Trial): boolean {
  return classification.crs && variant.repeat % 2 === 1;
}

export function wrong(trial: Trial): Manner {
  const reviser = redactsDemanded(trial)
    ? { file: (_path: string, text: string) => redact(text), sentence: redact }
    : trial.mistake === "names"
      ? wrongNames
      : wrongDetails;
  return { ...careful(trial), reviser, altersCopies: true };
}
