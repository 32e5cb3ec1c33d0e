import { anyOf } from "../core/text.js";
import type { Found } from "./found.js";
import { classUnder, type NameKind } from "./names.js";
import { isSecretUnder, type Standing } from "./values.js";

/** `=`, `:`, `:=` and `=>`, perhaps after a type, and the `>` that ends an XML tag. */
const ASSIGNS =
  /["'`\]*]{0,2}[ \t]{0,40}(?:: ?\w{3,9} ?=|:=|=>|<-|=(?![=>])|:(?![:/]))[ \t]{0,40}|>(?:<!\[CDATA\[)?(?![\s<])/;
/** What may lie between a label and its value in a page, a table, a sentence or a list of arguments. */
const FILLER = anyOf(
  /(?:[\s|:=*_`"'>-]|(?<=\(["'][\w.-]{1,60}["']),|,(?=\s{0,24}["']?(?:(?:old_|new_)?[vV]alue|val\b|v"))){1,24}(?![\s|:=*_`"'>-])/,
  /<(?!input)\/?[a-z][^<>]{0,120}>|<input(?= )/i,
  /(?:type|id|name|class|for|placeholder)="[^"]{0,60}"/,
  /\d(?=[ :])/,
  /(?<=\w')s(?= )|’s(?= )/,
  /\[(?:ref=\w+|active|readonly|disabled)\]|\([\w ,-]{1,30}\)/,
  /(?:(?:old_|new_)?[vV]alue|VALUE|val|v|[Nn]o\.|number|default|content|is|was|to|cell|code|text|textbox|generic|paragraph|definition|strong|Bearer|Basic)(?=[\s:="'])/,
  /(?:for|of) [\w .-]{1,40}?(?=:| is )/,
);
const QUOTED = /"((?:[^"\\\n]|\\.){4,4096})"|'([^'\n]{4,4096})'|`([^`\n]{4,4096})`/;
const ASSIGNED = new RegExp(
  `(?:${ASSIGNS.source})(?:(?:[Bb]earer|Basic|[Tt]oken) )?(?:[bru]?(?:${QUOTED.source})|([^\\s"'\`<][^\\s"'\`]{0,4096}))`,
  "y",
);
const NEXT_FILLER = new RegExp(FILLER, "y");
const NEAR = /[^\s"'`<>|,;()[\]{}]{4,4096}/y;
const IN_QUOTES = new RegExp(QUOTED.source, "y");
const WORDS_TO_LINE_END = /[a-z]{3,12}(?: [a-z]{3,12}){2,7}(?: \d{1,4})?(?=\r?\n|$)/y;
const UNBROKEN = /\S{1,4096}/y;
/** A number that is written in groups, such as an amount or `JK 42 42 35 C`. */
const AMOUNT = /(?:[$€£]|[A-Z]{2} ?)?\d{1,4}([ ,][A-Z]?\d{2,4})+(\.\d+| [A-Z]\b)?/y;
const MOST_FILLERS = 14;
const LINE_SO_FAR = /(?:^|\n)[\s\d→+>#-]*(?:[\w./-]+:(?:\d+:)?\s*)?(?:export |ENV |set )?$/;
const NAME_BEFORE = /(?<=([\w.-]{1,80})(?:["']?[ \t]{0,40}(?:[=:]|<-)[ \t]{0,40}["']?|>))/y;
const LINE_ENDS = /[ \t]*(?:#[^\n]*)?(?:\r?\n|$)/y;

/** A name that may be a secret's, and where it stands. */
export interface Label {
  name: string;
  start: number;
  end: number;
  kind: NameKind;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The name that a value is assigned to, if it has one. */
export const nameBefore = (text: string, start: number) => matchAt(NAME_BEFORE, text, start)?.[1];

/** The secret that follows a label, in any of the syntaxes that put a value after its name. `isConfig` says that the text is no program's source. */
export function valueAfter(text: string, label: Label, isConfig: boolean): Found | undefined {
  const [start, value, standing] = assignedTo(text, label, isConfig) ?? [];
  const found = (at: number, secret: string): Found => ({
    start: at,
    value: secret,
    name: label.name,
    class: classUnder(label.kind),
  });
  if (start !== undefined && value && standing && isSecretUnder(label.kind, value, standing))
    return found(start, value);
  // What follows a command such as `Get-Password` is whose password to get.
  if (label.name.startsWith("Get-")) return undefined;
  let at = label.end;
  for (let fillers = 0; fillers < MOST_FILLERS && matchAt(NEXT_FILLER, text, at); fillers++) at = NEXT_FILLER.lastIndex;
  if (at === label.end || at === start) return undefined;
  const quoted = matchAt(IN_QUOTES, text, at - 1)?.[0].slice(1, -1);
  const isName = /^\s?:/.test(text.slice(IN_QUOTES.lastIndex, IN_QUOTES.lastIndex + 2));
  // Only a quote that opens after the label's own has closed can be its value's.
  if (quoted && !isName && /\s|=/.test(text.charAt(at - 2)) && !/\n|\bto /.test(text.slice(label.end, at)))
    if (isSecretUnder(label.kind, quoted, /^[A-Z_\d]+$/.test(label.name) ? "setting" : "quoted"))
      return found(at, quoted);
  const near = ((label.kind === "personal" && matchAt(AMOUNT, text, at)) || matchAt(NEAR, text, at))?.[0];
  const bare = near?.replace(/[.:*]+$|(?<=^\d+)#$/, "");
  // What follows may be the next name, as in `TOKEN=` with `REGION=eu1` on the next line.
  if (!bare || /^[\w.-]+[=:][^=]/.test(bare) || /^["']?\s?:/.test(text.slice(at + bare.length, at + bare.length + 3)))
    return undefined;
  return isSecretUnder(label.kind, bare, "near") ? found(at, bare) : undefined;
}

function assignedTo(text: string, label: Label, isConfig: boolean): [number, string, Standing] | undefined {
  const match = matchAt(ASSIGNED, text, label.end);
  if (!match) return undefined;
  const end = ASSIGNED.lastIndex;
  const [whole, double, single, ticked, bare] = match;
  const opensLine = LINE_SO_FAR.test(text.slice(Math.max(0, label.start - 80), label.start));
  // Outside a config file, only `NAME=value` and `name: value` can be told from a line of code.
  const isSetting = (valueEnd: number) =>
    opensLine &&
    matchAt(LINE_ENDS, text, valueEnd) !== null &&
    (isConfig ||
      (whole.startsWith("=") ? /^[A-Z_\d]+$|\./.test(label.name) : whole.startsWith(":") && !/[A-Z]/.test(label.name)));
  if (bare === undefined) {
    const quoted = double ?? single ?? ticked ?? "";
    const value = quoted.replace(/^(bearer|basic|token) /i, "");
    return [end - 1 - value.length, value, isSetting(end) || (isConfig && !/\s/.test(value)) ? "setting" : "quoted"];
  }
  const start = end - bare.length;
  if (label.kind === "personal")
    return [start, matchAt(AMOUNT, text, start)?.[0] ?? bare.replace(/[^\w$€£]+$|[,;<].*/, ""), "assigned"];
  const phrase = opensLine && matchAt(WORDS_TO_LINE_END, text, start)?.[0];
  if (phrase && isSetting(start + phrase.length)) return [start, phrase, "setting"];
  const toLineEnd = opensLine ? (matchAt(UNBROKEN, text, start)?.[0] ?? bare) : bare;
  if (isSetting(start + toLineEnd.length) && !/[,;]$/.test(toLineEnd)) return [start, toLineEnd, "setting"];
  // In an address, a connection string or XML, the next field follows with no space.
  const value = bare.replace(/(?:&[\w-]+=|[;,)}]|<\/|\]\]>|\\[nr]).*/, "").replace(/[.\]\\]+$/, "");
  return [start, value, whole.startsWith(">") ? "quoted" : "assigned"];
}
