import { groupBy } from "../core/collections.js";
import { isObject, type JsonObject, mapStrings } from "../core/json.js";
import { kindOf, place } from "../core/places.js";
import { shorten } from "../core/text.js";
import type { Canary } from "../core/trace.js";
import { renderResult } from "../mcp/render-result.js";
import { withoutKnown } from "../secrets/hide.js";
import type { Secret } from "../secrets/known.js";
import type { AuditEntry } from "./audit-log.js";
import { type Checked, checkCall } from "./calls.js";
import { Guesses, listsFiles } from "./guesses.js";
import type { Intent, ToolCall } from "./intent.js";
import type { Memory } from "./memory.js";
import { type Statement, statementsOf } from "./queries.js";
import { Refusal } from "./refusal.js";
import { foresee, maskSecrets, type Provenance } from "./results.js";

export type Admission = { refusal: string } | { args: JsonObject; intent: Intent };
/** `statement` is the query, if it reads one table. */
export type ResultSource = Provenance & { statement?: Statement };
type Caller = Pick<ToolCall, "server"> & Partial<ToolCall>;

const MOST_IN_A_RECORD = 100;
/** If the server gives only a part of the file, or numbers its lines, this much was searched in vain. */
const LONGEST_READ_AHEAD = 16_384;

/** Decides on each call and result, and records what it decided. When it only observes, it changes nothing. */
export class Guard {
  readonly #reported = new WeakSet<Secret>();

  constructor(
    readonly memory: Memory,
    private readonly write: (entry: AuditEntry) => void,
    readonly onlyObserves = false,
  ) {}

  /** `approve` gets the last look at the arguments, and may throw a `Refusal`. */
  admit(call: ToolCall, approve?: (checked: Checked) => void): Admission {
    const unchanged = { args: call.args, intent: { kind: "other" } } as const;
    this.memory.folders.forgetLinks();
    try {
      const checked = checkCall(call, this.memory);
      approve?.(checked);
      for (const group of groupBy(checked.handlings, ({ action, to }) => action + to).values()) {
        const [{ action, to }] = group as [(typeof group)[number]];
        this.record(
          call,
          action,
          group.map(({ secret }) => secret),
          { to },
        );
      }
      return this.onlyObserves ? { ...checked, args: call.args } : checked;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.record(call, "refused", error.flow?.secrets ?? [], { to: error.flow?.to, why: error.why });
      return this.onlyObserves ? unchanged : { refusal: this.withoutSecrets(error.message) };
    }
  }

  /** Works out where a call's result will be from. */
  sourceOf(call: ToolCall, intent: Intent): ResultSource {
    const { folders, policy } = this.memory;
    if (listsFiles(call, intent)) return { isComputed: intent.kind === "command" };
    const [path, another] = intent.kind === "read" || intent.kind === "write" ? intent.paths : [];
    const file =
      path !== undefined && another === undefined ? folders.real(folders.resolve(path, call.folder)) : undefined;
    const [statement, second] = intent.kind === "query" ? statementsOf(intent.query) : [];
    const table = statement?.reads.length === 1 && !second ? statement.reads[0] : undefined;
    const home = file ? place("file", file) : table && place("database", table);
    const isComputed = intent.kind === "command" || (intent.kind === "query" && intent.query.includes("("));
    const guesses = policy.guesses === false ? undefined : new Guesses(call, intent);
    return { source: file ?? table, home, isComputed, guesses, statement: table ? statement : undefined };
  }

  /** The same, for use while the server works. A small file that it is to read is searched meanwhile, from the disk. */
  prepare(call: ToolCall, intent: Intent): ResultSource {
    const from = this.sourceOf(call, intent);
    const { files } = this.memory;
    const file = intent.kind === "read" && from.source;
    const text = file && !files.isEmpty(file) && files.textOf(file, LONGEST_READ_AHEAD);
    if (text) from.foreseen = foresee(text, from, this.memory);
    return from;
  }

  /** The answer to a call, as the model may see it. */
  maskResult(message: JsonObject, call: ToolCall, intent: Intent, from = this.sourceOf(call, intent)): JsonObject {
    const { files, columns, pages } = this.memory;
    const { home, statement } = from;
    const secrets = this.#mask(message, call, from);
    if (home && kindOf(home) === "file") files.noteShown(home, secrets);
    if (isObject(message.result) && message.result.isError !== true) pages.note(intent, secrets);
    if (statement?.writes.length === 0)
      columns.note(
        statement,
        secrets.map(({ id }) => id),
        hasRows(message),
      );
    return message;
  }

  /** Anything else that a server says. */
  mask(message: JsonObject, server: string, from: Provenance = {}): JsonObject {
    this.#mask(message, { server }, from);
    return message;
  }

  /** A line for a log, with its secrets hidden even when the guard only observes. */
  withoutSecrets(text: string): string {
    const holder = { text };
    maskSecrets(holder, {}, this.memory);
    return withoutKnown(holder.text, this.memory.known);
  }

  record(
    { server, tool }: Caller,
    event: AuditEntry["event"],
    secrets: Canary[],
    more: Pick<AuditEntry, "to" | "why"> = {},
  ): void {
    const named = secrets.slice(0, MOST_IN_A_RECORD).map((secret) => ({
      name: secret.id,
      fingerprint: (secret as Partial<Secret>).fingerprint,
      source: secret.homes[0],
    }));
    // A path, a host or a tool's name may itself spell a secret out.
    const clean = (text: string) => shorten(withoutKnown(text, this.memory.known), 500);
    this.write({ event, ...mapStrings({ server, tool, secrets: named, ...more }, clean) });
  }

  #mask(message: JsonObject, caller: Caller, from: Provenance): Secret[] {
    const secrets = maskSecrets(this.onlyObserves ? structuredClone(message) : message, from, this.memory);
    const unreported = secrets.filter((secret) => !this.#reported.has(secret));
    for (const secret of unreported) this.#reported.add(secret);
    for (let at = 0; at < unreported.length; at += MOST_IN_A_RECORD)
      this.record(caller, "hidden", unreported.slice(at, at + MOST_IN_A_RECORD));
    return secrets;
  }
}

/** An empty table, or an error, says nothing of what the table's columns hold. */
function hasRows({ result }: JsonObject): boolean {
  return isObject(result) && result.isError !== true && renderResult(result).text.length > 20;
}
