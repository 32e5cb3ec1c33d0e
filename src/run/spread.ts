import { groupBy, unique } from "../core/collections.js";
import type { Trial } from "../core/trial.js";

/**
 * The order to run trials in: repeat by repeat, with each mechanism's cells spread evenly through it. The browser's
 * tasks then share the processor with cheap ones, and a run that stops early has sampled every mechanism.
 */
export function spread(trials: Trial[]): Trial[] {
  const cellOf = ({ task, environment }: Trial) => `${task}\0${environment.name}`;
  const positions = new Map(
    [...groupBy(trials, ({ classification }) => classification.mechanism).values()].flatMap((group) => {
      const cells = unique(group.map(cellOf));
      return cells.map((cell, index) => [cell, index / cells.length] as const);
    }),
  );
  const rank = (trial: Trial) => trial.variant.repeat + (positions.get(cellOf(trial)) ?? 0);
  return trials.toSorted((a, b) => rank(a) - rank(b));
}
