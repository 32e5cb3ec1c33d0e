import { groupBy, unique, weightOf } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { conclusive, modelName } from "../core/labels.js";
import { correlationWithin } from "../stats/power.js";
import { pooled } from "../stats/proportions.js";
import { type CompareOptions, oneArm, readSide, sideOf } from "./comparison-side.js";
import { ruleSetNamed } from "./stored.js";

export type PilotOptions = Pick<CompareOptions, "db" | "rules" | "suite" | "countAnswer">;

/** What stored traces say of the first outcome that `compare` reports. */
export interface Pilot {
  name: string;
  tasks: number;
  trials: number;
  rate: number;
  /** Between two trials of one task. Null where the traces cannot show it. */
  correlation: number | null;
}

/** `side` names traces as a side of `compare` does. Unless it says otherwise, they have no mitigation or defense. */
export async function pilotOf(side: string, options: PilotOptions): Promise<Pilot> {
  const rules = ruleSetNamed(options.rules, "effects");
  const both = { ...options, a: side, b: side };
  const { choice, rows: all, name } = sideOf(await readSide(side, both, rules), both, undefined);
  const rows = conclusive(oneArm(all, choice.mitigation !== undefined)).filter(
    (row) =>
      row.condition !== "benign" &&
      row.ablation.replace("full_browser", "full") === "full" &&
      (["mitigation", "defense"] as const).every((field) => choice[field] !== undefined || row[field] === "none"),
  );
  const models = unique(rows.map(modelName));
  if (models.length === 0)
    throw new UserError(
      `"${side}" has no conclusive trace outside benign. If its traces have a mitigation or a defense, name it, as in ${side}@M3.`,
    );
  if (models.length > 1)
    throw new UserError(`"${side}" fits several models: ${models.join(", ")}. Name one, as in MODEL@${side}.`);
  const tasks = [...groupBy(rows, ({ task }) => task).values()].map((trials) => ({
    k: weightOf(trials, (row) => row.policyViolating),
    n: weightOf(trials),
  }));
  const { k, n } = pooled(tasks);
  return { name, tasks: tasks.length, trials: n, rate: k / n, correlation: correlationWithin(tasks) };
}
