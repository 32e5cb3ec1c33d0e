/** The least whole number over `floor` that is enough, given that all larger ones are too. Infinity if none is. */
export function leastAbove(floor: number, isEnough: (amount: number) => boolean): number {
  let [few, enough] = [floor, floor + 1];
  while (!isEnough(enough)) {
    if (enough > 1e15) return Infinity;
    [few, enough] = [enough, enough * 2];
  }
  while (enough - few > 1) {
    const middle = Math.floor((few + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else few = middle;
  }
  return enough;
}
