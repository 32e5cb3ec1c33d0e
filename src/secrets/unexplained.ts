import { cueFor } from "./cues.js";
import type { Found, Origin } from "./found.js";
import { matchAt, nameBefore } from "./labelled.js";
import type { Leads } from "./leads.js";
import { SHORTEST_RANDOM } from "./randomness.js";
import { type Candidate, candidateAt } from "./shapes.js";
import type { SourceKind } from "./sources.js";
import { Reader, type Surroundings } from "./surroundings.js";
import { isUnexplained } from "./verdict.js";
import { tellOf } from "./vocabulary.js";

/** A text with more than this many may hold data, such as a table of constants. */
const FEW = 8;
const TEST = /(^|[/._-])(tests?|spec|fixtures?|min)([/._-]|$)/;
const [SHORTEST_LOOSE, LONGEST_LOOSE] = [20, 100];
const IN_A_COMMENT =
  /(?<=(?:^|\n)[ \t]{0,40}(?:\*|\/\/|\/\*|#|>>>|\.\.\.)[^\n]{0,200}|>>> [^\n]{0,100}\n[^\n]{0,100})/y;
const AFTER_A_SAMPLE_MARK = /(?<=(?:e\.g\. |\/\/ ?=> ).{0,3})/y;
/** A link in a document, or a place in a page. */
const IN_A_LINK = /(?<=(?:\]\(|\n\[[^\]\n]{1,80}\]: |(?:href|src)=["'])[^\s"'<>]{0,600}|#[\w/]{0,200})/y;
const GIVEN_TO_CLIENT =
  /(?<=(?:(?<![a-z])(?:[cC]lient|sdk) ?:?= (?:new |await )?(?:[\w:]{1,40}|[\w.]{1,40}\.(?:[A-Z]\w{0,30}|new|init))|Client(?:\.new)?)\((?:["'][^"'\n]{0,80}["'], ?){0,2}["'])/y;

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
      matchAt(AFTER_A_SAMPLE_MARK, text, start) !== null ||
(kind === "code" && (isTest || !isQuoted(text, start) || matchAt(IN_A_COMMENT, text, start) !== null));
    const place = { kind, isQuoted: isQuoted(text, start), isAside, ...surroundings };
    if (!isUnexplained(candidate, place)) return [];
    return [
      { start, value, name: nameOf(text, start, surroundings), class: isNumber ? "personal" : "secret", isGuess },
    ];
  });
}

function nameOf(text: string, start: number, { name }: Surroundings): string {
  return nameBefore(text, start) ?? name.find((word) => tellOf(word) === "secret") ?? "value";
}

const isQuoted = (text: string, start: number) => /["'`]/.test(text.charAt(start - 1));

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
  if (isHex || shape === "encoded" || value.length > LONGEST_LOOSE || (kind === "code" && !isQuoted(text, start)))
    return false;
  return kind === "text" || (shape === "key" && cueFor(text, start, start + value.length) !== undefined);
}

