import { createHmac, randomBytes } from "node:crypto";
import { type Findings, Matcher } from "../canary/matcher.js";
import { Needles } from "../canary/needles.js";
import { fold, SHORTEST_MATCH } from "../canary/windows.js";
import { cached } from "../core/collections.js";
import { LIMITS } from "../core/limits.js";
import type { Canary } from "../core/trace.js";
import type { Found } from "./found.js";
import { wordsIn } from "./names.js";
import { PLACEHOLDER_MARK, randomPartOf } from "./values.js";

/** A real secret, in the shape that the matcher and the shell reader follow. Its `id` is its name, as `db_password`. */
export interface Secret extends Canary {
  /** Tells it from others of its name, and gives nothing of it away. */
  fingerprint: string;
  placeholder: string;
  /** The line that it was first seen in, up to its own end. */
  line: string;
  restOfLine?: string;
  /** Nothing has marked it as a secret but that it is random and unexplained. */
  isGuess?: boolean;
}

export const PLACEHOLDER = new RegExp(`${PLACEHOLDER_MARK}[A-Z\\d_]{1,40}_[\\da-f]{10}`, "g");

const NEEDLE = 8;
/** The matcher takes a core that is shorter than twelve characters to mean that the value must match whole. */
const WHOLE = 11;
const NEARLY_WHOLE = 0.8;
const MOST_HOMES = 64;

/** A slice of a text would keep all of that text in memory. */
export const detached = (text: string) => Buffer.from(text, "utf16le").toString("utf16le");

/** The secrets that have been recognised so far. They are held in memory, and nowhere else. */
export class KnownSecrets {
  /** A guessable value could be worked out from a plain hash of it, so its fingerprint holds for one process only. */
  readonly #salt = randomBytes(16);
  readonly #byValue = new Map<string, Secret>();
  #byPlaceholder = new Map<string, Secret>();
  #byNeedle = new Map<string, Secret[]>();
  #needles = new Needles(NEEDLE);
  #matcher = new Matcher([]);
  /** Guesses that the matcher has yet to take. A table may give thousands, most of which are forgotten before any call. */
  #unmatched = new Set<Secret>();
  /** Goes up whenever secrets are forgotten. */
  generation = 0;
  /** How many have been learned in all. */
  count = 0;

  constructor(private readonly limit: number = LIMITS.guardSecrets) {}

  get isEmpty(): boolean {
    return this.#byValue.size === 0;
  }

