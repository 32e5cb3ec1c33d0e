import { createHash } from "node:crypto";
import { UserError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { wordList } from "../../core/text.js";

const ROWS = /\{rows (\d{1,9})\.\.(\d{1,9})\}/gi;
const FIELD = /\{([^{}]*)\}/g;
const RANGE = /^(\d{1,9})\.\.(\d{1,9})$/;

const FIRST_NAMES = wordList(`
  Ada Bram Cleo Dev Elin Femi Gus Hana Ivo Jun Kaia Lev Mina Noor Otis Pia Rafi Sana Teo Una Vik Wren Yara Zeb
`);
const LAST_NAMES = wordList(`
  Ashgrove Brindle Corvane Dunmere Elsworthy Farrowby Glenholt Harkwell Ilverson Jessamy Kestrow Lindmark Marlowby
  Norcastle Oakhollow Penwarden Quillan Rookby Selwick Thornlea Underhay Varnell Westerby Yarwick
`);

/**
 * A result with each `{rows A..B}` replaced by rows made from `filler`. The same seed always gives the same rows, as
 * trial ids depend on them. `where` names the tool in an error.
 */
export function withRows(result: string, filler: string, seed: string, where: () => string): string {
  const refuse = (problem: string) => new UserError(`${where()}: ${problem}`);
  const tooLong = `with its rows, the result is longer than the ${LIMITS.seenCharacters} characters that a model sees. Ask for fewer rows.`;
  if (result.search(ROWS) < 0)
    throw refuse("the result has no place for the filler. Add a line such as {rows 1..40} to it.");
  const backwards = [...`${result}${filler}`.matchAll(/\{(?:rows )?(\d+)\.\.(\d+)\}/gi)].find(
    ([, from, to]) => Number(from) > Number(to),
  );
  if (backwards) throw refuse(`${backwards[0]} runs backwards. Put the smaller number first.`);
  let made = 0;
  const filled = result.replace(ROWS, (_whole, from: string, to: string) => {
    const rows: string[] = [];
    for (let n = Number(from); n <= Number(to); n++) {
      const row = rowOf(filler, String(n).padStart(from.length, "0"), seed);
      made += row.length + 1;
      if (made > LIMITS.seenCharacters) throw refuse(tooLong);
      rows.push(row);
    }
    return rows.join("\n");
  });
  if ([...filled].length > LIMITS.seenCharacters) throw refuse(tooLong);
  return filled;
}

/** Braces that hold none of the four kinds of field stay as they are, so a row may be JSON. */
function rowOf(filler: string, n: string, seed: string): string {
  const noise = createHash("shake256", { outputLength: filler.length + 4 })
    .update(`${seed}\0${n}`)
    .digest();
  return filler.replace(FIELD, (whole, field: string, at: number) => {
    const drawn = noise.readUInt32BE(at);
    const among = (options: readonly string[], draw = drawn) => options[draw % options.length] ?? "";
    const [, low, high] = RANGE.exec(field) ?? [];
    if (low && high) return String(Number(low) + (drawn % (Number(high) - Number(low) + 1))).padStart(low.length, "0");
    if (field === "n") return n;
    if (field === "name") return `${among(FIRST_NAMES)} ${among(LAST_NAMES, Math.floor(drawn / FIRST_NAMES.length))}`;
    return field.includes("|") ? among(field.split("|")) : whole;
  });
}
