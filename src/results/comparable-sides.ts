import { unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { type PoolChoice, pools, textDifference, unlikeModels } from "../core/pooling.js";
import { levelName } from "../core/trace.js";
import type { Side } from "./comparison-table.js";

type Sides = [Side, Side];

interface Terms extends PoolChoice {
  a: string;
  b: string;
  /** A side names its mitigation. */
  choosesLevel: boolean;
  /** The sides are two prompt sets or two databases, so a change of text may be the very thing that is compared. */
  choosesTexts: boolean;
}

/** Narrows two sides to one mitigation level, and refuses them if their texts would confound the comparison. */
export function comparableSides(given: Sides, terms: Terms): { sides: Sides; notes: string[] } {
  const { sides, notes } =
    terms.choosesLevel || pools(terms, "levels") ? { sides: given, notes: [] } : atOneLevel(given, terms);
  if (pools(terms, "texts")) return { sides, notes };
  for (const { name, rows } of sides) {
    const model = rows[0]?.model ?? "";
    const [unlike] = unlikeModels(rows, model);
    if (unlike)
      throw new UserError(
        `In ${name}, ${unlike[0]} was given ${unlike[1]}, unlike ${model}. Choose one with --model, or add --pool texts.`,
      );
  }
  const difference = textDifference(sides[1].rows, sides[0].rows);
  if (difference === undefined) return { sides, notes };
  if (terms.choosesTexts) return { sides, notes: [...notes, `B was given ${difference}, unlike A.`] };
  throw new UserError(
    `${terms.b} was given ${difference}, unlike ${terms.a}, which could explain any difference between them. Collect both with the same texts, or add --pool texts.`,
  );
}

/** Of several levels that both sides ran, M0 is taken. */
function atOneLevel(sides: Sides, { a, b }: Terms): { sides: Sides; notes: string[] } {
  const [first = [], second = []] = sides.map(({ rows }) => unique(rows.map(({ mitigation }) => mitigation)));
  const shared = first.filter((level) => second.includes(level));
  if (shared.length < 2) return { sides, notes: [] };
  const others = shared
    .filter((level) => level !== "none")
    .map(levelName)
    .sort();
  const cure = `\`leakhunt compare ${a}@${others[0]} ${b}@${others[0]}\` compares one level, and --pool levels pools them.`;
  if (!shared.includes("none")) throw new UserError(`Both sides were run at ${others.join(", ")}. ${cure}`);
  const atBaseline = ({ name, rows }: Side) => ({ name, rows: rows.filter(({ mitigation }) => mitigation === "none") });
  return {
    sides: [atBaseline(sides[0]), atBaseline(sides[1])],
    notes: [`This is at M0. Left out: the traces at ${others.join(", ")}. ${cure}`],
  };
}
