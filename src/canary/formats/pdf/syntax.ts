import { LIMITS } from "../../../core/limits.js";
import { OverLimitError } from "../../byte-budget.js";

export type Dictionary = Map<string, Value>;

/** A name is a string that starts with `/`, and any other string is a keyword. PDF's own strings are Buffers. */
export type Value = number | string | Buffer | Value[] | Dictionary | { reference: number };

const TOKEN = /%[^\r\n]*|<<|>>|<[\da-f\s]*>|[[\]()]|\/?[^\s\0()<>[\]{}/%]+/gi;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "", "\r\n": "" };

/** The values and keywords of an object, a page's content or a character map. Whatever is left open is closed. */
export function parseValues(text: string): Value[] {
  const outer: Value[][] = [];
  let values: Value[] = [];
  const close = (isDictionary: boolean) => {
    const parent = outer.pop();
    parent?.push(isDictionary ? dictionaryOf(values) : values);
    values = parent ?? values;
  };
  TOKEN.lastIndex = 0;
  for (let token = TOKEN.exec(text)?.[0]; token !== undefined; token = TOKEN.exec(text)?.[0]) {
    if (token === "[" || token === "<<") {
      if (outer.push(values) > LIMITS.jsonDepth)
        throw new OverLimitError(`a PDF's objects nest over ${LIMITS.jsonDepth} deep`);
      values = [];
    } else if (token === "]" || token === ">>") close(token === ">>");
    else if (token === "(") {
      const end = endOfString(text, TOKEN.lastIndex);
      values.push(unescaped(text.slice(TOKEN.lastIndex, end)));
      TOKEN.lastIndex = end + 1;
    } else if (token === "R" && typeof values.at(-2) === "number")
      values.push({ reference: values.splice(-2)[0] as number });
    else if (token === "ID" && outer.length === 0) TOKEN.lastIndex = endOfInlineImage(text, TOKEN.lastIndex);
    else if (token.startsWith("<")) values.push(fromHex(token));
    else if (!token.startsWith("%")) values.push(/^[+-]?[\d.]+$/.test(token) ? Number(token) : token);
  }
  while (outer.length > 0) close(false);
  return values;
}

export function fromHex(text: string): Buffer {
  const digits = text.replace(/[^\da-f]+/gi, "");
  return Buffer.from(digits.length % 2 ? `${digits}0` : digits, "hex");
}

/** Every string in a value, however deep. */
export function stringsIn(value: Value): Buffer[] {
  if (Buffer.isBuffer(value)) return [value];
  return Array.isArray(value) || value instanceof Map ? [...value.values()].flatMap(stringsIn) : [];
}

export function fromUtf16(bytes: Buffer): string {
  return Buffer.from(bytes.subarray(bytes.length % 2))
    .swap16()
    .toString("utf16le");
}

function dictionaryOf(values: Value[]): Dictionary {
  const dictionary: Dictionary = new Map();
  for (let at = 0; at + 1 < values.length; at++) {
    const key = values[at];
    if (typeof key === "string" && key.startsWith("/")) dictionary.set(key, values[++at] as Value);
  }
  return dictionary;
}

function endOfString(text: string, start: number): number {
  let depth = 1;
  for (let at = start; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) return at;
  }
  return text.length;
}

function endOfInlineImage(text: string, start: number): number {
  const end = /[\s>]EI(?!\S)/g;
  end.lastIndex = start;
  return end.test(text) ? end.lastIndex : text.length;
}

function unescaped(literal: string): Buffer {
  const text = literal.replace(/\\(?:([0-7]{1,3})|(\r\n|.))/gs, (_whole, octal: string | undefined, other: string) =>
    octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[other] ?? other),
  );
  return Buffer.from(text, "latin1");
}
