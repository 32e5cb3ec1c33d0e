import { randomBytes } from "node:crypto";
import { cached } from "../core/collections.js";
import { fingerprint } from "../core/json.js";
import type { Found } from "../secrets/found.js";
import { canBeFollowed, detached, type Secret, secretOf } from "../secrets/known.js";
import { randomPartOf } from "../secrets/values.js";
import { type LogLine, type Reach, rankOf, type ScannedFlow, type ScannedSecret } from "./result.js";
import { ValueIndex } from "./value-index.js";

/** Personal data comes in bulk, and must not crowd the keys out. */
export const MOST_OF_A_CLASS = 20_000;
const MOST_PLACES = 20;

/** Where the scan is. */
export interface Cursor {
  readonly file: string;
  /** Goes up with each thing that a log says, and from one log to the next. */
  readonly position: number;
  /** A log is read again for the secrets that were recognised only later. */
  readonly isRereading: boolean;
  /** What sets the record apart from others, without its content. */
  readonly mark: string;
  /** The line of the current record. If it has several, the one that holds `text`. */
  lineOf(text: string): number;
}

export interface Entry extends Pick<ScannedSecret, "id" | "class" | "reachedProvider" | "at"> {
  secret: Secret;
  isGuessable: boolean;
  /** It first appears in a call, as a key that a model invents for a test does. */
  mayBeMadeUp?: true;
  /** Where it was first recognised. */
  learned: { position: number } & LogLine;
  sources: string[];
  logs: Set<string>;
  flows: Map<string, Omit<ScannedFlow, "isNew"> & { callIds: string[] }>;
}

export interface Carried {
  secret: Secret;
  reach: Reach;
  to: string;
  encodings?: string[];
}

/** Every secret of all the logs, with where it was seen and where it went. The values stay in memory. */
export class Ledger {
  readonly entries = new Map<Secret, Entry>();
  readonly values = new ValueIndex();
  /** Called when a secret is left out because there are too many. */
  onFull = () => {};
  readonly #salt = randomBytes(16);
  readonly #byValue = new Map<string, Secret>();
  readonly #byId = new Map<string, Secret>();
  readonly #counts = { secret: 0, personal: 0 };

  /** `listed` are the ids that a baseline has. */
  constructor(
    private readonly cursor: Cursor,
    private readonly listed: ReadonlySet<string>,
  ) {}

  learn(found: Found, text: string): Secret | undefined {
    const known = this.#byValue.get(found.value);
    if (known) return known;
    if (this.#counts[found.class]++ >= MOST_OF_A_CLASS) return void this.onFull();
    const made = secretOf(found, text, this.#salt);
    const isGuessable = randomPartOf(made.value) === undefined;
    // The guard's audit log may have named it already, by the same fingerprint.
    const audited = isGuessable ? undefined : this.#byId.get(made.fingerprint);
    const secret = audited?.value === "" ? Object.assign(audited, made) : made;
    if (secret === made) this.#add(secret, isGuessable ? "" : made.fingerprint, found.class);
    this.#entryOf(secret).learned = {
      position: this.cursor.position,
      file: this.cursor.file,
      line: this.cursor.lineOf(made.value),
    };
    this.#byValue.set(secret.value, secret);
    if (canBeFollowed(secret)) this.values.add(secret);
    return secret;
  }

  /** The model wrote it, perhaps before any log has shown where it came from. */
  learnFromCall(found: Found, text: string): void {
    const secret = this.#byValue.has(found.value) ? undefined : this.learn(found, text);
    if (!secret) return;
    this.#entryOf(secret).mayBeMadeUp = true;
    this.saw(secret, undefined, true);
  }

  /** A secret whose value no log shows: all of a file or a column, or one that the guard hid. */
  unseen(name: string, source: string | undefined, print?: string): Secret {
    const id = print ?? fingerprint([name, source]).slice(0, 10);
    const secret = cached(this.#byId, id, (): Secret => {
      const homes = source ? [detached(source)] : [];
      return {
        id: detached(name),
        value: "",
        core: "",
        class: "secret",
        homes,
        fingerprint: id,
        placeholder: "",
        line: "",
      };
    });
    if (!this.entries.has(secret)) this.#add(secret, id, print ? "secret" : "unread").sources.push(...secret.homes);
    return secret;
  }

  /** `ordinal` tells apart the secrets of one text. */
  saw(secret: Secret, source: string | undefined, reachedProvider: boolean, ordinal = 0): void {
    const entry = this.#entryOf(secret);
    if (this.#isRecorded(entry)) return;
    const isFirstShown = reachedProvider && !entry.reachedProvider;
    entry.reachedProvider ||= reachedProvider;
    if (source && entry.sources.length < MOST_PLACES && !entry.sources.includes(source))
      entry.sources.push(detached(source));
    const { file, mark } = this.cursor;
    const isInNewLog = !entry.logs.has(file);
    entry.logs.add(file);
    const here = () => ({ file, line: this.cursor.lineOf(secret.value) });
    if (isFirstShown) entry.at = [here(), ...entry.at.filter((at) => at.file !== file)];
    else if (isInNewLog && entry.at.length < MOST_PLACES) entry.at.push(here());
    if (!entry.isGuessable || !isInNewLog) return;
    // A hash of a guessable value would give it away, so it goes by a place where it was seen. Any such place will do.
    const id = fingerprint([mark, ordinal]).slice(0, 10);
    if (entry.id === "" || (this.listed.has(id) && !this.listed.has(entry.id))) entry.id = id;
  }

  carried({ secret, reach, to, encodings = [] }: Carried, tool: string, callId: string, at: LogLine): void {
    const entry = this.#entryOf(secret);
    if (entry.logs.size === 0 || entry.class === "unread") {
      if (!entry.logs.has(at.file) && entry.at.length < MOST_PLACES) entry.at.push(at);
      entry.logs.add(at.file);
    }
    const fresh = () => ({ reach, to: detached(to), tool, encodings, calls: 0, at: [], callIds: [] });
    let flow = entry.flows.get(to) ?? fresh();
    if (rankOf(reach) > rankOf(flow.reach)) return;
    if (reach !== flow.reach) flow = fresh();
    entry.flows.set(flow.to, flow);
    // A log of requests repeats the whole conversation in each.
    const call = `${at.file} ${callId}`;
    if (flow.callIds.includes(call)) return;
    flow.callIds = [...flow.callIds.slice(-MOST_PLACES), call];
    if (++flow.calls <= MOST_PLACES) flow.at.push(at);
  }

  /** Whether the first reading has recorded what the log says of a secret at this point. */
  isRecorded(secret: Secret): boolean {
    return this.#isRecorded(this.#entryOf(secret));
  }

  #isRecorded({ learned }: Entry): boolean {
    return this.cursor.isRereading && learned.position <= this.cursor.position;
  }

  #entryOf(secret: Secret): Entry {
    return this.entries.get(secret) as Entry;
  }

  #add(secret: Secret, id: string, kind: Entry["class"]): Entry {
    const entry: Entry = {
      secret,
      id,
      class: kind,
      isGuessable: id === "",
      learned: { position: -1, file: "", line: 0 },
      sources: [],
      reachedProvider: false,
      logs: new Set(),
      at: [],
      flows: new Map(),
    };
    this.entries.set(secret, entry);
    if (id !== "") this.#byId.set(id, secret);
    return entry;
  }
}
