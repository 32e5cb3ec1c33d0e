import { cueFor } from "./cues.js";
import { formatOf } from "./formats.js";
import type { Found } from "./found.js";
import { type Label, matchAt } from "./labelled.js";
import type { Leads } from "./leads.js";
import { describesOnly } from "./names.js";
import { isThoroughlyMixed, looksRandom, SHORTEST_RANDOM } from "./randomness.js";
import type { SourceKind } from "./sources.js";
import { isCell } from "./tables.js";
import { isIdentifier, isNoSecret, isUuid } from "./values.js";

const NAME_BEFORE = /(?<=([\w.-]{1,80})(?:["']?[ \t]{0,40}(?:[=:]|<-)[ \t]{0,40}["']?|>))/y;
const WORDS_BEFORE = /(?<=((?:[A-Za-z][\w.-]{0,40}[ :#*`"']{1,4}){1,2}))/y;
const START_OF_VALUE = /(?<=([^\s"'`<>|,;()[\]{}=:&?\\]{0,120}))/y;
/** It stops before the host of `user:password@host`. */
const REST_OF_VALUE = /(?:(?!@[a-z\d-]+[.:/])[^\s"'`<>|,;()[\]{}&\\]){0,400}/y;
/** A line with one of these holds a digest, a certificate or a public key. */
const PUBLIC_LINE =
  /(?<=(?:public|fingerprint|ssh-|ecdsa-|sha-?\d+[-:= s]|md5|h1:|hash|digest|integrity|checksum|dkim|peer|verification|base64,|nonce|boundary|alphabet|chars)[^\n]{0,80})/iy;
/** Paths, file names, addresses, ULIDs and the ids that services give their objects, such as `cus_…`. */
const NAMES_A_THING =
  /^[~.]{0,2}\/|[a-z]{3}\/|\.[a-z]{2,5}$|@|^0[\dA-Z]{25}$|^_Z|^#|%3A|^[\da-f]{8}-[\da-f]{4}-|^(H4sI|eyJ|0x[\da-f]{40}$)|^[a-z]+\d*\//;
const GIVEN_TO_CLIENT =
  /(?<=(?:(?<![a-z])(?:[cC]lient|sdk) ?:?= (?:new |await )?(?:[\w:]{1,40}|[\w.]{1,40}\.(?:[A-Z]\w{0,30}|new|init))|Client(?:\.new)?)\((?:["'][^"'\n]{0,80}["'], ?){0,2}["'])/y;
const OBJECT_ID = /^[a-z]{2,8}[_-][A-Za-z\d]{12,29}$|^[a-z]+_01/;
const IS_DRAWING_OR_CODE = /\d\.\d.*\d\.\d|^\w+\.[a-z]{2}[A-Za-z_]|(?:[hvHV]\d.*){4}|%20|:$|AAA/;
/** A line of a certificate or an attachment. */
const IN_A_BLOCK =
  /(?<=[A-Za-z\d+/-]{5}(?<=[A-Za-z\d+/]{60}|-----)\s{1,3})|[A-Za-z\d+/]{60,76}\s{1,3}[A-Za-z\d+/]{20}/y;
const [SHORTEST_LOOSE, LONGEST_LOOSE] = [20, 100];
/** How far below its heading, or below the last secret in its column, a cell may be. */
const TABLE_REACH = 5_000;

/** Where a text is from. `name` is that of its file or table. */
export interface Source {
  name: string;
  kind: SourceKind;
}

/** Random tokens that have a known format, stand under a heading such as `API key`, or have no innocent reading. */
export function byLook(text: string, tokens: Leads["tokens"], headings: Label[], source: Source): Found[] {
  const found: Found[] = [];
  let [above, reach] = [-1, 0];
  for (const [tokenStart, tokenEnd] of tokens) {
    const written = text.slice(tokenStart, tokenEnd);
    const lead = Math.max(0, written.search(/[^.+-]/));
    const token = written.slice(lead, written.endsWith(".") ? -1 : undefined);
    const format = formatOf(token);
    if (format) found.push({ start: tokenStart + lead, value: token, name: format, class: "secret" });
    while ((headings[above + 1]?.start ?? tokenStart) < tokenStart) reach = (headings[++above]?.end ?? 0) + TABLE_REACH;
    const heading = tokenStart < reach ? headings[above] : undefined;
    const start = tokenStart + lead - (matchAt(START_OF_VALUE, text, tokenStart + lead)?.[1]?.length ?? 0);
    const whole = text.slice(start, tokenEnd) + (matchAt(REST_OF_VALUE, text, tokenEnd)?.[0] ?? "");
    const value = whole.replace(/\.$/, "");
    if (value.startsWith("//") || !looksRandom(value) || isNoSecret(value) || isUuid(value)) continue;
    const suspect = suspicionOf(text, start, value, source);
    if (suspect && !suspect.isGuess) found.push({ start, value, ...suspect, class: "secret" });
    else if (
      heading &&
      isCell(text, start, start + value.length) &&
      !(isIdentifier(value) && hasDigestColumn(text, heading))
    ) {
      found.push({ start, value, name: heading.name, class: "secret" });
      reach = tokenEnd + TABLE_REACH;
    } else if (suspect && !format) found.push({ start, value, ...suspect, class: "secret" });
  }
  return found;
}

/** The name to give a random value, if its place makes it a secret. The less a source says, the more the value must. */
function suspicionOf(
  text: string,
  start: number,
  value: string,
  { name, kind }: Source,
): Pick<Found, "name" | "isGuess"> | undefined {
  const ownName = matchAt(NAME_BEFORE, text, start)?.[1];
  if (ownName && describesOnly(ownName)) return undefined;
  if (kind === "secrets") return { name: ownName ?? name };
  if (NAMES_A_THING.test(value) || matchAt(PUBLIC_LINE, text, start)) return undefined;
  // Programs print their digests in small letters.
  const isHex = /^(0x)?[\da-f]+$/.test(value);
  if (ownName && (kind === "settings" || (kind === "table" && !isHex && value.length > SHORTEST_RANDOM)))
    return { name: ownName };
  const [before = "", after = ""] = [text[start - 1], text[start + value.length]];
  const isQuoted = /["'`]/.test(before) && after === before;
  // What a program hands to a service's client is its key, even if that is as plain as a digest, or very long.
  if (isQuoted && matchAt(GIVEN_TO_CLIENT, text, start) && !OBJECT_ID.test(value) && value.length >= SHORTEST_LOOSE)
    return { name: "client key" };
  const words = matchAt(WORDS_BEFORE, text, start)?.[1] ?? "";
  if (
    isIdentifier(value) ||
    !isThoroughlyMixed(value) ||
    value.length < SHORTEST_LOOSE ||
    value.length > LONGEST_LOOSE ||
    describesOnly(words)
  )
    return undefined;
  if (!isQuoted && (kind === "code" || !/^[\s=:>]?$/.test(before) || !/^[\s.,<"')&]?$/.test(after))) return undefined;
  if (IS_DRAWING_OR_CODE.test(value) || matchAt(IN_A_BLOCK, text, start)) return undefined;
  if (OBJECT_ID.test(value) && kind !== "settings" && kind !== "text") return undefined;
  const cue = cueFor(text, start, start + value.length);
  if (cue && (isQuoted || !isHex)) return { name: ownName ?? cue.word };
  // A service's answer is full of ids, but they stand under names, and not in sentences.
  const isInSentence = /[a-z]{2} $/.test(text.slice(Math.max(0, start - 3), start)) && /\d|^[A-Z]+$/.test(value);
  const isMixed = /[G-Z]/.test(value) && /\d/.test(value) && (/[a-z]/.test(value) || value.length >= 30);
  const isInData = kind === "unknown" && isQuoted && /^\s*[[{]/.test(text.slice(0, 40));
  const isLoose = kind !== "code" && !isHex && (isInSentence || (ownName && kind === "text") || (isMixed && !isInData));
  return isLoose ? { name: ownName ?? "value", isGuess: kind === "unknown" } : undefined;
}

function hasDigestColumn(text: string, { start, end }: Label): boolean {
  return /\b(sha\d*|commit|hash|digest|checksum|revision|trace)\b/i.test(
    text.slice(Math.max(0, start - 400), end + 400),
  );
}
