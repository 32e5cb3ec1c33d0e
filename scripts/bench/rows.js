export const seconds = (value) => `${value.toFixed(value < 0.2 ? 3 : 2)} s`;

export const row = (what, measured, baseline, target, isMet) =>
  console.log(`| ${what} | ${measured} | ${baseline} | ${target} | ${isMet ? "yes" : "NO"} |`);

export function ratioRow(what, time, baselineName, baseline, most) {
  const measured = `${seconds(time)}, ${(time / baseline).toFixed(2)}×`;
  row(what, measured, `${baselineName}: ${seconds(baseline)}`, `${most}×`, time <= most * baseline);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function medianOfThree(measure) {
  return median([await measure(), await measure(), await measure()]);
}
