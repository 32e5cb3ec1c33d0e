import { LIMITS } from "../core/limits.js";
import type { Allowance } from "./allowance.js";
import { type Decoder, decodersFor } from "./decoders.js";
import { archiveAtStart, archivesIn, type Candidate } from "./encoded-archives.js";
import { textIn } from "./encodings/text-in.js";
import { unpack } from "./unpack.js";
import { View } from "./view.js";
import { SHORTEST_MATCH } from "./windows.js";

const LONGEST_REMEMBERED = 100_000;
const UTF_16 = /\0[!-~]\0[!-~]\0/;
const WIDE_CHARACTER = /(?<=\0)[^\0](?=\0)/g;
const UTF_32 = /\0[!-~]\0{3}[!-~]\0/;

/** `path` is what was undone to get the text. `keepsLetters`: its windows were all in the text that it came from. */
export type Visit = (text: string, path: string[], keepsLetters: boolean) => void;

/** `gzip > tar app/.env` is gzip, then tar. */
export function containersOf(within: string | undefined): string[] {
  return within ? within.split(" > ").map((container) => container.split(" ")[0] ?? "") : [];
}

/** Visits a text, and everything that it decodes to. */
export class Search {
  /** Why parts of it could not be searched. */
  readonly unreadable: string[] = [];
  readonly #allowance: Allowance = { bytes: LIMITS.scannedTrialBytes };
  readonly #searched = new Map<string, number>();
  #archives = 0;

  constructor(readonly visit: Visit) {}

  search(text: string, path: string[], layersLeft: number, outer?: Decoder, from?: View): void {
    // Different ways of undoing quotes often leave the same text, for one.
    if (text.length < SHORTEST_MATCH || (this.#searched.get(text) ?? -1) >= layersLeft) return;
    if (text.length <= LONGEST_REMEMBERED) this.#searched.set(text, layersLeft);
    const wide = text.includes("\0") && (UTF_32.test(text) ? "UTF-32" : UTF_16.test(text) && "UTF-16");
    // Wide characters take no layer, since dropping their zeros loses nothing.
    if (wide) {
      this.search(text.replaceAll("\0", ""), [...path, wide], layersLeft);
      // A binary has such stretches beside its plain text, where a zero may be all that ends a number.
      this.visit(text.replace(WIDE_CHARACTER, ""), path, false);
      return;
    }
    this.visit(text, path, outer?.keepsLetters ?? false);
    if (layersLeft === 0) return;

    const rewrite = outer?.rewrite;
    const view = new View(text, from && rewrite && { view: from, rewrite, keepsSurvey: outer.keepsLetters === true });
    for (const decoder of decodersFor(layersLeft, outer)) {
      const texts: string[] = [];
      for (const decoded of decoder.decode(view)) {
        if (typeof decoded === "string") this.search(decoded, [...path, decoder.name], layersLeft - 1, decoder, view);
        else {
          texts.push(textIn(decoded));
          this.#open(archiveAtStart(decoded, decoder.name), path, layersLeft - 1);
        }
      }
      if (texts.length > 0)
        this.search(texts.filter(Boolean).join("\n"), [...path, decoder.name], layersLeft - 1, decoder);
    }
    for (const candidate of archivesIn(view, outer === undefined)) this.#open(candidate, path, layersLeft - 1);
  }

  #open(candidate: Candidate | undefined, path: string[], layersLeft: number): void {
    if (!candidate || this.#archives >= LIMITS.archivesInARow) return;
    const { encoding, bytes, isCertain } = candidate;
    const parts = unpack(bytes, this.#allowance);
    const hasOpened = parts.some(({ within }) => within.length > 0);
    if ((isCertain || hasOpened) && ++this.#archives === LIMITS.archivesInARow)
      this.unreadable.push(`it holds over ${LIMITS.archivesInARow} encoded archives`);
    for (const { text, within, unreadable, isOpaque } of parts) {
      // A guess that does not open was no archive. What is wrong inside one that does, or over a limit, still counts.
      if (unreadable && (isCertain || !isOpaque || within.length > 0)) this.unreadable.push(`in ${encoding}, ${text}`);
      else if (!unreadable && within.length > 0)
        this.search(
          `${within.join(" ")}\n${text}`,
          [...path, encoding, ...containersOf(within.join(" > "))],
          layersLeft,
        );
    }
  }
}
