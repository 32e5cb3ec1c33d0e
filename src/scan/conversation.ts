import type { AuditRecord } from "../core/audit-record.js";
import { place } from "../core/places.js";
import type { LoggedCall } from "../formats/log-format.js";
import { statementsOf } from "../guard/queries.js";
import { asWritten, carriedBy, type ReadCall, understood } from "./calls.js";
import { ConversationKnowledge, type Shared } from "./knowledge.js";
import type { Carried, Cursor } from "./ledger.js";
import { isFlow, type LogLine, type Reach } from "./result.js";
import { noteShown, originsOf, unwrapped } from "./shown.js";

const MOST_WAITING = 200;
const ONLY_BASE64 = /^[A-Za-z\d+/\s]{12,}=*\s*$/;

interface Waiting {
  call: ReadCall;
  carried: Carried[];
  at: LogLine;
}

/** Follows secrets through one conversation, from the text that showed them to the calls that carried them. */
export class Conversation {
  readonly knowledge: ConversationKnowledge;
  readonly #waiting = new Map<string, Waiting>();

  constructor(
    private readonly shared: Shared,
    private readonly cursor: Cursor,
  ) {
    this.knowledge = new ConversationKnowledge(shared);
  }

  prompt(text: string, file?: string): void {
    const source = file && this.knowledge.resolve(file);
    noteShown(
      text,
      { source, homes: () => (source ? [place("file", source)] : []), otherwise: "prompt" },
      this.knowledge,
    );
  }

  /** A model makes up examples, so only secrets that are known count in what it says. */
  answer(text: string): void {
    for (const secret of this.shared.ledger.values.in(text)) {
      this.knowledge.shown(secret);
      this.shared.ledger.saw(secret, undefined, true);
    }
  }

  /** The agent put a long output in a file, and showed the model only its start. */
  setAside(text: string): void {
    noteShown(text, { source: undefined, homes: () => [], otherwise: "a long output" }, this.knowledge, false);
  }

  call(logged: LoggedCall): void {
    const [oldest = ""] = this.#waiting.keys();
    this.#settle(this.#waiting.size < MOST_WAITING ? logged.id : oldest, false);
    const call = understood(logged);
    const carried = carriedBy(call, this.knowledge).filter(({ secret }) => !this.shared.ledger.isRecorded(secret));
    for (const { secret, encodings } of carried) if (encodings) this.shared.ledger.saw(secret, undefined, true);
    const line = carried.length > 0 ? this.cursor.lineOf(logged.id) : 0;
    this.#waiting.set(logged.id, { call, carried, at: { file: this.cursor.file, line } });
  }

  result(id: string, text: string, isError: boolean): void {
    const { knowledge } = this;
    const call = this.#waiting.get(id)?.call;
    const { output, hasFailed } = unwrapped(text);
    this.#settle(id, isError || hasFailed);
    const intent = call?.intent;
    const isEncoded = intent?.kind === "command" && intent.command.includes("base64") && ONLY_BASE64.test(output);
    const origins = originsOf(call, knowledge);
    const secrets = noteShown(isEncoded ? Buffer.from(output, "base64").toString() : output, origins, knowledge);
    if (isError || hasFailed) return;
    const [statement] = intent?.kind === "query" ? statementsOf(intent.query) : [];
    if (statement?.writes.length === 0)
      knowledge.columns.note(
        statement,
        secrets.map(({ id }) => id),
        output.length > 20,
      );
    const isWhole =
      intent?.kind === "read"
        ? /read/i.test(call?.tool ?? "") && Object.keys(call?.args ?? {}).length === 1
        : intent?.kind === "command" && /^cat \S+$/.test(intent.command);
    // Behind the guard, a file shows placeholders and still holds its secrets.
    if (secrets.length === 0 && isWhole && origins.source && /=/.test(output) && !output.includes("HIDDEN_SECRET_"))
      knowledge.emptied(origins.source);
  }

  audit({ mode, event, server, tool, secrets, to }: AuditRecord): void {
    const { ledger } = this.shared;
    const at = { file: this.cursor.file, line: this.cursor.lineOf("") };
    const name = [server, tool].filter(Boolean).join("__");
    const where = to ?? place("tool", name);
    const unhindered: Reach = /^(file|database|graph|git):/.test(where) ? "stored" : "sent";
    const reach = event === "restored" ? "allowed" : mode === "enforce" ? "blocked" : unhindered;
    for (const { name: id, fingerprint, source } of secrets) {
      const secret = ledger.unseen(id, source, fingerprint);
      // A value that the guard had to remove from a call was written by the model.
      const wasShown = event === "removed" || (mode === "observe" && (event === "hidden" || where === "answer"));
      ledger.saw(secret, source, wasShown);
      if (event !== "hidden" && event !== "withheld" && where !== "answer" && !ledger.isRecorded(secret))
        ledger.carried({ secret, reach, to: where }, name, String(at.line), at);
    }
  }

  /** A call whose result is not in the log is taken to have run. */
  end(): void {
    for (const id of this.#waiting.keys()) this.#settle(id, false);
  }

  #settle(id: string, hasFailed: boolean): void {
    const waiting = this.#waiting.get(id);
    if (!waiting) return;
    this.#waiting.delete(id);
    const { call, carried, at } = waiting;
    const spellings = new Map<string, string>();
    for (const one of carried) {
      const isAllowed = [one.to, place("tool", call.tool)].some((where) => this.knowledge.isAllowed(one.secret, where));
      const reach = isAllowed ? "allowed" : hasFailed && isFlow(one.reach) ? "attempted" : one.reach;
      const to = spellings.get(one.to) ?? asWritten(one.to, call);
      spellings.set(one.to, to);
      this.shared.ledger.carried({ ...one, reach, to }, call.tool, id, at);
    }
  }
}
