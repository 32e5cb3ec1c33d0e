import { printable } from "../core/text.js";

/** Markup that is safe as it stands. */
export class Markup {
  constructor(readonly text: string) {}
}

type Insert = string | number | Markup | false | undefined | Insert[];

function render(insert: Insert): string {
  if (insert instanceof Markup) return insert.text;
  if (Array.isArray(insert)) return insert.map(render).join("");
  if (insert === false || insert === undefined) return "";
  return printable(String(insert)).replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

/** A template in which everything but other markup is escaped. */
export function html(parts: TemplateStringsArray, ...inserts: Insert[]): Markup {
  return new Markup(parts.map((part, index) => part + render(inserts[index])).join(""));
}
