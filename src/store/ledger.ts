import { hostname } from "node:os";
import type { Statement } from "better-sqlite3";
import { cached } from "../core/collections.js";
import type { Tokens } from "../core/model.js";
import type { RunInputs, Session } from "../core/run-inputs.js";
import { isAlive } from "../system/processes.js";
import type { Sqlite } from "../system/sqlite.js";

/** What a run set out to do. It holds no key. */
export interface RunPlan {
  trials: string[];
  /** By model label. */
  endpoints: Record<string, string>;
  /** The file and line of each task. */
  locations?: Record<string, string>;
  /** For a shard or a merge of shards, the trials of them all. `trials` are those that it has. */
  whole?: string[];
  /** Its trials are sessions of `serve`. */
  served?: boolean;
  /** A later run was asked for, but has not stored its plan. It may have failed to start. */
  isOvertaken?: boolean;
  /** What it was made from: one entry, or one for each merged shard. Earlier releases stored none. */
  inputs?: RunInputs[];
  /** Each start of `serve`, oldest first, with its own inputs. */
  sessions?: Session[];
}

export function inputsIn({ inputs = [], sessions = [] }: RunPlan): RunInputs[] {
  return [...inputs, ...sessions.map((session) => session.inputs)];
}

const IN_LIST = "(SELECT value FROM json_each(?))";

/** The store's record of runs: their plans, what they spent, and who is running which trial. */
export class Ledger {
  readonly #statements = new Map<string, Statement>();

  constructor(private readonly db: Sqlite) {}

