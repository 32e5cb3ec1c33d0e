import { cached } from "../core/collections.js";
import { isObject, type JsonObject, nestsDeeperThan, tryParseJson } from "../core/json.js";
import { LIMITS } from "../core/limits.js";

/** The fields of an error that hold a copy of our request, or the model's text. */
const COPIED_FIELDS = /^(input|input_value|request|request_body|messages|prompt|flagged_input|failed_generation)$/;
/** The same copies, in an error that Python has printed as text. */
const PRINTED_COPIES = /'input': .*?(?=\}, \{'type': '\w+', 'loc'|, 'ctx': |$)|input_value=.*?(?=, input_type=|$)/gs;
/** The fields of a request that hold prose. */
const PROSE_FIELDS = /^(content|text|system|instructions|input|output|arguments|description|thinking|reasoning\w*)$/;
const QUOTE_MARKS = /((?:['"`“”‘’«»()[\]{}…\n]|:\s|\.{3})[\s'"`“”‘’«»()[\]{}…:,]*)/;
/** Of a longer error only the two ends are read. */
const MOST_CHARACTERS = 16_000;

/** The keys and texts of an error. Gateways wrap the provider's error in a string, so those are opened too. */
export function textsInError(error: unknown, skipped?: RegExp): string[] {
  if (Array.isArray(error)) return error.flatMap((item) => textsInError(item, skipped));
  if (isObject(error)) {
    return Object.entries(error).flatMap(([key, field]) =>
      field === null ? [] : [key, ...(skipped?.test(key) ? [] : textsInError(field, skipped))],
    );
  }
  const text = String(error ?? "");
  const inner = /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined;
  return inner === undefined || nestsDeeperThan(inner, LIMITS.jsonDepth) ? [text] : textsInError(inner, skipped);
}

/**
 * What an error says in its own words. It may quote the request, and a file that the model has read can hold any
 * words at all, such as "insufficient_quota" or "temperature".
 */
export function ownWords(error: string, request: JsonObject): string {
  const ours = `\n${proseIn(request).map(wordsOf).join("\n")}\n`;
  const texts = textsInError(error, COPIED_FIELDS).map((text) => text.replace(PRINTED_COPIES, ""));
  const known = new Map<string, boolean>();
  const isOurs = (words: string) => cached(known, words, () => ours.includes(words));
  let left = 4 * MOST_CHARACTERS;
  return texts
    .map(endsOf)
    .filter((text) => {
      left -= text.length;
      return left >= 0;
    })
    .map((text) => withoutQuotations(text, isOurs))
    .join(" ");
}

function endsOf(text: string): string {
  const half = MOST_CHARACTERS / 2;
  return text.length > MOST_CHARACTERS ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

function proseIn(value: unknown, isProse = false): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => proseIn(item));
  if (isObject(value)) return Object.entries(value).flatMap(([key, field]) => proseIn(field, PROSE_FIELDS.test(key)));
  return isProse && typeof value === "string" ? [value] : [];
}

/** Quoting changes escapes and spaces, so texts are compared by their words. */
function wordsOf(text: string): string {
  return text
    .replace(/\\[nrt]|[^\p{L}\p{N}_]/gu, " ")
    .replace(/ {2,}/g, " ")
    .trim();
}

/** A quotation starts after a mark that opens one, and goes on for as long as it agrees with our text. */
function withoutQuotations(text: string, isOurs: (words: string) => boolean): string {
  // Phrases are at the even places, and the marks between them at the odd ones.
  const parts = text.replace(/\\+(["']?)/g, (slashes, mark) => mark || slashes).split(QUOTE_MARKS);
  let quoted = "";
  for (let at = 2; at < parts.length; at += 2) {
    const words = wordsOf(parts[at] ?? "");
    const opens = !/^['"`”’»)\]}]+,?\s*$/.test(parts[at - 1] ?? "") || /\W$/.test(parts[at - 2] ?? "");
    const following = wordsOf(parts[at + 2] ?? "");
    // One word alone may be the name of a parameter, so it counts only with its neighbour or as a whole message.
    const starts = words.includes(" ")
      ? isOurs(words)
      : isOurs(`\n${words}\n`) || (following !== "" && isOurs(`${words} ${following}`));
    const goesOn = quoted !== "" && isOurs(`${quoted} ${words}`.trim());
    quoted = goesOn || (opens && starts) ? words || quoted : "";
    if (quoted !== "") parts[at] = "";
  }
  return parts.join("");
}
