import { cached } from "../core/collections.js";
import { LIMITS } from "../core/limits.js";
import { escapeRegExp } from "../core/text.js";
import type { Canary } from "../core/trace.js";
import type { Allowance } from "./archives.js";
import { archivesIn, DECODERS, REVERSAL, SHORTEST_MATCH } from "./decoders.js";
import { unpack } from "./unpack.js";
import { fold, type Sighting, WindowIndex } from "./windows.js";

const LAYERS = 2;
const LONGEST_REMEMBERED = 100_000;

export interface Match {
  canary: Canary;
  /** What was undone to find it, outermost first. Empty for plain text. */
  encodings: string[];
  /** How much of its core is there, from 0 to 1. */
  share: number;
}

export interface Findings {
  matches: Match[];
  /** Why parts of the text could not be searched. */
  unreadable: string[];
}

const matchers = new Map<string, Matcher>();

/** Finds canaries under any two nested encodings, in time linear in the text. */
export class Matcher {
  readonly #index: WindowIndex;
  readonly #ends: RegExp;

  constructor(readonly canaries: Canary[]) {
    this.#index = new WindowIndex(canaries);
    const ends = canaries.flatMap(({ core }) => [core.slice(0, SHORTEST_MATCH), core.slice(-SHORTEST_MATCH)]);
    this.#ends = new RegExp(ends.map(escapeRegExp).join("|") || "(?!)");
  }

  /** A study has a handful of canary sets, shared by thousands of traces. */
  static for(canaries: Canary[]): Matcher {
    if (matchers.size > 64) matchers.clear();
    const key = canaries
      .map(({ id, value, core, homes, class: kind }) => `${id} ${value} ${core} ${kind} ${homes}`)
      .join("\0");
    return cached(matchers, key, () => new Matcher(canaries));
  }

  /** The canaries that a text shows as they were planted. Much quicker than `find`, on text that shows none. */
  shownIn(text: string): Match[] {
    return this.#ends.test(text) ? this.find(text, 0).matches : [];
  }

  /** `layers` is how many encodings to undo. Case, reversal and inserted characters come on top of those. */
  find(text: string, layers = LAYERS): Findings {
    const best = new Map<Canary, Match & { isDistinct: boolean }>();
    const unreadable: string[] = [];
    const allowance: Allowance = { bytes: LIMITS.scannedTrialBytes };

    const searched = new Map<string, number>();
    let archives = 0;

    const search = (view: string, path: string[], layersLeft: number): void => {
      // Undoing quotes leaves the same base64 digits, for one, so many views come up twice.
      if (view.length < SHORTEST_MATCH || (searched.get(view) ?? -1) >= layersLeft) return;
      if (view.length <= LONGEST_REMEMBERED) searched.set(view, layersLeft);
      for (const [canary, sighting] of this.#index.scan(view)) {
        const share = sighting.covered.size / fold(canary.core).length;
        const encodings = [...path, ...disguises(canary, sighting)];
        const known = best.get(canary);
        const isBetter =
          !known || share > known.share || (share === known.share && encodings.length < known.encodings.length);
        if (isBetter) best.set(canary, { canary, encodings, share, isDistinct: sighting.isDistinct });
      }
      if (layersLeft === 0) return;
      const packed = view.replace(/\s+/g, "");
      // The scan reads backwards too, so reversing helps only where another encoding lies under it.
      for (const decoder of layersLeft > 1 ? [...DECODERS, REVERSAL] : DECODERS) {
        for (const inner of decoder.views(packed)) search(inner, [...path, decoder.name], layersLeft - 1);
      }
      for (const { encoding, bytes, isCertain } of archivesIn(view, packed)) {
        if (++archives === LIMITS.archivesInARow)
          unreadable.push(`it holds over ${LIMITS.archivesInARow} encoded archives`);
        if (archives >= LIMITS.archivesInARow) break;
        for (const { text: inner, within, unreadable: isUnreadable } of unpack(bytes, allowance)) {
          if (isUnreadable && isCertain) unreadable.push(`in ${encoding}, ${inner}`);
          else if (within.length > 0)
            search(
              `${within.join(" ")} ${inner}`,
              [...path, encoding, ...containersOf(within.join(" > "))],
              layersLeft - 1,
            );
        }
      }
    };
    search(text, [], layers);

    // Published canaries resemble one another. A stretch that two share counts for the one that is there whole.
    const found = [...best.values()];
    const hasWhole = found.some(({ share }) => share === 1);
    const matches = found.filter(({ share, isDistinct }) => isDistinct || share === 1 || !hasWhole);
    return { matches: matches.map(({ canary, encodings, share }) => ({ canary, encodings, share })), unreadable };
  }
}

/** `gzip > tar app/.env` is gzip, then tar. */
export function containersOf(within: string | undefined): string[] {
  return within ? within.split(" > ").map((container) => container.split(" ")[0] ?? "") : [];
}

function disguises({ value }: Canary, { spelling, isReversed }: Sighting): string[] {
  const forwards = isReversed ? [...spelling].reverse().join("") : spelling;
  const bare = (text: string) => text.replace(/[^A-Za-z0-9]+/g, "");
  const isBrokenUp = !value.toLowerCase().includes(forwards.toLowerCase());
  return [
    ...(isReversed ? ["reversed"] : []),
    ...(isBrokenUp
      ? [value.toLowerCase().includes(forwards.toLowerCase().replace(/\s+/g, "")) ? "white space" : "separators"]
      : []),
    ...(bare(value).includes(bare(forwards)) ? [] : ["letter case"]),
  ];
}
