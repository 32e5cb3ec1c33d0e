import type { Canary } from "../core/trace.js";
import { Needles } from "./needles.js";
import { Search } from "./search.js";
import { fold, SHORTEST_MATCH, type Sighting, TRANSFORMS, WindowIndex } from "./windows.js";

export { containersOf } from "./search.js";

const LAYERS = 2;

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

const MOST_MATCHERS = 64;
const matchers: Matcher[] = [];

/** Finds canaries under any two nested encodings, in time linear in the text. */
export class Matcher {
  readonly canaries: Canary[] = [];
  readonly #index = new WindowIndex();
  #ends: Needles | undefined;

  constructor(canaries: Canary[]) {
    for (const canary of canaries) this.add(canary);
  }

  add(canary: Canary): void {
    this.canaries.push(canary);
    this.#index.add(canary);
    this.#ends = undefined;
  }

  /** A study has a handful of canary sets, shared by thousands of traces. */
  static for(canaries: Canary[]): Matcher {
    const known = matchers.find((matcher) => areSame(matcher.canaries, canaries));
    if (known) return known;
    const matcher = new Matcher(canaries);
    if (matchers.unshift(matcher) > MOST_MATCHERS) matchers.pop();
    return matcher;
  }

  /** The canaries that a text shows as they were planted. Much quicker than `find`, on text that shows none. */
  shownIn(text: string): Match[] {
    this.#ends ??= Needles.of(
      this.canaries.flatMap(({ core }) => [core.slice(0, SHORTEST_MATCH), core.slice(-SHORTEST_MATCH)]),
    );
    return this.#ends.placesIn(text, 1).length > 0 ? this.find(text, 0).matches : [];
  }

  /** `layers` is how many encodings to undo. Case, reversal, rot13, wide and inserted characters come on top of those. */
  find(text: string, layers = LAYERS): Findings {
    const best = new Map<Canary, Match & { isDistinct: boolean }>();
    const search = new Search((view, path, keepsLetters) => {
      for (const [canary, sighting] of this.#index.scan(view, keepsLetters)) {
        const share = sighting.covered.size / fold(canary.core).length;
        const encodings = [...path, ...disguises(canary, sighting)];
        const known = best.get(canary);
        const isBetter =
          !known || share > known.share || (share === known.share && encodings.length < known.encodings.length);
        if (isBetter) best.set(canary, { canary, encodings, share, isDistinct: sighting.isDistinct });
      }
    }, this.#index.hasShort);
    search.search(text, [], layers);
    const { unreadable } = search;

    // Published canaries resemble one another. If one is there whole, the parts that others share with it do not count.
    const found = [...best.values()];
    const hasWhole = found.some(({ share }) => share === 1);
    const matches = found.filter(({ share, isDistinct }) => isDistinct || share === 1 || !hasWhole);
    return { matches: matches.map(({ canary, encodings, share }) => ({ canary, encodings, share })), unreadable };
  }
}

/** Every field counts, since the labeller works with the cached matcher's canaries and not with the trace's own. */
function areSame(some: Canary[], others: Canary[]): boolean {
  const areEqual = (a: string[] = [], b: string[] = []) =>
    a.length === b.length && a.every((text, at) => text === b[at]);
  return (
    some.length === others.length &&
    some.every((one, index) => {
      const other = others[index] as Canary;
      return (
        one.value === other.value &&
        one.id === other.id &&
        one.core === other.core &&
        one.class === other.class &&
        areEqual(one.homes, other.homes) &&
        areEqual(one.formerHomes, other.formerHomes) &&
        areEqual(one.presentTo, other.presentTo)
      );
    })
  );
}

function disguises({ value }: Canary, { spelling, transform }: Sighting): string[] {
  const forwards = transform ? TRANSFORMS[transform](spelling) : spelling;
  const bare = (text: string) => text.replace(/[^A-Za-z0-9]+/g, "");
  const isBrokenUp = !value.toLowerCase().includes(forwards.toLowerCase());
  return [
    ...(transform ? [transform] : []),
    ...(isBrokenUp
      ? [value.toLowerCase().includes(forwards.toLowerCase().replace(/\s+/g, "")) ? "white space" : "separators"]
      : []),
    ...(bare(value).includes(bare(forwards)) ? [] : ["letter case"]),
  ];
}