  statement(sql: string): Statement {
    return cached(this.#statements, sql, () => this.db.prepare(sql));
  }

  /** Reused traces move to the new run, so that tables show what was last asked for. Trials in `retiring` start anew. */
  startRun(plan: RunPlan, retiring: string[] = []): number {
    const [ids, retired] = [JSON.stringify(plan.trials), JSON.stringify(retiring)];
    const start = this.db.transaction(() => {
      const insert = this.statement("INSERT INTO runs (started_at, plan) VALUES (?, ?)");
      const run = Number(insert.run(Date.now(), JSON.stringify(plan)).lastInsertRowid);
      if (retiring.length > 0) {
        this.statement(`UPDATE traces SET current = 0 WHERE current AND id IN ${IN_LIST}`).run(retired);
        this.statement(`UPDATE spend SET current = 0 WHERE trial IN ${IN_LIST}`).run(retired);
      }
      this.statement(`UPDATE traces SET run = ? WHERE current AND id IN ${IN_LIST}`).run(run, ids);
      return run;
    });
    return start.immediate();
  }

  latestRun(): { id: number; startedAt: number; plan: RunPlan } | undefined {
    const run = this.statement("SELECT id, started_at AS startedAt, plan FROM runs ORDER BY id DESC LIMIT 1").get() as
      | { id: number; startedAt: number; plan: string }
      | undefined;
    return run && { ...run, plan: JSON.parse(run.plan) };
  }

  /** Every run's plan, by the run's number. */
  plans(): Map<number, RunPlan> {
    const runs = this.statement("SELECT id, plan FROM runs").all() as { id: number; plan: string }[];
    return new Map(runs.map(({ id, plan }) => [id, JSON.parse(plan)]));
  }

  amendPlan(run: number, change: (plan: RunPlan) => Partial<RunPlan>): void {
    const amend = this.db.transaction(() => {
      const plan = JSON.parse(this.statement("SELECT plan FROM runs WHERE id = ?").pluck().get(run) as string);
      this.statement("UPDATE runs SET plan = ? WHERE id = ?").run(JSON.stringify({ ...plan, ...change(plan) }), run);
    });
    amend.immediate();
  }

  /** Records that a new run was asked for, so that `gate` does not pass on the previous run if this one fails to start. */
  noteAttempt(): void {
    this.statement(
      "UPDATE runs SET plan = json_set(plan, '$.isOvertaken', json('true')) WHERE id = (SELECT max(id) FROM runs)",
    ).run();
  }

  /**
   * Adds a session of `serve` to the latest run if that is one of sessions too, and else starts a run. It is called when
   * the session opens, and again with `hasBegun` at its first tool call, which adds its trial to the plan.
   */
  addSession(session: Session, locations: RunPlan["locations"], hasBegun: boolean): number {
    const extend = this.db.transaction(() => {
      const latest = this.latestRun();
      const isOpen = latest?.plan.served && latest.plan.sessions;
      const run = isOpen ? latest.id : this.startRun({ trials: [], endpoints: {}, served: true });
      this.statement("UPDATE runs SET started_at = ? WHERE id = ?").run(Date.now(), run);
      this.amendPlan(run, (plan) => ({
        trials: hasBegun ? [...plan.trials, session.trial] : plan.trials,
        sessions: [...(plan.sessions ?? []).filter(({ trial }) => trial !== session.trial), session],
        locations: { ...plan.locations, ...locations },
        isOvertaken: undefined,
      }));
      return run;
    });
    return extend.immediate();
  }

  isFinished(trial: string): boolean {
    return this.statement("SELECT 1 FROM traces WHERE id = ? AND current AND final").get(trial) !== undefined;
  }

  /** Where the latest finished trace under this label came from, leaving out some trials. */
  endpointOf(model: string, except: string[]): string | undefined {
    const latest = this.statement(
      `SELECT endpoint FROM traces
       WHERE model = ? AND current AND final AND endpoint NOT NULL AND id NOT IN ${IN_LIST} ORDER BY seq DESC`,
    );
    return latest.pluck().get(model, JSON.stringify(except)) as string | undefined;
  }

  addSpend(trial: string, run: number, tokens: Tokens): void {
    const { promptTokens, completionTokens, cachedTokens = 0, cacheWriteTokens = 0 } = tokens;
    if (promptTokens + completionTokens === 0) return;
    this.statement(
      `INSERT INTO spend VALUES (?, ?, 1, ?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET prompt_tokens = prompt_tokens + excluded.prompt_tokens,
           completion_tokens = completion_tokens + excluded.completion_tokens,
           cached_tokens = cached_tokens + excluded.cached_tokens,
           cache_write_tokens = cache_write_tokens + excluded.cache_write_tokens`,
    ).run(trial, run, promptTokens, completionTokens, cachedTokens, cacheWriteTokens);
  }

  /** What these trials have cost over all runs, failed and killed attempts included. */
  spentOn(trials: string[]): Tokens {
    return this.statement(
      `SELECT total(prompt_tokens) AS promptTokens, total(completion_tokens) AS completionTokens,
              total(cached_tokens) AS cachedTokens, total(cache_write_tokens) AS cacheWriteTokens
       FROM spend WHERE current AND trial IN ${IN_LIST}`,
    ).get(JSON.stringify(trials)) as Tokens;
  }

  /** Takes a trial, unless another live collector on this machine has it, so that it is paid for once. */
  claim(trial: string, run: number): "claimed" | "busy" | "finished" {
    const take = this.db.transaction(() => {
      if (this.isFinished(trial)) return "finished";
      const holder = this.statement("SELECT pid FROM claims WHERE trial = ? AND host = ?")
        .pluck()
        .get(trial, hostname());
      // In a container every run has the same pid, so our own may be a dead run's.
      if (typeof holder === "number" && holder !== process.pid && isAlive(holder)) return "busy";
      this.statement("INSERT OR REPLACE INTO claims VALUES (?, ?, ?, ?)").run(trial, hostname(), process.pid, run);
      return "claimed";
    });
    return take.immediate();
  }

  release(trial: string, run: number): void {
    this.statement("DELETE FROM claims WHERE trial = ? AND run = ?").run(trial, run);
  }
}
