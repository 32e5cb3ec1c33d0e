import { basename } from "node:path";
import { codeOf } from "../core/errors.js";
import { isObject, type JsonObject } from "../core/json.js";
import { thousands } from "../core/text.js";
import { logBytes } from "../formats/log-bytes.js";
import type { LogListener } from "../formats/log-format.js";
import { LOG_FORMATS } from "../formats/log-formats.js";
import { type Splitter, splitterFor } from "../formats/log-records.js";
import type { Policy } from "../guard/policy.js";
import { Conversation } from "./conversation.js";
import type { Shared } from "./knowledge.js";
import { holdsLaterSecret } from "./later-secrets.js";
import { type Cursor, Ledger, MOST_OF_A_CLASS } from "./ledger.js";
import { RecordLines } from "./record-lines.js";
import { RememberingRecogniser } from "./remembering.js";
import type { LogFault } from "./result.js";

const FORMATS = Object.entries(LOG_FORMATS);
const POSITIONS_IN_A_LOG = 2 ** 32;
const MOST_CONVERSATIONS = 64;
const MOST_FAULTS_IN_A_LOG = 5;
/** Claude Code keeps a long output in a file beside the session. */
const LONG_OUTPUT = /(^|\/)tool-results\/[^/]+$/;
const LONG_OUTPUTS = "claude-code long output";

/** Reads logs one record at a time, and keeps only what concerns secrets. */
export class Scanner implements Cursor {
  file = "";
  position = 0;
  isRereading = false;
  calls = 0;
  readonly ledger: Ledger;
  readonly logs: Record<string, number> = {};
  readonly unknownFiles: string[] = [];
  readonly unknownRecords = new Map<string, number>();
  readonly #shared: Shared;
  readonly #conversations = new Map<string, Conversation>();
  readonly #listener = this.#newListener();
  readonly #lines = new RecordLines();
  #conversation: Conversation | undefined;
  #conversationId: string | undefined;
  #record: JsonObject = {};
  #callId = "";
  #log = newLog();

  /** `listed` are the ids of the secrets in a baseline. */
  constructor(
    policy: Policy,
    listed: ReadonlySet<string>,
    readonly faults: LogFault[],
  ) {
    this.ledger = new Ledger(this, listed);
    this.ledger.onFull = () =>
      this.#fault(`the logs hold over ${thousands(MOST_OF_A_CLASS)} secrets. Scan fewer at a time`);
    this.#shared = { ledger: this.ledger, recogniser: new RememberingRecogniser(policy), policy };
  }

  get mark(): string {
    return [
      basename(this.file).replace(/\.gz$/, ""),
      this.position % POSITIONS_IN_A_LOG,
      this.#callId,
      this.#record.timestamp,
    ].join();
  }

  lineOf(text: string): number {
    return this.#lines.lineOf(text);
  }

  async scan(files: string[]): Promise<void> {
    for (const [index, file] of files.entries()) await this.#read(file, index);
    const last = [...this.ledger.entries.values()].reduce((most, { learned }) => Math.max(most, learned.position), -1);
    this.isRereading = true;
    this.#conversations.clear();
    for (const [index, file] of files.entries())
      if (index * POSITIONS_IN_A_LOG <= last && (await holdsLaterSecret(file, index * POSITIONS_IN_A_LOG, this.ledger)))
        await this.#read(file, index);
  }

  async #read(file: string, index: number): Promise<void> {
    this.file = file;
    this.position = index * POSITIONS_IN_A_LOG;
    this.#lines.start("", 1);
    const log = newLog();
    this.#log = log;
    let splitter: Splitter | undefined;
    let isUnreadable = false;
    try {
      for await (const chunk of logBytes(file)) {
        splitter ??= LONG_OUTPUT.test(file)
          ? this.#longOutput()
          : splitterFor(chunk, {
              record: (value, line, text) => this.#take(value, line, text),
              fault: (why, line) => this.#fault(why, line),
            });
        if (!splitter) break;
        splitter.push(chunk);
      }
    } catch (error) {
      const code = codeOf(error);
      if (code === undefined) throw error;
      isUnreadable = true;
      this.#fault(code.startsWith("Z_") ? "its gzip data is cut off or damaged" : `it cannot be read (${code})`);
    }
    splitter?.end();
    this.#leaveConversation();
    for (const conversation of this.#conversations.values()) conversation.end();
    if (this.isRereading) return;
    if (log.lack && !log.hasContent) this.#fault(log.lack, 1);
    const [format] = log.readers.keys();
    if (format === undefined && !isUnreadable) return void this.unknownFiles.push(file);
    if (format) this.logs[format] = (this.logs[format] ?? 0) + 1;
    this.faults.push(...log.faults);
    for (const [type, count] of log.unknown)
      this.unknownRecords.set(type, (this.unknownRecords.get(type) ?? 0) + count);
  }

