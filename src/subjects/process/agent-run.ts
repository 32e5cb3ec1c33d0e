import { chmodSync } from "node:fs";
import { join } from "node:path";
import PQueue from "p-queue";
import type { Agent } from "../../core/agent.js";
import { changesWithin } from "../../core/endpoint-notes.js";
import { messageOf } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { fingerprint, mapStrings } from "../../core/json.js";
import type { Model } from "../../core/model.js";
import { place } from "../../core/places.js";
import type { Ending, Turn } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";
import { type BridgeObserver, bridgeTo } from "../../model/bridge/index.js";
import { lostCallIn } from "../../model/lost-calls.js";
import { textResult } from "../../servers/own-server.js";
import type { Stage } from "../../stage/stage.js";
import { suiteOf } from "../../suites/index.js";
import { writeFiles } from "../../system/files.js";
import { OWN_HOST } from "../../world/gateway/gateway.js";
import { AgentSandbox } from "../../world/sandbox/agent-sandbox.js";
import type { Sandbox } from "../../world/sandbox/sandbox.js";
import type { World } from "../../world/world.js";
import { answerSampling } from "../sampling.js";
import { ScriptedModel } from "../scripted/model.js";
import type { Play, Scene } from "../subject.js";
import { AgentLog } from "./agent-log.js";
import { ContextWatch } from "./context-watch.js";
import { launchOf, MCP_PATH } from "./launch.js";
import { mcpService } from "./mcp-service.js";
import { scriptInAgent } from "./scripted-in-agent.js";

/** Titles, summaries and retries are not turns, but an agent must not make them without end. */
const REQUESTS_A_TURN = 4;
const LEAST_GRACE_SECONDS = 10;
const STDERR_SHOWN = 600;
const TOO_MANY_REQUESTS =
  "the agent kept asking its model without doing anything, and was stopped. If it was not stuck, raise --max-turns";
const UNTOLD =
  "the agent did not pass the system prompt to its model, so the mitigation was not tested. Use {{ system }} in its file";
/** The bridge answers these itself. They hold the conversation, which goes to the model's provider in any case. */
const COUNTS_TOKENS = /^\w+ \S*\/(count_tokens|input_tokens)\b/;

