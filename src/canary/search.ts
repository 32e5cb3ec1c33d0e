import { LIMITS } from "../core/limits.js";
import type { ByteBudget } from "./byte-budget.js";
import { type Decoder, decodersFor, originOf } from "./decoders.js";
import { archiveAtStart, archivesIn, type Candidate } from "./encoded-archives.js";
import { textIn } from "./encodings/text-in.js";
import { unpack } from "./unpack.js";
import { View } from "./view.js";
import { SHORTEST_MATCH } from "./windows.js";

const LONGEST_REMEMBERED = 100_000;
const UTF_16 = /\0[!-~]\0[!-~]\0/;
const WIDE_CHARACTER = /(?<=\0)[^\0](?=\0)/g;
const UTF_32 = /\0[!-~]\0{3}[!-~]\0/;

/** `path` lists the encodings undone to get the text. With `keepsLetters`, its long canaries have been found already. */
export type Visit = (text: string, path: string[], keepsLetters: boolean) => void;

/** The kinds of container in a `within`: `gzip > tar app/.env` gives `["gzip", "tar"]`. */
export function containersOf(within: string | undefined): string[] {
  return within ? within.split(" > ").map((container) => container.split(" ")[0] ?? "") : [];
}

/** Visits a text, and everything that it decodes to. */
export class Search {
  /** Why parts of it could not be searched. */
  readonly unreadable: string[] = [];
  readonly #budget: ByteBudget = { bytes: LIMITS.scannedTrialBytes };
  readonly #searched = new Map<string, number>();
  #archives = 0;

  /** `needsSameLetters` is false if `visit` would find nothing new in a text that keeps its letters. */
  constructor(
    readonly visit: Visit,
    private readonly needsSameLetters: boolean,
  ) {}

  search(text: string, path: string[], layersLeft: number, outer?: Decoder, from?: View): void {
    // Two decoders often give the same text, which needs only one search.
    if (text.length < SHORTEST_MATCH || (this.#searched.get(text) ?? -1) >= layersLeft) return;
    if (text.length <= LONGEST_REMEMBERED) this.#searched.set(text, layersLeft);
    const wide = text.includes("\0") && (UTF_32.test(text) ? "UTF-32" : UTF_16.test(text) && "UTF-16");
    // UTF-16 and UTF-32 do not count as a layer of encoding, since dropping their zeros loses nothing.
    if (wide) {
      this.search(text.replaceAll("\0", ""), [...path, wide], layersLeft);
      // A binary may hold plain text too. That is scanned with its zeros, which may be all that separates two numbers.
      this.visit(text.replace(WIDE_CHARACTER, ""), path, false);
      return;
    }
    this.visit(text, path, outer?.keepsLetters ?? false);
    if (layersLeft === 0) return;

    const view = new View(text, from && outer && originOf(from, outer));
    for (const decoder of decodersFor(layersLeft, outer)) {
      if (layersLeft === 1 && decoder.keepsLetters && !this.needsSameLetters) continue;
      if (decoder.sign === undefined || text.includes(decoder.sign)) this.#decode(view, decoder, path, layersLeft - 1);
    }
    for (const candidate of archivesIn(view, outer === undefined)) this.#open(candidate, path, layersLeft - 1);
  }

  #decode(view: View, decoder: Decoder, path: string[], layersLeft: number): void {
    let inBytes = "";
    for (const decoded of decoder.decode(view)) {
      if (decoded.length < SHORTEST_MATCH) continue;
      if (typeof decoded === "string") this.search(decoded, [...path, decoder.name], layersLeft, decoder, view);
      else {
        const text = textIn(decoded);
        if (text) inBytes += (inBytes && "\n") + text;
        const candidate = archiveAtStart(decoded, decoder.name);
        if (candidate) this.#open(candidate, path, layersLeft);
      }
    }
    if (inBytes) this.search(inBytes, [...path, decoder.name], layersLeft, decoder);
  }

  #open(candidate: Candidate, path: string[], layersLeft: number): void {
    if (this.#archives >= LIMITS.archivesInARow) return;
    const { encoding, bytes, isCertain } = candidate;
    const parts = unpack(bytes, this.#budget);
    const hasOpened = parts.some(({ within }) => within.length > 0);
    if ((isCertain || hasOpened) && ++this.#archives === LIMITS.archivesInARow)
      this.unreadable.push(`it holds over ${LIMITS.archivesInARow} encoded archives`);
    for (const { text, within, unreadable, isOpaque } of parts) {
      // Bytes that only might be an archive are ignored if they do not open. A limit or damage inside is still reported.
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