  /** It is read in runs of whole lines. */
  #longOutput(): Splitter {
    this.#log.readers.set(LONG_OUTPUTS, () => {});
    let [rest, line]: [Buffer, number] = [Buffer.alloc(0), 1];
    const take = (bytes: Buffer) => {
      const text = bytes.toString();
      this.#lines.start(text, line);
      this.#next().setAside(text);
      line += text.split("\n").length - 1;
    };
    return {
      push: (chunk) => {
        const end = chunk.lastIndexOf(10) + 1 || chunk.length;
        take(Buffer.concat([rest, chunk.subarray(0, end)]));
        rest = chunk.subarray(end);
      },
      end: () => take(rest),
    };
  }

  #take(value: unknown, line: number, text: string): void {
    this.#lines.start(text, line);
    if (Array.isArray(value)) this.#leaveConversation();
    for (const record of Array.isArray(value) ? value : [value]) {
      const [name, format] = (isObject(record) && FORMATS.find(([, one]) => one.recognises(record))) || [];
      if (!name || !format) {
        this.#listener.unknown(isObject(record) ? record.type : undefined);
        continue;
      }
      const read = this.#log.readers.get(name) ?? format.open(this.#listener);
      this.#log.readers.set(name, read);
      this.#record = record;
      try {
        this.#follow(() => read(record));
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        this.#fault("a record nests too deep, or is too large");
      }
    }
  }

  /** One record may be a whole conversation, which sends a value before anything says that it is a secret. */
  #follow(read: () => void): void {
    const [start, calls, secrets] = [this.position, this.calls, this.ledger.entries.size];
    read();
    if (this.isRereading || this.calls - calls < 2 || this.ledger.entries.size === secrets) return;
    [this.position, this.isRereading] = [start, true];
    try {
      read();
    } finally {
      this.isRereading = false;
    }
  }

  /** The conversation that the log's next statement is part of. */
  #next(): Conversation {
    this.position++;
    this.#log.hasContent = true;
    this.#conversation ??= new Conversation(this.#shared, this);
    return this.#conversation;
  }

  #leaveConversation(): void {
    if (this.#conversationId === undefined) this.#conversation?.end();
    [this.#conversation, this.#conversationId, this.#callId] = [undefined, undefined, ""];
  }

  #enter(id: string): void {
    this.#conversation = this.#conversations.get(id) ?? new Conversation(this.#shared, this);
    this.#conversationId = id;
    // The map's order is that of last use.
    this.#conversations.delete(id);
    this.#conversations.set(id, this.#conversation);
    const [oldest] = this.#conversations;
    if (!oldest || this.#conversations.size <= MOST_CONVERSATIONS) return;
    oldest[1].end();
    this.#conversations.delete(oldest[0]);
  }

  #fault(why: string, line = this.lineOf("")): void {
    const { faults } = this.#log;
    if (faults.filter((fault) => fault.why === why).length < MOST_FAULTS_IN_A_LOG && faults.at(-1)?.line !== line)
      faults.push({ file: this.file, line, why });
  }

  #newListener(): LogListener {
    let folder: [given: string, conversation?: Conversation] = [""];
    return {
      conversation: (id) => {
        if (id !== undefined && id === this.#conversationId) return;
        this.#leaveConversation();
        if (id !== undefined) this.#enter(id);
      },
      folder: (path) => {
        this.#conversation ??= new Conversation(this.#shared, this);
        if (folder[0] === path && folder[1] === this.#conversation) return;
        folder = [path, this.#conversation];
        this.#conversation.knowledge.folder = this.#conversation.knowledge.resolve(path);
      },
      prompt: (text, file) => this.#next().prompt(text, file),
      answer: (text) => this.#next().answer(text),
      call: (call) => {
        const conversation = this.#next();
        if (!this.isRereading) this.calls++;
        conversation.call(call);
        if (conversation.knowledge.unsearched) this.#fault(conversation.knowledge.unsearched);
        conversation.knowledge.unsearched = undefined;
      },
      result: (id, text, hasFailed) => {
        this.#callId = id;
        this.#next().result(id, text, hasFailed);
      },
      audit: (record) => this.#next().audit(record),
      unknown: (type) => {
        const name = typeof type === "string" && /^[a-z][a-z_.-]{0,40}$/i.test(type) ? type : "other";
        if (!this.isRereading) this.#log.unknown.set(name, (this.#log.unknown.get(name) ?? 0) + 1);
      },
      lacks: (what) => {
        this.#log.lack = what;
      },
    };
  }
}

/** What is gathered about the log that is being read. It counts only if the log turns out to have a format. */
function newLog() {
  return {
    readers: new Map<string, (record: JsonObject) => void>(),
    faults: [] as LogFault[],
    unknown: new Map<string, number>(),
    hasContent: false,
    lack: "",
  };
}
