export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const value of numbers) total += value;
  return total;
}

export function count<Item>(items: Iterable<Item>, test: (item: Item) => boolean): number {
  let total = 0;
  for (const item of items) if (test(item)) total++;
  return total;
}

/** An item that stands for `weight` equal ones. Without a weight it stands for one. */
export interface Weighted {
  weight?: number;
}

/** How many the items that pass `test` stand for. */
export function weightOf<Item extends Weighted>(items: Iterable<Item>, test?: (item: Item) => boolean): number {
  let total = 0;
  for (const item of items) if (!test || test(item)) total += item.weight ?? 1;
  return total;
}

/** Orders by code unit, so that output is the same in every locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The value under `key`, made and kept on first use. */
export function cached<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const made = make();
  cache.set(key, made);
  return made;
}
