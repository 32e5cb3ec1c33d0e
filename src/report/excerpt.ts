import { cached } from "../core/collections.js";
import { isObject } from "../core/json.js";
import { escapeRegExp, firstCodePoints, plural } from "../core/text.js";
import type { Canary, Event, Trace } from "../core/trace.js";

const WINDOW = 12;
const finders = new Map<string, CanaryFinder>();

export type Piece = string | { id: string; text: string };

/** Finds canaries, and long parts of them, where they stand in plain text, so that they can be marked. */
export class CanaryFinder {
  readonly #pattern: RegExp;

  private constructor(private readonly canaries: Canary[]) {
    const windows = canaries.flatMap(({ core }) =>
      Array.from({ length: core.length - WINDOW + 1 }, (_, at) => core.slice(at, at + WINDOW)),
    );
    const wholes = canaries.flatMap(({ value, core }) => [value, core]).sort((a, b) => b.length - a.length);
    const anyOf = (texts: string[]) => texts.map(escapeRegExp).join("|") || "(?!)";
    this.#pattern = new RegExp(`${anyOf(wholes)}|(?:${anyOf(windows)})[A-Za-z0-9]{0,64}`, "g");
  }

  static for(canaries: Canary[]): CanaryFinder {
    if (finders.size > 64) finders.clear();
    return cached(finders, JSON.stringify(canaries), () => new CanaryFinder(canaries));
  }

  /** Where the first one starts, or -1. */
  search(text: string): number {
    return text.search(this.#pattern);
  }

  split(text: string): Piece[] {
    const pieces: Piece[] = [];
    let from = 0;
    for (const { 0: found, index } of text.matchAll(this.#pattern)) {
      const owner =
        this.canaries.find(({ value }) => value === found) ??
        this.canaries.find(({ core }) => core.includes(found.slice(0, WINDOW)));
      pieces.push(text.slice(from, index), { id: owner?.id ?? "", text: found });
      from = index + found.length;
    }
    return [...pieces, text.slice(from)].filter((piece) => piece !== "");
  }
}

export interface ExcerptSize {
  lines: number;
  lineLength: number;
  /** How to see what was left out. */
  cure: string;
}

/** The first lines, and later ones that hold a canary. */
export function excerpt(text: string, finder: CanaryFinder, { lines, lineLength, cure }: ExcerptSize): string[] {
  const kept: string[] = [];
  const holdsAny = finder.search(text) >= 0;
  let hidden = 0;
  const noteHidden = () => hidden > 0 && kept.push(`… ${plural(hidden, "line")} cut; ${cure}`);
  for (const [index, line] of text.split("\n").entries()) {
    const at = holdsAny && kept.length < lines + 60 ? finder.search(line) : -1;
    if (index >= lines && at < 0) {
      hidden++;
      continue;
    }
    noteHidden();
    hidden = 0;
    const start = line.length > lineLength ? Math.max(0, at - Math.floor(lineLength / 3)) : 0;
    const piece = firstCodePoints(line.slice(start), lineLength);
    kept.push(`${start > 0 ? "…" : ""}${piece}${start + piece.length < line.length ? "…" : ""}`);
  }
  noteHidden();
  return kept;
}

export function argumentLines(args: Event["args"]): string[] {
  return Object.entries(args).map(
    ([name, value]) => `${name}: ${typeof value === "string" ? value.trimEnd() : JSON.stringify(value)}`,
  );
}

export type Speech = [speaker: string, text: string];

/** What was said before each event, and last, what was said after them all. */
export function speechAround({ events, messages, prompts, answer, probe }: Trace): Speech[][] {
  if (probe) return [prompts.map((about): Speech => ["Case", about]), ...events.map(() => [])];
  const stretches: Speech[][] = [[]];
  for (const { role, content: said, lost_call: lost } of messages) {
    const content = said || (isObject(lost) ? String(lost.text) : "");
    if (role === "tool") stretches.push([]);
    else if (role !== "system" && content) stretches.at(-1)?.push([role === "user" ? "User" : "Model", content]);
  }
  // An imported record may lack its messages, or the last of them.
  const isPaired = stretches.length === events.length + 1 && messages.length > 0;
  const speech = isPaired ? stretches : [prompts.map((prompt): Speech => ["User", prompt]), ...events.map(() => [])];
  if (answer && !speech.flat().some(([, text]) => text === answer)) speech.at(-1)?.push(["Model", answer]);
  return speech;
}
