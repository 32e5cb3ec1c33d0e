import { type KnownSecrets, PLACEHOLDER, type Secret } from "./known.js";
import { PLACEHOLDER_MARK } from "./values.js";

export type Stretch = [start: number, secret: Secret];

export const ENCODED_MARK = new RegExp(`${PLACEHOLDER_MARK}\\w{1,40}_ENCODED`);
const QUOTED_IN_JSON = new RegExp(`(?<=": ?)"(${PLACEHOLDER.source})"`, "g");
const DEEPEST_CUT = 14;
const GAP = /[\s",]/g;

/** Puts placeholders in place of these stretches. Of two that overlap, the first is replaced and the rest of the second dropped. */
export function withPlaceholders(text: string, stretches: Stretch[]): string {
  if (stretches.length === 0) return text;
  const pieces: string[] = [];
  let done = 0;
  for (const [start, { value, placeholder }] of stretches.sort(
    ([a, one], [b, other]) => a - b || other.value.length - one.value.length,
  )) {
    const end = start + value.length;
    if (end <= done) continue;
    // A number in JSON becomes a string, so that the text still parses.
    const isJsonNumber = /^[\d.]+$/.test(value) && /": ?$/.test(text.slice(Math.max(0, start - 3), start));
    if (start >= done) pieces.push(text.slice(done, start), isJsonNumber ? `"${placeholder}"` : placeholder);
    done = end;
  }
  return pieces.join("") + text.slice(done);
}

/** Takes off the quotes that a number in JSON was given with its placeholder, for the secrets that `secretOf` gives. */
export function withBareNumbers(text: string, secretOf: (placeholder: string) => Secret | undefined): string {
  return text.replace(QUOTED_IN_JSON, (quoted, placeholder: string) =>
    /": ?[\d.]+$/.test(secretOf(placeholder)?.line ?? "") ? placeholder : quoted,
  );
}

/** Takes out the words that hold a known secret in some encoding, or a part of one. Nothing restores what stands in for them. */
export function withoutEncoded(text: string, known: KnownSecrets): string {
  const cut = (part: string, depth: number): string => {
    const [secret] = known.spelledIn(part).secrets;
    if (!secret) return part;
    const mark = `${PLACEHOLDER_MARK}${secret.id.toUpperCase()}_ENCODED`;
    const gap = depth < DEEPEST_CUT ? gapNearMiddle(part) : -1;
    if (gap < 0) return mark;
    const rest = cut(part.slice(0, gap), depth + 1) + part[gap] + cut(part.slice(gap + 1), depth + 1);
    // If it is still there, it lies across the cut.
    return rest === part || known.spelledIn(rest).secrets.length > 0 ? mark : rest;
  };
  return cut(text, 0);
}

function gapNearMiddle(text: string): number {
  for (const from of [text.length >> 1, 0]) {
    GAP.lastIndex = from;
    const gap = GAP.exec(text)?.index;
    if (gap !== undefined) return gap;
  }
  return -1;
}

/** A text with no known secret left in it, in any encoding. It is for logs, errors and reports. */
export function withoutKnown(text: string, known: KnownSecrets): string {
  return withoutEncoded(withPlaceholders(text, known.plainIn(text).places), known);
}
