import { cueFor } from "./cues.js";
import type { Found, Origin } from "./found.js";
import { matchAt, nameBefore } from "./labelled.js";
import type { Leads } from "./leads.js";
import { isPlainThing } from "./plain-things.js";
import { SHORTEST_RANDOM } from "./randomness.js";
import { type Candidate, candidateAt } from "./shapes.js";
import type { SourceKind } from "./sources.js";
import { SurroundingsReader } from "./surroundings.js";
import { isUnexplained } from "./verdict.js";
import { tellOf } from "./vocabulary.js";

/** More than this many in one program, or in a stretch of other text, may be data, such as a table of constants. */
const [FEW, STRETCH] = [8, 800];
/** So many digests or numbers in one text are a list of ids, unless a word says otherwise. */
const MANY = 100;
const [SHORTEST_LOOSE, LONGEST_LOOSE] = [20, 100];
const TEST_OR_BUNDLE = /(^|[/._-])(tests?|spec|fixtures?|min|lock)([/._-]|$)/;
const IN_A_COMMENT =
  /(?<=(?:^|\n)[ \t]{0,40}(?:\*|\/\/|\/\*|#|>>>|\.\.\.)[^\n]{0,200}|>>> [^\n]{0,100}\n[^\n]{0,100})/y;
const IN_A_QUERY = /(?<=[?&][\w-]{1,40}=)/y;
const BEFORE_AN_EXPIRY = /\d{16,19}[ ,(]{1,3}(?:exp|cv[cv]|[01]\d\/\d\d(?![\d/]))/iy;
const LONGER_THAN_A_KEY = /[\w+/-]{240}/y;
/** JSON would not parse with a placeholder there. */
const NUMBER_IN_A_LIST = /(?<=(?:\[|[\d"],)\s{0,20})\d+\s{0,20}(?:\]|,\s{0,20}\d+\s{0,20}[,\]])/y;
const AFTER_A_SAMPLE_MARK = /(?<=(?:e\.g\. |\/\/ ?=> ).{0,3})/y;
const COMMIT_IN_A_DOCUMENT = /(?<=`)[\da-f]{40}`/y;
const IN_A_DOCUMENTS_LINK = /(?<=(?:\]\(|\n\[[^\]\n]{1,80}\]: |(?:href|src)=["'])[^\s"'<>]{0,600})/y;
/** It starts a string, or is a later part of one. */
const IN_QUOTES = /(?<=["'`]|[\s(=,[]["'][^\s"'][^"'\n]{0,200})/y;
const GIVEN_TO_CLIENT =
  /(?<=(?:(?<![a-z])(?:[cC]lient|sdk) ?:?= (?:new |await )?(?:[\w:]{1,40}|[\w.]{1,40}\.(?:[A-Z]\w{0,30}|new|init))|Client(?:\.new)?)\((?:["'][^"'\n]{0,80}["'], ?){0,2}["'])/y;

/**
 * The generated values that have no known format and no telling name. Each is taken for a secret unless its shape or its
 * surroundings explain it. Where nothing more speaks for it, it is only a guess.
 */
export function unexplained(text: string, tokens: Leads["tokens"], kind: SourceKind, origin: Origin): Found[] {
  const candidates = candidatesIn(text, tokens);
  const isTest = TEST_OR_BUNDLE.test(origin.source ?? "");
  const reader = new SurroundingsReader(text, origin.key, origin.about ?? origin.source);
  return candidates.flatMap((candidate, index): Found[] => {
    const { start, value, shape, isInPath } = candidate;
    const stands = (place: RegExp) => matchAt(place, text, start) !== null;
    const isGuess = !isWellPlaced(text, candidate, kind);
    if (isGuess && (!origin.guesses || stands(LONGER_THAN_A_KEY) || stands(NUMBER_IN_A_LIST))) return [];
    const surroundings = reader.around(start, start + value.length, shape !== "key" && shape !== "number");
    const isQuoted = stands(IN_QUOTES);
    const isAside =
      stands(AFTER_A_SAMPLE_MARK) ||
      (kind === "text" && stands(COMMIT_IN_A_DOCUMENT)) ||
      (isInPath && stands(IN_A_DOCUMENTS_LINK)) ||
      (kind === "code"
        ? isTest || !isQuoted || stands(IN_A_COMMENT) || candidates.length > FEW
        : (isTest && shape === "number") ||
          (isGuess && surroundings.name.length === 0 && isCrowded(candidates, index)));
    const [isInQuery, isBeforeExpiry] = [stands(IN_A_QUERY), stands(BEFORE_AN_EXPIRY)];
    if (!isUnexplained(candidate, { ...surroundings, kind, isQuoted, isAside, isInQuery, isBeforeExpiry })) return [];
    const isStrong =
      shape === "key" ||
      surroundings.around.some((tell) => tell === "secret" || tell === (shape === "number" ? "personal" : "access"));
    if (isGuess && !isStrong && (origin.guesses === "strong" || candidates.length > MANY)) return [];
    const name = nameBefore(text, start) ?? surroundings.name.find((word) => tellOf(word) === "secret") ?? "value";
    return [{ start, value, name, class: shape === "number" ? "personal" : "secret", isGuess }];
  });
}

function candidatesIn(text: string, tokens: Leads["tokens"]): Candidate[] {
  const candidates: Candidate[] = [];
  let done = 0;
  for (const [start, end] of tokens) {
    const candidate = start < done ? undefined : candidateAt(text, start, end);
    if (!candidate) continue;
    done = candidate.start + candidate.value.length;
    if (!isPlainThing(text, candidate.start, candidate.value)) candidates.push(candidate);
  }
  return candidates;
}

function isCrowded(candidates: Candidate[], index: number): boolean {
  const first = Math.max(0, Math.min(index - FEW / 2, candidates.length - FEW - 1));
  const [from, to] = [candidates[first], candidates[first + FEW]];
  return from !== undefined && to !== undefined && to.start - from.start < STRETCH;
}

/** Whether a value stands where secrets do. The less its source says, the more the value must. */
function isWellPlaced(text: string, { start, value, shape, isInPath }: Candidate, kind: SourceKind): boolean {
  if (shape === "number" || isInPath) return false;
  const isHex = shape === "digest" || shape === "uuid";
  const isStored =
    kind === "settings" ? shape !== "uuid" : kind === "table" && !isHex && value.length > SHORTEST_RANDOM;
  if (isStored && nameBefore(text, start)) return true;
  if (value.length < SHORTEST_LOOSE) return false;
  // What a program hands to a service's client is its key, even if that is as plain as a digest, or very long.
  if (shape !== "object id" && matchAt(GIVEN_TO_CLIENT, text, start)) return true;
  if (isHex || shape === "encoded" || value.length > LONGEST_LOOSE) return false;
  if (kind === "code" && !matchAt(IN_QUOTES, text, start)) return false;
  return kind === "text" || (shape === "key" && cueFor(text, start, start + value.length) !== undefined);
}
