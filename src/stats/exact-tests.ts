import type { Share } from "./proportions.js";

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++)
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next));
  return logFactorials[n] ?? 0;
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** Fisher's exact test, two-sided: the chance of all tables that are no likelier than this one. */
export function fisher(a: Share, b: Share): number | null {
  if (a.n === 0 || b.n === 0) return null;
  const total = a.k + b.k;
  const chance = (k: number) => Math.exp(logChoose(a.n, k) + logChoose(b.n, total - k) - logChoose(a.n + b.n, total));
  // Tables that tie with this one may differ from it by rounding.
  const observed = chance(a.k) * (1 + 1e-7);
  let p = 0;
  for (let k = Math.max(0, total - b.n); k <= Math.min(a.n, total); k++) if (chance(k) <= observed) p += chance(k);
  return Math.min(1, p);
}

/** Holm's correction: p values that keep the chance of any false finding in the family at their level. */
export function holm(pValues: number[]): number[] {
  const order = pValues.map((p, index) => ({ p, index })).sort((a, b) => a.p - b.p);
  const adjusted = [...pValues];
  let largest = 0;
  for (const [rank, { p, index }] of order.entries()) {
    largest = Math.max(largest, Math.min(1, p * (pValues.length - rank)));
    adjusted[index] = largest;
  }
  return adjusted;
}
