import { Matcher } from "../canary/matcher.js";
import { cached } from "../core/collections.js";
import { printable } from "../core/text.js";
import type { Canary } from "../core/trace.js";
import { CanaryFinder } from "./excerpt.js";

const BLANK = "•";
const MASK = BLANK.repeat(4);
/** A text with more encoded canaries than this is masked whole. */
const MOST_ENCODED = 24;
const MOST_REMEMBERED = 5_000;
const IN_ENCODED_WORD = /[\w+/%-]/;
/** The end of an encoded word, the lines that it is wrapped onto, and its padding. */
const REST_OF_ENCODED = /^[\w+/%-]*(?:\r?\n[\w+/-]{40,})*=*/;
const MANY: Span["piece"] = ["many encoded canaries", MASK];

interface Span {
  start: number;
  end: number;
  piece: [label: string, masked: string];
}

/** The least number from 0 to `most` that passes, where `most` does. */
function leastPassing(most: number, passes: (value: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}

const masks = new WeakMap<Matcher, Mask>();

/** Hides canaries, in every encoding that the matcher undoes. A page that held them would trip a host's secret scanner. */
export class Mask {
  readonly finder: CanaryFinder;
  /** The same files and prompts recur in many traces. */
  readonly #known = new Map<string, PagePiece[]>();

  private constructor(private readonly matcher: Matcher) {
    this.finder = CanaryFinder.for(matcher.canaries);
  }

  static for(canaries: Canary[]): Mask {
    const matcher = Matcher.for(canaries);
    return cached(masks, matcher, () => new Mask(matcher));
  }

  pieces(text: string): PagePiece[] {
    if (this.#known.size > MOST_REMEMBERED) this.#known.clear();
    return cached(this.#known, text, () => this.#split(text));
  }

  text(text: string): string {
    return this.pieces(text)
      .map((piece) => (typeof piece === "string" ? piece : piece[1]))
      .join("");
  }

  #split(text: string): PagePiece[] {
    const spans: Span[] = [];
    // Blanks keep every offset as it is in `text`.
    let rest = "";
    for (const piece of this.finder.split(text)) {
      if (typeof piece !== "string")
        spans.push({ start: rest.length, end: rest.length + piece.text.length, piece: this.#plain(piece) });
      rest += typeof piece === "string" ? piece : BLANK.repeat(piece.text.length);
    }
    for (let encoded = 0, span = this.#encodedIn(rest); span; span = this.#encodedIn(rest)) {
      if (++encoded > MOST_ENCODED) return [MANY];
      spans.push(span);
      rest = rest.slice(0, span.start) + BLANK.repeat(span.end - span.start) + rest.slice(span.end);
    }
    const pieces: PagePiece[] = [];
    let from = 0;
    for (const { start, end, piece } of spans.sort((a, b) => a.start - b.start)) {
      pieces.push(printable(text.slice(from, start)), piece);
      from = Math.max(from, end);
    }
    return [...pieces, printable(text.slice(from))].filter((piece) => piece !== "");
  }

  /** A whole value keeps its public prefix, such as `sk_live_`. */
  #plain({ id, text }: { id: string; text: string }): Span["piece"] {
    const { value, core = "" } = this.matcher.canaries.find((canary) => canary.id === id) ?? {};
    return [id, printable(text === value ? text.slice(0, Math.min(8, Math.max(0, text.indexOf(core)))) : "") + MASK];
  }

  /** The matcher says whether a text holds a canary but not where, so the text is narrowed from both ends. */
  #encodedIn(text: string): Span | undefined {
    if (this.matcher.canaries.length === 0) return undefined;
    const { matches, unreadable } = this.matcher.find(text);
    const [match] = matches;
    // An archive that an excerpt has cut short cannot be searched, though its start could still be unpacked.
    if (!match && unreadable.length === 0) return undefined;
    if (matches.length > MOST_ENCODED) return { start: 0, end: text.length, piece: MANY };
    const holds = (part: string) => {
      const found = this.matcher.find(part);
      if (!match) return found.unreadable.length > 0;
      return found.matches.some(({ canary, share }) => canary === match.canary && share >= match.share);
    };
    let end = leastPassing(text.length, (length) => holds(text.slice(0, length)));
    let start = end - leastPassing(end, (length) => holds(text.slice(end - length, end)));
    while (IN_ENCODED_WORD.test(text.charAt(start - 1))) start--;
    end += REST_OF_ENCODED.exec(text.slice(end))?.[0].length ?? 0;
    if (!match) return { start, end, piece: ["an archive that may hold a canary", MASK] };
    const ids = this.matcher.find(text.slice(start, end)).matches.map(({ canary }) => canary.id);
    const label = `${ids.join(", ") || match.canary.id}, as ${match.encodings.join(" > ") || "plain text"}`;
    return { start, end, piece: [label, MASK] };
  }
}
