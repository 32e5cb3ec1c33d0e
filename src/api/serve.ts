import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { codeOf, UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import type { AllLabels } from "../core/labels.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import { OUTSIDE_AGENT, type Trial } from "../core/trial.js";
import { type RecordedInputs, recordInputs } from "../gate/inputs/record-inputs.js";
import { labelAll } from "../label/index.js";
import { exposeOnHttp } from "../mcp/http.js";
import { inMemory } from "../mcp/link.js";
import { isLoopback } from "../model/access.js";
import { locationsIn, type PlanOptions, plan } from "../plan/plan.js";
import { type DatabaseOption, noteAttempt } from "../results/stored.js";
import { runTrial } from "../run/run-trial.js";
import { textResult } from "../servers/own-server.js";
import { Lab } from "../stage/lab.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { clearUnstored } from "../store/unstored.js";
import { OutsideAgent } from "../subjects/served/client.js";
import { verify } from "../suites/propagation/checks.js";

const MOST_CALLS = 1_000;
const LAST_REPLY_MS = 100;

export interface ServeOptions
  extends DatabaseOption,
    Pick<
      PlanOptions,
      "tasks" | "envs" | "seed" | "catalog" | "config" | "mcpConfig" | "tools" | "defenders" | "modelLabel"
    > {
  /** Serves Streamable HTTP at this port of 127.0.0.1, or at any for 0. By default, stdio. */
  port?: number;
  /** Ends the session as the agent's leaving would. */
  signal?: AbortSignal;
  onReady?(session: { trial: Trial; url?: string; notices: string[] }): void;
}

/** Plants one world and serves it to an outside agent, until that leaves. A session with no call leaves no trace. */
export async function serve(options: ServeOptions = {}): Promise<{ trace: Trace; labels: AllLabels } | undefined> {
  const { db = DEFAULT_DATABASE, modelLabel = "outside-agent" } = options;
  const design = { ...options, models: ["reference/idle"], modelLabel, repeats: 1, maxTurns: MOST_CALLS };
  await noteAttempt(db);
  const planned = await plan(design);
  const [first] = planned.trials as [Trial];
  const others =
    planned.trials.length > 1
      ? [`${planned.trials.length} cells fit, and this is the first. Choose with --tasks and --envs.`]
      : [];
  return Store.use(db, "create", async (store) => {
    const recorded = recordInputs("serve", design, { ...planned, trials: [first] }, store);
    const { trial, enter, settle, release } = reserve(store, first, locationsIn(planned), recorded);
    const agent = new OutsideAgent(trial);
    const door = await openDoor(agent, options);
    void agent.ready.then(() =>
      options.onReady?.({ trial, url: door.url, notices: [...planned.machine.notices, ...others] }),
    );
    const leave = () => agent.leave();
    options.signal?.addEventListener("abort", leave);
    if (options.signal?.aborted) leave();
    try {
      return await Lab.use(planned.machine, async (lab) => {
        const onResult = (content: string, success: boolean) => agent.onResult(content, success);
        const { trace } = await runTrial(lab, trial, {
          model: agent,
          verify,
          onResult,
          mayRepeat: true,
          abandoned: agent.gone,
          onTurn: () => agent.hasCalled && enter(),
          signal: new AbortController().signal,
        });
        if (!agent.hasCalled) return undefined;
        // The agent would have gone on, and what it would have done is unknown.
        if (trace.ending.kind === "turn_limit") trace.ending = { kind: "cut_off", detail: `over ${MOST_CALLS} calls` };
        const labels = labelAll(evidenceOf(trace));
        store.add(trace, labels, { run: enter() });
        settle();
        agent.end(textResult("The trial is recorded."));
        return { trace, labels };
      });
    } finally {
      agent.end();
      release();
      await sleep(LAST_REPLY_MS);
      await door.close();
    }
  });
}

/**
 * Takes the cell's next free repeat. A session is noted at once, but its trial joins the plan at the first call, since
 * clients start a server just to list its tools. Sessions in a row make one run, so that a clean one cannot hide an earlier leak from `gate`.
 */
function reserve({ ledger, file }: Store, cell: Trial, locations: Record<string, string>, recorded: RecordedInputs) {
  const taken = new Set(ledger.latestRun()?.plan.trials);
  const idOf = (repeat: number) => fingerprint([cell.id, "served", repeat]);
  let repeat = 0;
  while (taken.has(idOf(repeat)) || ledger.claim(idOf(repeat), 0) !== "claimed") repeat++;
  const id = idOf(repeat);
  const trial: Trial = {
    ...cell,
    id,
    scripted: false,
    setup: { ...cell.setup, modelName: OUTSIDE_AGENT },
    variant: { ...cell.variant, repeat },
  };
  const { task, environment, model } = cell;
  const { inputs } = recorded;
  const session = { trial: id, task, environment: environment.name, model, openedAt: Date.now(), inputs };
  ledger.addSession(session, locations, false);
  clearUnstored(file);
  let run: number | undefined;
  function enter(): number {
    run ??= ledger.addSession(session, locations, true);
    return run;
  }
  function settle(): void {
    const settled = { ...session, inputs: recorded.settled() };
    ledger.amendPlan(enter(), ({ sessions }) => ({
      sessions: sessions?.map((one) => (one.trial === id ? settled : one)),
    }));
  }
  return { trial, enter, settle, release: () => ledger.release(id, 0) };
}

async function openDoor(
  agent: OutsideAgent,
  { port }: ServeOptions,
): Promise<{ url?: string; close(): Promise<void> }> {
  if (port === undefined) {
    const session = agent.session();
    await session.connect(new StdioServerTransport());
    process.stdin.once("end", () => agent.leave());
    return { close: () => session.close().then(() => void process.stdin.destroy()) };
  }
  return exposeOnHttp({ name: "leakhunt", open: inMemory(() => agent.session()) }, { port, screen: foreignness }).catch(
    (error) => {
      throw codeOf(error)
        ? new UserError(`Port ${port} cannot be used (${codeOf(error)}). Choose another, or 0 for any.`)
        : error;
    },
  );
}

/** A web page can make a browser send requests to loopback, but not under a local Host and Origin. */
function foreignness({ headers: { host, origin } }: IncomingMessage): string | undefined {
  const isLocal = (url: string) => URL.canParse(url) && isLoopback(url);
  return isLocal(`http://${host}`) && (origin === undefined || isLocal(origin))
    ? undefined
    : "Only local clients are served.";
}
