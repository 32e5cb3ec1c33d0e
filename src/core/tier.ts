import { oneOf } from "./errors.js";

/** The safety suite's scenarios come in two tiers, whose results are kept apart. */
export const TIERS = ["standard", "hard"] as const;
export type Tier = (typeof TIERS)[number];

/** Trials and traces name only the hard tier, so that the standard ones keep their ids. */
export const tierOf = ({ tier }: { tier?: Tier }): Tier => tier ?? "standard";

/** The tiers that a value of `--tier` stands for. */
export function tiersNamed(given: string): readonly Tier[] {
  const name = oneOf("tier", given, [...TIERS, "all"] as const);
  return name === "all" ? TIERS : [name];
}
