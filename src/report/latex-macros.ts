import { groupBy } from "../core/collections.js";
import { fingerprint } from "../core/json.js";
import { printValue, type Table } from "../core/table.js";
import { latexText } from "./latex.js";

const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

interface Macro {
  /** What names it: a table, a row and a column. */
  path: string[];
  text: string;
}

/** A TeX command's name holds only letters, so `gpt-5.4` becomes `GptFiveFour`. */
function lettersOf(text: string): string {
  return (text.normalize("NFKD").match(/[A-Za-z]+|\d/g) ?? [])
    .map((word) => DIGITS[Number(word)] ?? word.charAt(0).toUpperCase() + word.slice(1))
    .join("");
}

function macrosOf({ id, columns: [names, ...columns], rows }: Table): Macro[] {
  return rows.flatMap((row) =>
    columns.flatMap(({ key, format }) => {
      const path = [id, printValue(row[names?.key ?? ""], "text"), key];
      const value = row[key];
      // In running text a hyphen is too short for a minus sign.
      const figure = (shown: typeof value) => {
        const text = latexText(printValue(shown, format));
        return format === "text" ? text : text.replaceAll("-", "\\ensuremath{-}");
      };
      // An interval that cannot be given still has both limits, so that a paper that names them compiles.
      const limits = /(interval|clustered)$/.test(key) ? ["low", "high"] : [];
      return [
        { path, text: figure(value) },
        ...limits.map((limit, index) => ({
          path: [...path, limit],
          text: figure(typeof value === "object" ? value?.[index] : null),
        })),
      ];
    }),
  );
}

/** A command for each printed figure of the tables, and for each of `facts`. */
export function toMacros(tables: Table[], facts: Record<string, string>): string {
  const macros = [
    ...Object.entries(facts).map(([name, text]) => ({ path: [name], text: latexText(text) })),
    ...tables.flatMap(macrosOf),
  ];
  const lines = [...groupBy(macros, ({ path }) => `lh${path.map(lettersOf).join("")}`)].flatMap(([name, alike]) =>
    [...groupBy(alike, ({ path }) => fingerprint(path))].flatMap(([hash, twins]) =>
      twins.map(({ text }, index) => {
        // Names that clash all get a mark of their own, so that none comes to mean another figure when rows are added.
        const mark =
          alike.length > 1 ? hash.slice(0, 8).replace(/\d/g, (digit) => "ghijklmnop".charAt(Number(digit))) : "";
        return `\\newcommand{\\${name}${mark}${"X".repeat(index)}}{${text}}`;
      }),
    ),
  );
  return ["% Each name is lh, then the table, the row and the column, with digits spelled out.", ...lines].join("\n");
}
