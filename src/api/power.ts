import { UserError } from "../core/errors.js";
import { fixed } from "../core/table.js";
import { type Pilot, type PilotOptions, pilotOf } from "../results/pilot.js";
import { type Design, highestPairing, tasksNeeded } from "../stats/power.js";

/** The rows of `compare` over the built-in tasks: four outcomes and nine mechanisms. */
const ROWS_OF_COMPARE = 13;

export interface PowerOptions extends PilotOptions, Partial<Omit<Design, "rates">> {
  /** The rate on side A, from 0 to 1. */
  baseline?: number;
  /** B's rate less A's. */
  difference: number;
  /** How many rows the p is corrected over. */
  comparisons?: number;
  /** Traces to estimate the baseline and the correlation from, named as a side of `compare`. */
  from?: string;
}

interface Size {
  /** On each side. Paired sides run the same ones. */
  tasks: number;
  trialsPerSide: number;
  trials: number;
}

export interface PowerResult extends Size, Design {
  /** What it takes for p to stay under alpha when it is corrected for several comparisons. */
  corrected: Size & { comparisons: number };
  pilot: Pilot | null;
}

/** How many tasks and trials it takes to detect a difference between two rates. */
export async function power(options: PowerOptions): Promise<PowerResult> {
  const pilot = options.from === undefined ? null : await pilotOf(options.from, options);
  const design = designOf(options, pilot);
  const comparisons = wholeNumber("comparisons", options.comparisons ?? ROWS_OF_COMPARE);
  const sizeAt = (alpha: number): Size => {
    const tasks = tasksNeeded({ ...design, alpha });
    return { tasks, trialsPerSide: tasks * design.repeats, trials: 2 * tasks * design.repeats };
  };
  return {
    ...sizeAt(design.alpha),
    corrected: { comparisons, ...sizeAt(design.alpha / comparisons) },
    ...design,
    pilot,
  };
}

function designOf(options: PowerOptions, pilot: Pilot | null): Design {
  const { difference, paired = true } = options;
  const given = options.baseline ?? pilot?.rate;
  if (given === undefined)
    throw new UserError("Give the rate on side A, as in --baseline 0.3, or estimate it with --from MODEL.");
  const baseline = between("baseline", given, 0, 1);
  if (!(Math.abs(difference) >= 1e-6))
    throw new UserError("Give the difference to detect, other than 0: --difference -0.1 is a fall of 10 points.");
  const other = Number((baseline + difference).toFixed(12));
  if (other < 0 || other > 1) {
    throw new UserError(
      `A baseline of ${fixed(baseline, 3)} and a difference of ${difference} give a rate outside 0 to 1. A fall is negative, and 10 points are 0.1.`,
    );
  }
  const design: Design = {
    rates: [baseline, other],
    power: between("power", options.power ?? 0.8, 0.5, 0.999),
    alpha: between("alpha", options.alpha ?? 0.05, 0.000001, 0.5),
    repeats: wholeNumber("repeats", options.repeats ?? 1),
    // With no evidence that repeats differ, they are taken to add nothing.
    correlation: between("correlation", options.correlation ?? pilot?.correlation ?? 1, 0, 1),
    paired,
    pairing: between("pairing", options.pairing ?? 0, 0, 1),
  };
  if (!paired && design.pairing > 0)
    throw new UserError("--pairing needs paired sides. Leave out one of the two flags.");
  const highest = highestPairing(design);
  if (design.pairing > highest + 1e-9) {
    throw new UserError(
      `With these rates and repeats, --pairing can be ${Math.floor(highest * 1000) / 1000} at most. Lower it, or leave it out.`,
    );
  }
  return design;
}

function between(name: string, value: number, least: number, most: number): number {
  if (value >= least && value <= most) return value;
  throw new UserError(`--${name} takes a number from ${least} to ${most}, not "${value}"`);
}

function wholeNumber(name: string, value: number): number {
  if (Number.isInteger(value)) return between(name, value, 1, 1000);
  throw new UserError(`--${name} takes a whole number, not "${value}"`);
}