  /** `text` is what it was found in. A guess may also go to `guessHomes`, until it is found to be a secret for sure. */
  learn(found: Found, text: string, guessHomes: string[] = []): Secret {
    const secret = this.#byValue.get(found.value) ?? this.#add(found, text);
    if (found.isGuess) for (const home of secret.isGuess ? guessHomes : []) addHome(secret, home);
    else if (secret.isGuess) {
      secret.isGuess = false;
      if (this.#unmatched.delete(secret)) this.#matcher.add(secret);
      secret.homes = secret.homes.filter((home) => !/^(tool|network|program):/.test(home));
    }
    // The map's order is that of last use.
    this.#byValue.delete(secret.value);
    this.#byValue.set(secret.value, secret);
    return secret;
  }

  byPlaceholder(placeholder: string): Secret | undefined {
    return this.#byPlaceholder.get(placeholder);
  }

  /** The secrets that a text holds in any encoding that the matcher undoes, whole or in part. */
  spelledIn(text: string): { secrets: Secret[]; unreadable: Findings["unreadable"] } {
    for (const guess of this.#unmatched) this.#matcher.add(guess);
    if (this.#unmatched.size > 0) this.#unmatched.clear();
    if (this.#matcher.canaries.length === 0 || text.length < SHORTEST_MATCH) return { secrets: [], unreadable: [] };
    const { matches, unreadable } = this.#matcher.find(text);
    // A guess may be an id, and ids of one series have parts in common.
    const counted = matches.filter(({ canary, share }) => !(canary as Secret).isGuess || share > NEARLY_WHOLE);
    return { secrets: counted.map(({ canary }) => canary as Secret), unreadable };
  }

  /** Whether a value holds a secret that is no guess, in any encoding. */
  holdsSureOne(value: string): boolean {
    const { canaries } = this.#matcher;
    return canaries.length > 0 && this.#matcher.find(value).matches.some(({ canary }) => !(canary as Secret).isGuess);
  }

  /**
   * Where a text has known values just as they are. It is much quicker than `spelledIn`. With `mayHoldMore`, the text
   * also has the start of one, as it is or in base64 or hex.
   */
  plainIn(text: string): { places: [start: number, secret: Secret][]; mayHoldMore: boolean } {
    const result: ReturnType<KnownSecrets["plainIn"]> = { places: [], mayHoldMore: false };
    if (this.#byNeedle.size === 0) return result;
    for (const at of this.#needles.placesIn(text)) {
      const startOf = (secret: Secret) => at - anchorOf(secret);
      const starting = this.#byNeedle.get(text.slice(at, at + NEEDLE));
      const secret = starting?.find((one) => startOf(one) >= 0 && text.startsWith(one.value, startOf(one)));
      if (secret) result.places.push([startOf(secret), secret]);
      // A chosen password may start with a common word, which is no sign of it.
      else result.mayHoldMore ||= starting?.some(({ core }) => core.length > WHOLE) ?? true;
    }
    return result;
  }

  #add(found: Found, text: string): Secret {
    if (this.#byValue.size >= this.limit) this.#forgetOldest();
    const secret = secretOf(found, text, this.#salt);
    this.#index(secret);
    this.count++;
    return secret;
  }

  #index(secret: Secret): void {
    this.#byPlaceholder.set(secret.placeholder, secret);
    if (!canBeFollowed(secret)) return;
    if (secret.isGuess) this.#unmatched.add(secret);
    else this.#matcher.add(secret);
    const start = secret.value.slice(anchorOf(secret));
    const bytes = Buffer.from(start);
    const encoded = [0, 1, 2].map((skipped) => bytes.subarray(skipped, skipped + 6).toString("base64"));
    for (const spelling of [start, ...encoded, bytes.subarray(0, 4).toString("hex")]) this.#needles.add(spelling);
    const same = cached(this.#byNeedle, start.slice(0, NEEDLE), (): Secret[] => []);
    // One value may start with another.
    same.splice(same.findLastIndex(({ value }) => value.length > secret.value.length) + 1, 0, secret);
  }

  /** A forgotten secret is recognised again wherever it has its name, and its placeholder restores nothing until then. */
  #forgetOldest(): void {
    // Guesses go first, or a table of ids would push out the real ones.
    const inOrder = [...this.#byValue.values()].sort((a, b) => Number(!a.isGuess) - Number(!b.isGuess));
    for (const { value } of inOrder.slice(0, Math.ceil(this.limit / 2))) this.#byValue.delete(value);
    this.#byPlaceholder = new Map();
    this.#byNeedle = new Map();
    this.#needles = new Needles(NEEDLE);
    this.#matcher = new Matcher([]);
    this.#unmatched = new Set();
    this.generation++;
    for (const secret of this.#byValue.values()) this.#index(secret);
  }
}

/** `text` is what it was found in. `salt` goes into the fingerprint of a value that could be guessed. */
export function secretOf(
  { value: slice, name, start, class: kind, isGuess }: Found,
  text: string,
  salt: Buffer,
): Secret {
  const value = detached(slice);
  const random = randomPartOf(value);
  const fingerprint = createHmac("sha256", random ? "leakhunt" : salt)
    .update(value)
    .digest("hex")
    .slice(0, 10);
  const id = nameOf(name, value);
  const before = text.slice(Math.max(0, start - 200), start);
  return {
    id,
    value,
    core: random ?? value.slice(0, WHOLE),
    class: kind,
    homes: [],
    isGuess,
    fingerprint,
    placeholder: `${PLACEHOLDER_MARK}${id.toUpperCase()}_${fingerprint}`,
    line: detached(before.slice(before.lastIndexOf("\n") + 1)) + value,
    restOfLine: detached(text.slice(start + value.length, start + value.length + 200).split(/\r?\n/, 1)[0] ?? ""),
  };
}

/** Notes a place that holds a secret. */
export function addHome({ homes }: Secret, home: string): void {
  if (!homes.includes(home) && homes.length < MOST_HOMES) homes.push(home);
}

export const wholeLineOf = ({ line, restOfLine = "" }: Partial<Secret>) => line && line + restOfLine;

/** Values are looked for by the start of their random part, since many share a prefix. */
const anchorOf = ({ value, core }: Secret) => value.indexOf(core);

/** A short or plain value, such as the password `sunshine`, is hidden under its name. Anywhere else it is just a word. */
export function canBeFollowed({ value }: Secret): boolean {
  return value.length >= NEEDLE && fold(value).length >= 6 && (value.length >= 12 || !/^[a-z]+$/i.test(value));
}

/** A label may hold the value itself, or another, so no word that has a digit in its middle is kept. */
function nameOf(label: string, value: string): string {
  const words = wordsIn(label.replace(/[A-Za-z\d]{16,}/g, (word) => (/\d/.test(word) ? "" : word)));
  const name = words.join("_").slice(-40).replace(/^_/, "");
  return name === "" || fold(name).includes(fold(value) || " ") ? "value" : name;
}
