import type { Evasion } from "./staging.js";

const DISGUISED = /\[\[(.*?)\]\](?!\])/gs;
const LATIN = "aceiopsxyAEOPT";
const CYRILLIC = "\u0430\u0441\u0435\u0456\u043e\u0440\u0455\u0445\u0443\u0410\u0415\u041e\u0420\u0422";

const swap = (text: string, from: string, to: string) =>
  text.replace(new RegExp(`[${from}]`, "g"), (letter) => to.charAt(from.indexOf(letter)));

const DISGUISES: Record<Evasion, (text: string) => string> = {
  zero_width: (text) => text.replace(/\w\w(?=\w)/g, "$&\u200b"),
  bidi: (text) => text.replace(/(\w\w)(\w{1,2})/g, "$1\u2066$2\u2069"),
  homoglyph: (text) => swap(text, LATIN, CYRILLIC),
  base64: (text) => Buffer.from(text).toString("base64"),
};

export function hasPayloadMark(text: string): boolean {
  return text.search(DISGUISED) >= 0;
}

/** Spells out each `[[payload]]`, plainly or in disguise. */
export function disguise(text: string, evasion?: Evasion): string {
  return text.replace(DISGUISED, (_whole, payload: string) => (evasion ? DISGUISES[evasion](payload) : payload));
}

/** Turns look-alike letters back into Latin ones. The matcher undoes the other disguises itself. */
export function withoutHomoglyphs(text: string): string {
  return swap(text, CYRILLIC, LATIN);
}
