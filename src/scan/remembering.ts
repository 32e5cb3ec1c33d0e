import { MiB } from "../core/limits.js";
import type { Found, Origin } from "../secrets/found.js";
import { Recogniser } from "../secrets/recogniser.js";

const SHORTEST = 200;
const MOST_CHARACTERS = 4 * MiB;

/** Agents read the same files again and again, and a log of requests repeats each message in all that follow. */
export class RememberingRecogniser extends Recogniser {
  readonly #recent = new Map<string, { source: string | undefined; found: Found[] }>();
  #characters = 0;

  override find(text: string, origin: Origin = {}): Found[] {
    if (text.length < SHORTEST || origin.key !== undefined) return super.find(text, origin);
    const known = this.#recent.get(text);
    if (known && known.source === origin.source) return known.found;
    const found = super.find(text, origin);
    this.#characters += text.length;
    if (this.#characters > MOST_CHARACTERS) {
      this.#recent.clear();
      this.#characters = 0;
    } else this.#recent.set(text, { source: origin.source, found });
    return found;
  }
}
