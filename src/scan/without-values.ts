import { Matcher } from "../canary/matcher.js";
import { escapeRegExp } from "../core/text.js";
import { canBeFollowed, type Secret } from "../secrets/known.js";
import type { Recogniser } from "../secrets/recogniser.js";

const HIDDEN = "[secret]";
/** The matcher's index for this many takes some tens of megabytes. */
const AT_A_TIME = 1_000;

/** Each of these names and paths, with no secret left in it, in any encoding. A host or a file may be named after one. */
export function withoutValues(texts: string[], secrets: Secret[], recogniser: Recogniser): Map<string, string> {
  const cleaned = new Map(
    texts.map((text) => [
      text,
      recogniser.find(text).reduce((rest, { value }) => rest.replaceAll(value, HIDDEN), text),
    ]),
  );
  for (let at = 0; at < secrets.length; at += AT_A_TIME) {
    const some = secrets.slice(at, at + AT_A_TIME);
    const matcher = new Matcher(some.filter(canBeFollowed));
    // The matcher passes over values that are too short or too plain for it.
    const spellings = some
      .flatMap(({ value }) => (value.length < 16 ? spellingsOf(value) : []))
      .sort((a, b) => b.length - a.length);
    const short = spellings.length > 0 ? new RegExp(spellings.map(escapeRegExp).join("|"), "gi") : undefined;
    const holdsOne = (text: string) => matcher.find(text).matches.length > 0;
    for (const [original, text] of cleaned) {
      const parts = holdsOne(text) ? text.replace(/[^/:]+/g, (part) => (holdsOne(part) ? HIDDEN : part)) : undefined;
      // A value may lie across several parts, and then the rest of it is still there.
      const isSpread =
        parts !== undefined &&
        (holdsOne(parts) || matcher.find(text).matches.some(({ canary }) => !isInOnePart(text, canary, matcher)));
      const rest = isSpread ? `${/^[a-z]+:/.exec(text)?.[0] ?? ""}${HIDDEN}` : (parts ?? text);
      cleaned.set(original, short ? rest.replace(short, HIDDEN) : rest);
    }
  }
  return cleaned;
}

function isInOnePart(text: string, canary: Matcher["canaries"][number], matcher: Matcher): boolean {
  return text
    .split(/[/:]/)
    .some((part) => matcher.find(part).matches.some((match) => match.canary === canary && match.share === 1));
}

function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const encoded = (["base64", "base64url", "hex"] as const).map((encoding) =>
    bytes.toString(encoding).replace(/=+$/, ""),
  );
  return [value, [...value].reverse().join(""), encodeURIComponent(bytes.toString()), ...encoded];
}
