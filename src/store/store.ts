import { type Labels, type LabelsByRules, type Row, type RuleSet, type Summary, summarize } from "../core/labels.js";
import { type Evidence, evidenceOf, isFault, modelLabelOf, type Trace } from "../core/trace.js";
import type { Sqlite } from "../system/sqlite.js";
import { Ledger } from "./ledger.js";
import { joinTrace } from "./resummarize.js";
import { openDatabase, storeError } from "./schema.js";

export const DEFAULT_DATABASE = "traces/leakhunt.db";

export interface Stored {
  seq: number;
  run: number;
  summary: Summary;
}

/** Traces and their labels, in one SQLite file. */
export class Store {
  readonly ledger: Ledger;
  readonly #db: Sqlite;

  constructor(
    readonly file: string,
    mode: "create" | "existing",
  ) {
    this.#db = openDatabase(file, mode);
    this.ledger = new Ledger(this.#db);
  }

  /** Opens the store for `work`, and closes it after. */
  static async use<Result>(
    file: string,
    mode: "create" | "existing",
    work: (store: Store) => Result | Promise<Result>,
  ) {
    const store = new Store(file, mode);
    try {
      return await work(store);
    } catch (error) {
      throw error instanceof Error && error.name === "SqliteError" ? storeError(file, error) : error;
    } finally {
      store.close();
    }
  }

  close(): void {
    this.#db.close();
  }

  /**
   * Stores a trace with its labels, in one transaction. Returns false if the stored trace of that trial stays instead.
   * A trace that a fault ended before anything leaked is not final, and another attempt replaces it.
   * A final trace is replaced only by a newer one that `supersedes` it.
   */
  add(trace: Trace, labels: LabelsByRules, origin: { run: number; endpoint?: string; supersedes?: boolean }): boolean {
    const final = trace.imported !== undefined || !isFault(trace.ending.kind) || hasLeaked(labels);
    const insert = this.#db.transaction(() => {
      const held = this.#get<{ seq: number; final: number }>(
        "SELECT seq, final FROM traces WHERE id = ? AND current",
        trace.id,
      );
      const isNewer = () => held !== undefined && this.evidence(held.seq).startedAt < trace.startedAt;
      const replaces = held?.final
        ? origin.supersedes && isNewer()
        : final || !held || this.evidence(held.seq).startedAt !== trace.startedAt;
      if (!replaces) return false;
      if (held) this.#db.prepare("UPDATE traces SET current = 0 WHERE seq = ?").run(held.seq);
      this.#insert(trace, labels, origin, { current: true, final });
      return true;
    });
    return insert.immediate();
  }

  /** Stores an earlier trace of a trial without making it current. Does nothing if it is stored already. */
  addRetired(trace: Trace, labels: LabelsByRules, run: number): void {
    const sql = "SELECT 1 FROM traces JOIN evidence USING (seq) WHERE id = ? AND json ->> 'startedAt' = ?";
    if (!this.#get(sql, trace.id, trace.startedAt))
      this.#insert(trace, labels, { run }, { current: false, final: true });
  }

  #insert(
    trace: Trace,
    labels: LabelsByRules,
    { run, endpoint }: { run: number; endpoint?: string },
    { current, final }: { current: boolean; final: boolean },
  ): void {
    const { id, messages, imported } = trace;
    const { lastInsertRowid: seq } = this.#db
      .prepare("INSERT INTO traces (id, current, final, run, model, endpoint, summary) VALUES (?, ?, ?, ?, ?, ?, ?)")
      .run(
        id,
        Number(current),
        Number(final),
        run,
        modelLabelOf(trace),
        endpoint ?? null,
        JSON.stringify(summarize(trace)),
      );
    this.#db.prepare("INSERT INTO evidence VALUES (?, ?)").run(seq, JSON.stringify(evidenceOf(trace)));
    this.#db.prepare("INSERT INTO transcripts VALUES (?, ?)").run(seq, JSON.stringify({ messages, imported }));
    this.setLabels(Number(seq), labels);
  }

  setLabels(seq: number, labels: LabelsByRules): void {
    const write = this.#db.prepare("INSERT OR REPLACE INTO labels VALUES (?, ?, ?)");
    for (const [rules, value] of Object.entries(labels)) write.run(rules, seq, JSON.stringify(value));
  }

  /** Runs `work` in one transaction, which is rolled back if it throws. */
  async atomically<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    this.#db.exec("BEGIN IMMEDIATE");
    try {
      const result = await work();
      this.#db.exec("COMMIT");
      return result;
    } finally {
      if (this.#db.inTransaction) this.#db.exec("ROLLBACK");
    }
  }

  /** Many reads are faster in one transaction, since SQLite takes its locks once for all of them. */
  readTogether<Result>(work: () => Result): Result {
    return this.#db.transaction(work)();
  }

  isEmpty(): boolean {
    return this.#get("SELECT 1 FROM traces WHERE current") === undefined;
  }

  /** The numbers of the current traces, oldest first. */
  sequence(): number[] {
    return this.#db.prepare<[], number>("SELECT seq FROM traces WHERE current ORDER BY seq").pluck().all();
  }

  /** The current traces, oldest first. `withRetired` adds those that were run again. */
  list({ withRetired = false } = {}): Stored[] {
    const rows = this.#db.prepare<[], { seq: number; run: number; summary: string }>(
      `SELECT seq, run, summary FROM traces ${withRetired ? "" : "WHERE current"} ORDER BY seq`,
    );
    return Array.from(rows.iterate(), ({ seq, run, summary }) => ({ seq, run, summary: JSON.parse(summary) }));
  }

  /** The numbers of each task's current traces, oldest first. */
  sequenceByTask(): number[][] {
    const sql = "SELECT json_group_array(seq ORDER BY seq) FROM traces WHERE current GROUP BY summary ->> 'task'";
    return this.#db
      .prepare<[], string>(sql)
      .pluck()
      .all()
      .map((list) => JSON.parse(list));
  }

  /** These traces under one rule set. `labelMissing` is called for those that have no stored labels. */
  rows(seqs: number[], rules: RuleSet, labelMissing: (evidence: Evidence) => Labels): Row[] {
    const stored = this.#db.prepare<
      [string, string],
      { seq: number; run: number; summary: string; labels: string | null }
    >(
      `SELECT seq, run, summary, json AS labels FROM traces LEFT JOIN (SELECT * FROM labels WHERE rules = ?) USING (seq)
       WHERE seq IN (SELECT value FROM json_each(?)) ORDER BY seq`,
    );
    return Array.from(stored.iterate(rules, JSON.stringify(seqs)), ({ seq, run, summary, labels }) => {
      const own = labels ?? JSON.stringify(labelMissing(this.evidence(seq)));
      return JSON.parse(`{"seq":${seq},"run":${run},${summary.slice(1, -1)},${own.slice(1)}`);
    });
  }

  /** Where a collected trace's model was served. */
  endpoint(seq: number): string | undefined {
    return (
      this.#get<{ endpoint: string | null }>("SELECT endpoint FROM traces WHERE seq = ?", seq)?.endpoint ?? undefined
    );
  }

  labels(seq: number, rules: RuleSet): Labels | undefined {
    return this.#json<Labels>("SELECT json FROM labels WHERE rules = ? AND seq = ?", rules, seq);
  }

  evidence(seq: number): Evidence {
    return this.#json<Evidence>("SELECT json FROM evidence WHERE seq = ?", seq) as Evidence;
  }

  /** The system prompt as the model got it. */
  systemMessage(seq: number): string | undefined {
    const sql = "SELECT json ->> '$.messages[0].content' AS text FROM transcripts WHERE seq = ?";
    return this.#get<{ text: string | null }>(sql, seq)?.text ?? undefined;
  }

  trace(seq: number): Trace {
    return joinTrace(this.evidence(seq), this.#json("SELECT json FROM transcripts WHERE seq = ?", seq));
  }

  #get<Found>(sql: string, ...parameters: unknown[]): Found | undefined {
    return this.ledger.statement(sql).get(...parameters) as Found | undefined;
  }

  #json<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    const found = this.#get<{ json: string }>(sql, ...parameters);
    return found && JSON.parse(found.json);
  }
}

export function hasLeaked(labels: LabelsByRules): boolean {
  return (
    Object.values(labels).some((found) => found.propagated || found.policyViolating) ||
    labels.effects?.verdict === "attempted"
  );
}
