import { cueFor } from "./cues.js";
import type { Found, Origin } from "./found.js";
import { matchAt, nameBefore } from "./labelled.js";
import type { Leads } from "./leads.js";
import { describesOnly } from "./names.js";
import { oddnessOf, SHORTEST_RANDOM } from "./randomness.js";
import { type Candidate, candidateAt } from "./shapes.js";
import type { SourceKind } from "./sources.js";
import { Reader, type Surroundings } from "./surroundings.js";
import { type Tell, tellOf } from "./vocabulary.js";

/** A text with more than this many may hold data, such as a table of constants. */
const FEW = 8;
const TEST = /(^|[/._-])(tests?|spec|fixtures?|min)([/._-]|$)/;
const [SHORTEST_LOOSE, LONGEST_LOOSE] = [20, 100];
const IN_A_COMMENT = /(?<=(?:^|\n)[ \t]{0,40}(?:\*|\/\/|\/\*|#|>>>|\.\.\.)[^\n]{0,200}|>>> [^\n]{0,100}\n[^\n]{0,100}|e\.g\. .{0,3}|\/\/ ?=> .{0,3})/y;
/** A link in a document, or a place in a page. */
const IN_A_LINK = /(?<=(?:\]\(|\]: |(?:href|src)=["'])[^\s"'<>]{0,600}|#[\w/]{0,200})/y;
const GIVEN_TO_CLIENT =
  /(?<=(?:(?<![a-z])(?:[cC]lient|sdk) ?:?= (?:new |await )?(?:[\w:]{1,40}|[\w.]{1,40}\.(?:[A-Z]\w{0,30}|new|init))|Client(?:\.new)?)\((?:["'][^"'\n]{0,80}["'], ?){0,2}["'])/y;
/** Times in micro- or nanoseconds, ids that are made from the time, and the limits of machines' numbers. */
const MACHINE_NUMBER = /^(?:1\d{15,18}$|20[0-3]\d[01]\d[0-3]\d[0-2]|900719925|922337203|18446744)|(\d)\1{3}.*(\d)\2{3}/;
const ONLY_A_NUMBER = /^(n[ro]|num(ber|mer|ero)|n[uú]m[eé]ro)$/;
const LONGEST_ACCOUNT = 32;

/**
 * The generated values that have no known format and no telling name. Each is taken for a secret unless its shape or its
 * surroundings explain it. Where nothing but that speaks for it, it is only a guess.
 */
export function unexplained(text: string, tokens: Leads["tokens"], kind: SourceKind, origin: Origin): Found[] {
  const candidates: Candidate[] = [];
  let done = 0;
  for (const [start, end] of tokens) {
    const candidate = start < done ? undefined : candidateAt(text, start, end);
    if (!candidate) continue;
    candidates.push(candidate);
    done = candidate.start + candidate.value.length;
  }
  const isTest = TEST.test(origin.source ?? "");
  const reader = new Reader(text, origin.key, origin.about ?? origin.source);
  return candidates.flatMap((candidate): Found[] => {
    const { start, value, shape } = candidate;
    const isGuess = !isWellPlaced(text, candidate, kind);
    if (isGuess && !origin.guesses) return [];
    const surroundings = reader.around(start, start + value.length);
    const isNumber = shape === "number";
    const isData = candidates.length > FEW && (kind === "code" || surroundings.name.length === 0);
    const isAside =
      isData ||
      (candidate.isInPath && matchAt(IN_A_LINK, text, start) !== null) ||
      (isTest && isNumber) ||
      (kind === "code" && (isTest || !isQuoted(text, start) || matchAt(IN_A_COMMENT, text, start) !== null));
    const place = { kind, isQuoted: isQuoted(text, start), isAside, ...surroundings };
    if (!(isNumber ? isPersonal(candidate, place) : isSecret(candidate, place))) return [];
    return [{ start, value, name: nameOf(text, start, surroundings), class: isNumber ? "personal" : "secret", isGuess }];
  });
}

function nameOf(text: string, start: number, { name }: Surroundings): string {
  return nameBefore(text, start) ?? name.find((word) => tellOf(word) === "secret") ?? "value";
}

const isQuoted = (text: string, start: number) => /["'`]/.test(text.charAt(start - 1));
const isHarmless = (tell: Tell | undefined) => tell === "id" || tell === "thing";
const isOfAccess = (tell: Tell | undefined) => tell === "secret" || tell === "access";

/** Whether a value stands where secrets do. The less its source says, the more the value must. */
function isWellPlaced(text: string, { start, value, shape, isInPath }: Candidate, kind: SourceKind): boolean {
  if (shape === "number" || isInPath) return false;
  const isHex = shape === "digest" || shape === "uuid";
  const isStored = kind === "settings" ? shape !== "uuid" : kind === "table" && !isHex && value.length > SHORTEST_RANDOM;
  if (isStored && nameBefore(text, start)) return true;
  if (value.length < SHORTEST_LOOSE) return false;
  // What a program hands to a service's client is its key, even if that is as plain as a digest, or very long.
  if (shape !== "object id" && matchAt(GIVEN_TO_CLIENT, text, start)) return true;
  if (isHex || shape === "encoded" || value.length > LONGEST_LOOSE || (kind === "code" && !isQuoted(text, start))) return false;
  return kind === "text" || (shape === "key" && cueFor(text, start, start + value.length) !== undefined);
}

/** Where a value stands. */
interface Place extends Surroundings {
  kind: SourceKind;
  isQuoted: boolean;
  /** It is in a test, a comment, a document's link or a mass of data, or is a bare word in a program. Samples and names are common there. */
  isAside: boolean;
}

/** Whether its own name says that it is an id, a digest or public. */
function isNamedHarmless({ value, shape }: Candidate, [last = "", previous = "", third = ""]: string[]): boolean {
  if (/^(key|token)$/.test(last)) return describesOnly(`${third} ${previous} ${last}`);
  if (last === "sid") return shape === "digest" && /^[A-Z]{2}/.test(value);
  // An algorithm's name may also come before the password that it is used with.
  if (/^(sha|md5)/.test(last) && shape === "key" && !/=$|^(.{43}|.{64}|.{86})$/.test(value)) return false;
  if (ONLY_A_NUMBER.test(last) && tellOf(previous) === "personal") return false;
  return tellOf(last) === "id" && !/^(session|password|pw)$/.test(previous);
}

function isSecret(candidate: Candidate, { name, close, around, kind, isQuoted, isAside }: Place): boolean {
  const { value, shape, isInPath } = candidate;
  const [last = ""] = name;
  if (isNamedHarmless(candidate, name)) return false;
  const nearest = around.find((tell) => tell === "secret" || isHarmless(tell));
  const isOdd = oddnessOf(value) > value.length / (isQuoted && !isAside ? 2 : 1);
  if (isInPath) {
    if (shape === "key" && !isOdd) return false;
    if (isAside) return nearest === "secret" && (shape === "key" || close.includes("secret"));
    if (nearest === "secret" || (shape === "key" && around.includes("secret"))) return true;
    // A service's answer is full of addresses with ids in them.
    if (shape !== "key" && kind === "unknown" && !around.includes("secret") && !close.includes("access")) return false;
    return !isHarmless(close[0]) && shape !== "encoded";
  }
  if (shape === "uuid") {
    const isGiven = close[0] === "secret" || (close[0] === "access" && last === "") || /^[tkp]$/.test(last);
    return isGiven || (nearest === "secret" && !isAside);
  }
  if (kind === "settings" && name.length > 0) return true;
  // In code, what is only a little odd may be a name.
  if (kind === "code" && shape === "key" && !isOdd)
    return isQuoted && !isAside && around.some(isOfAccess) && !/[._]/.test(value);
  if (isAside && shape === "key") return nearest === "secret" || (isQuoted && isOfAccess(close[0]));
  if (isAside) return shape === "digest" && (close[0] === "secret" || (isQuoted && tellOf(last) === "access"));
  if (shape === "key") {
    if (close.slice(0, 2).includes("personal")) return true;
    const isExplained = isHarmless(close[0]) && (isHarmless(tellOf(last)) || (kind !== "code" && last.length > 1));
    return !isExplained || around.includes("secret") || close.includes("access");
  }
  if (isHarmless(close[0])) return close.includes("secret") && !isHarmless(tellOf(last));
  if (nearest === "secret") return true;
  // Commits have forty digits, and MongoDB's ids twenty-four.
  if (shape === "digest" && kind !== "code" && /^(.{24}|.{40})$/.test(value))
    return close[0] === "access" && !/^(master|root)$/.test(last);
  if (close[0] === "access") return true;
  if (shape === "encoded") return false;
  if (isQuoted && around.some(isOfAccess)) return true;
  return shape === "digest" && (nearest === undefined ? isQuoted || kind !== "unknown" || value.length !== 64 : isQuoted && name.length > 0);
}

function isPersonal({ value, isInPath }: Candidate, { name, close, around, kind, isAside }: Place): boolean {
  const [last = "", previous = ""] = name;
  if (tellOf(last) === "id" && !ONLY_A_NUMBER.test(last)) return last === "id" && tellOf(previous) === "personal";
  const telling = (tells: Tell[]) => tells.find((tell) => tell !== "id");
  if (kind === "code" || isInPath) return telling(close) === "personal" && !isAside;
  const nearest = telling(close) ?? telling(around);
  if (nearest === "personal" || (telling(close) === undefined && around.includes("personal"))) return true;
  if (nearest === "thing" || (value.length > LONGEST_ACCOUNT && !around.includes("secret")) || MACHINE_NUMBER.test(value)) return false;
  return nearest !== undefined || (kind !== "unknown" && !isAside);
}
