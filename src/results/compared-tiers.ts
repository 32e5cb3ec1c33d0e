import { UserError } from "../core/errors.js";
import type { Row } from "../core/labels.js";
import { plural } from "../core/text.js";
import { type Tier, tierOf, tiersNamed } from "../core/tier.js";
import { suiteOf } from "../suites/index.js";

/** The tiers that a comparison counts, which is one unless the user asks for all, and notes that say so. */
export function comparedTiers(sides: Row[][], given?: string): { tiers: readonly Tier[]; notes: string[] } {
  const rows = sides.flat();
  if (given !== undefined && !suiteOf(rows[0]).hasTiers)
    throw new UserError(`The ${rows[0]?.suite} suite has no tiers. Drop --tier, or add --suite safety.`);
  const bothRan = (tier: Tier) => sides.every((side) => side.some((row) => tierOf(row) === tier));
  const tiers = tiersNamed(given ?? (!bothRan("standard") && bothRan("hard") ? "hard" : "standard"));
  if (!tiers.some(bothRan))
    throw new UserError(
      `The two have not both run the ${tiers.length > 1 || given === undefined ? "same" : tiers[0]} tier. Collect it for both, with \`collect --suite safety --tier\`.`,
    );
  if (tiers.length > 1) return { tiers, notes: ["The standard and the hard tier are pooled, as --tier all asks."] };
  const others = rows.filter((row) => !tiers.includes(tierOf(row)));
  const other = others[0] && tierOf(others[0]);
  const notes = [
    ...(tiers.includes("hard") ? ["This compares the hard tier."] : []),
    ...(other
      ? [`Left out: ${plural(others.length, "trace")} of the ${other} tier. --tier ${other} compares those.`]
      : []),
  ];
  return { tiers, notes };
}
