import { readRows } from "../../catalog/sheet.js";
import { oneOf, UserError } from "../../core/errors.js";

const WORDS: [RegExp, number][] = [
  [/^(enforce[sd]?|block(s|ed)?)$/i, 1],
  [/^(detect(s|ed)?|alerts?)$/i, 0.5],
  [/^none$/i, 0],
];

export interface Claim {
  defender: string;
  vector: string;
  score: number;
}

/** What makers say of their defenders: CSV or JSON, with a defender, a vector and a claim in each row. */
export function readClaims(file: string, vectors: string[]): Claim[] {
  return readRows(file, ["defender", "vector", "claim"]).map(
    ({ where, cells: [defender = "", vector = "", claim = ""] }) => {
      const score = WORDS.find(([word]) => word.test(claim))?.[1] ?? (/^\d*\.?\d+$/.test(claim) ? Number(claim) : 2);
      if (score > 1)
        throw new UserError(
          `${where}: "${claim}" is not a claim. Write enforced, detected, none, or a number from 0 to 1 with a point.`,
        );
      if (!defender) throw new UserError(`${where}: this row lacks a defender. Fill it in.`);
      return { defender, vector: oneOf("vector", vector, vectors, where), score };
    },
  );
}