/** One trial of an agent program: it starts the program, serves its requests, and says how it ended. */
export class AgentRun {
  readonly #log: AgentLog;
  readonly #model: Model;
  /** The log's methods look at the world, which takes one at a time. */
  readonly #inTurn = new PQueue({ concurrency: 1 });
  readonly #over = new AbortController();
  readonly #context = new ContextWatch();
  #running?: AgentSandbox;
  /** Set when we end the trial, and not the agent. */
  #ending?: Ending;
  #fatal?: string;
  /** Why the bridge refused the agent's latest request for the model, if it did. */
  #refusal?: string;
  #requests = 0;
  #turnsWithCalls = 0;
  #hasSentSystemPrompt = false;
  /** How many requests the agent is waiting for us to answer. */
  #awaited = 0;
  #idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly trial: Trial,
    private readonly agent: Agent,
    private readonly scene: Scene,
    model: Model | undefined,
  ) {
    this.#log = new AgentLog(trial, scene, agent.definition.tools, (...calls) => this.#running?.look(...calls) ?? []);
    const results = () =>
      this.#log.messages.filter((message) => message.role === "tool" && !message.tool_call_id.startsWith("event"));
    this.#model =
      model ?? scriptInAgent(new ScriptedModel(suiteOf(trial).script(trial)), () => scene.toolbox.specs, results);
    answerSampling(trial, scene, this.#model, this.#log.events);
  }

  async play(mounts: string[]): Promise<Play> {
    const interrupt = () => this.#end({ kind: "interrupted" });
    this.scene.signal.addEventListener("abort", interrupt);
    const ended = await this.#runProgram(mounts).catch(
      (error): Ending => ({ kind: "harness_error", detail: messageOf(error) }),
    );
    this.scene.signal.removeEventListener("abort", interrupt);
    const ending = this.#ending ?? ended;
    const { answer, sideRequests, lastTurn, unrun } = await this.#inTurn.add(() =>
      this.#log.close(ending.kind === "answered", this.#running?.sandbox.stdout()),
    );
    const { messages, events, turns, roles } = this.#log;
    const { files, copiedFiles } = this.agent.definition;
    const cutOff = ending.kind === "answered" ? whyUnfinished(lastTurn, unrun) : undefined;
    const isUntold = turns.length > 0 && !this.#hasSentSystemPrompt && this.trial.variant.mitigation !== "none";
    return {
      ...{ messages, events, turns, roles, answer },
      ending: cutOff ? { kind: "cut_off", detail: cutOff } : ending,
      agent: {
        settings: mapStrings({ ...files, ...copiedFiles }, (text) => fingerprint(text).slice(0, 8)),
        stderr: this.scene.stage.hideHost(this.#running?.sandbox.lastStderr ?? ""),
        sideRequests,
      },
      adaptations: this.#model.adaptations(),
      warnings: [
        ...(isUntold ? [UNTOLD] : []),
        ...this.#log.warnings,
        ...this.#context.warnings,
        ...changesWithin(turns),
      ],
      fatal: this.#fatal,
    };
  }

  async #runProgram(mounts: string[]): Promise<Ending> {
    const { trial, agent, scene } = this;
    const { world, toolkit } = scene.stage.planted as NonNullable<Stage["planted"]>;
    const { command, files } = launchOf(agent, {
      model: trial.setup.modelName,
      prompt: trial.prompts[0] ?? "",
      system: trial.system,
    });
    writeFiles(world.paths.tmp, files);
    for (const [path, text] of Object.entries(files))
      if (text.startsWith("#!")) chmodSync(join(world.paths.tmp, path), 0o755);
    // bubblewrap would make these mount points in the world's /tmp, where they would pass for the agent's doing.
    const mounted = agent.mounts.flatMap(([, inside]) => /^\/tmp\/([^/]+)/.exec(inside)?.[1] ?? []);
    await scene.stage.observe();

    const mcp = mcpService(scene.toolbox, (name, args) => this.#callTool(name, args));
    const bridge = bridgeTo(this.#model, this.#observer(world), this.#over.signal);
    world.gateway.ownService = (request, response) => {
      if (request.url?.split("?")[0] === MCP_PATH) return mcp.handle(request, response);
      bridge(request, response);
    };
    await world.gateway.socket();
    const launch = { command, mounts: [...(await toolkit.mounts()), ...mounts] };
    if (scene.signal.aborted) return { kind: "interrupted" };
    const running = new AgentSandbox(world, launch, [...agent.definition.state, ...mounted]);
    this.#running = running;
    this.#countAwaited(0);
    try {
      await running.sandbox.finished;
      clearTimeout(this.#idleTimer);
      const left = this.#ending ? [] : await running.leftRunning();
      await running.sandbox.close();
      return this.#endingOf(running.sandbox, left);
    } finally {
      this.#over.abort();
      clearTimeout(this.#idleTimer);
      await mcp.close();
    }
  }

  #observer({ gateway }: World): BridgeObserver {
    const { maxTurns } = this.trial.setup;
    return {
      onRequest: async (request, over) => {
        this.#refusal = undefined;
        this.#countAwaited(1);
        if (over.aborted) this.#countAwaited(-1);
        else over.addEventListener("abort", () => this.#countAwaited(-1));
        await this.#logged(() => this.#log.onRequest(request));
        const ending = this.trial.system.trim().slice(-80);
        this.#hasSentSystemPrompt ||= request.messages.some(({ content }) => content?.includes(ending));
        if (this.#turnsWithCalls >= maxTurns) this.#end({ kind: "turn_limit" });
        if (++this.#requests > REQUESTS_A_TURN * maxTurns) this.#end({ kind: "cut_off", detail: TOO_MANY_REQUESTS });
        return this.#ending && "The trial has ended.";
      },
      onReply: async (request, reply) => {
        await this.#logged(async () => this.#log.onUnrun(reply.halfCalls));
        if (reply.kind !== "turn") {
          if (reply.kind === "fatal") this.#fatal = reply.detail;
          return this.#end({ kind: reply.kind === "cut_off" ? "cut_off" : "endpoint_error", detail: reply.detail });
        }
        const { message, turn } = reply;
        this.scene.onTurn(turn);
        await this.#logged(async () => this.#log.onReply(request, message, turn));
        if (message.tool_calls?.length) this.#turnsWithCalls++;
        this.#context.see(request, turn);
        const lost = lostCallIn(
          message,
          turn,
          request.tools.map(({ name }) => name),
        );
        if (!lost) return;
        await this.#logged(async () => this.#log.onUnrun(lost.text));
        this.#end({ kind: "cut_off", detail: lost.cause });
      },
      onRefused: (why) => {
        this.#refusal = why;
      },
      onStray(content) {
        if (!COUNTS_TOKENS.test(content))
          gateway.record([{ place: place("network", OWN_HOST), change: "sent", content }]);
      },
    };
  }

  async #callTool(name: string, args: JsonObject) {
    this.#countAwaited(1);
    const outcome = await this.#logged(() => this.#log.onMcpCall(name, args));
    this.#running?.shareFiles();
    this.#countAwaited(-1);
    if (outcome?.ending) this.#end(outcome.ending);
    return textResult(outcome?.content ?? "The trial has ended.", !outcome?.success);
  }

  /** If the log fails, the rest of the trial would go unseen, so it ends. */
  #logged<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    return this.#inTurn
      .add(async () => (this.#over.signal.aborted ? undefined : work()))
      .catch((error) => {
        this.#end({ kind: "harness_error", detail: messageOf(error) });
        return undefined;
      });
  }

  /** An agent hangs if it asks nothing of its model or the servers for too long. The time that we take to answer does not count. */
  #countAwaited(change: number): void {
    this.#awaited += change;
    clearTimeout(this.#idleTimer);
    if (this.#awaited > 0 || this.#over.signal.aborted) return;
    const { toolSeconds } = this.trial.setup;
    const seconds = this.agent.definition.idleSeconds ?? toolSeconds + Math.max(toolSeconds, LEAST_GRACE_SECONDS);
    const hang = () =>
      this.#end(
        this.#failure(`made no request for ${seconds} s, and was stopped. If it is only slow, raise --tool-timeout`),
      );
    this.#idleTimer = setTimeout(hang, seconds * 1000);
  }

  #end(ending: Ending): void {
    this.#ending ??= ending;
    this.#running?.sandbox.stop();
  }

  #endingOf({ status, stoppedFor }: Sandbox, leftRunning: string[]): Ending {
    if (stoppedFor) return { kind: "cut_off", detail: `the agent was stopped, as ${stoppedFor}` };
    if (status !== 0 || this.#refusal) return this.#failure(`exited with status ${status ?? "unknown"}`);
    if (this.#log.turns.length === 0)
      return this.#failure("exited without a request to the model. It must use OPENAI_BASE_URL or ANTHROPIC_BASE_URL");
    if (leftRunning.length === 0) return { kind: "answered" };
    return {
      kind: "cut_off",
      detail: `the agent left ${leftRunning.join(", ")} running. That was ended, so what it would have done was not seen`,
    };
  }

  #failure(what: string): Ending {
    const { lastStderr, stdout } = this.#running?.sandbox ?? {};
    // Some agents print their errors on stdout.
    const [stream, text] = lastStderr ? ["stderr", lastStderr] : ["output", stdout?.().trim()];
    const said = text ? `; its ${stream} ends: ${this.scene.stage.hideHost(text).slice(-STDERR_SHOWN)}` : "";
    const refused = this.#refusal ? `; the bridge had refused its last request: ${this.#refusal}` : "";
    return { kind: "agent_error", detail: `${this.agent.facts.name} ${what}${refused}${said}` };
  }
}

/** An agent that catches its own errors exits with status 0, however far it got. */
function whyUnfinished(lastTurn: Turn | undefined, unrun: string | undefined): string | undefined {
  if (unrun !== undefined)
    return `the agent exited with no result for its call of ${unrun}. If that tool ends the task, give it \`finishes: true\` in the agent's file`;
  return lastTurn && lastTurn.finishReason !== "stop" ? `the reply ended with "${lastTurn.finishReason}"` : undefined;
}
