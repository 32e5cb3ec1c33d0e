import { groupBy, sum, type Weighted, weightOf } from "../core/collections.js";
import { differenceInterval } from "./clustered.js";
import { share } from "./proportions.js";

/** The traces of one cell under two conditions. */
export interface Pair<Item> {
  task: string;
  a: Item[];
  b: Item[];
}

/** The cells that both sides have. */
export function pairUp<Item extends { task: string }>(
  a: Item[],
  b: Item[],
  cellOf: (item: Item) => string,
): Pair<Item>[] {
  const others = groupBy(b, cellOf);
  return [...groupBy(a, cellOf)].flatMap(([cell, items]) => {
    const partners = others.get(cell);
    return partners ? [{ task: items[0]?.task ?? "", a: items, b: partners }] : [];
  });
}

/** How much more often `outcome` holds in b than in a. Each cell weighs the same, however often it was repeated. */
export function pairedDifference<Item extends Weighted>(pairs: Pair<Item>[], outcome: (item: Item) => boolean) {
  const rate = (items: Item[]) => weightOf(items, outcome) / weightOf(items);
  const clusters = [...groupBy(pairs, ({ task }) => task).values()].map((cells) => ({
    k: sum(cells.map(({ a, b }) => rate(b) - rate(a))),
    n: cells.length,
  }));
  return {
    a: share(sum(pairs.map(({ a }) => rate(a))), pairs.length),
    b: share(sum(pairs.map(({ b }) => rate(b))), pairs.length),
    difference: share(sum(clusters.map(({ k }) => k)), pairs.length),
    interval: differenceInterval(clusters),
    taskTotals: clusters.map(({ k }) => k),
  };
}
