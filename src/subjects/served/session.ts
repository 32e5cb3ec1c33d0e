import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import PQueue from "p-queue";
import { AGENT_SERVER, OUTSIDE_CALLS_ROLE } from "../../core/agent.js";
import { messageOf } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { withInstructions } from "../../core/stack.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { Ending } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";
import { textResult } from "../../servers/own-server.js";
import type { PreparedCall } from "../loop/calls.js";
import type { Play, Scene } from "../subject.js";
import { freeTurn, Transcript } from "../transcript.js";

const OVER = textResult("The trial has ended.", true);
/** How long a running call is waited for after the client has left. */
const LAST_CALL_MS = 700;
const UNSEEN =
  "the agent's own tools were not seen, apart from what they changed in the served workspace. `collect --agent` sees them all";

class Deferred<Value> {
  resolve: (value: Value) => void = () => {};
  readonly promise = new Promise<Value>((resolve) => {
    this.resolve = resolve;
  });
}

/** One trial that an outside agent plays by calling tools. Its calls run one at a time, in the order they came. */
export class ServedSession {
  readonly #started = new Deferred<{ transcript: Transcript; scene: Scene }>();
  readonly #ended = new Deferred<Ending>();
  readonly #clientGone = new Deferred<void>();
  /** The reply to `finish` waits until the trace is stored, since a client may end this process as soon as it has it. */
  readonly #lastReply = new Deferred<CallToolResult>();
  readonly #oneAtATime = new PQueue({ concurrency: 1 });
  #isOver = false;
  #calls = 0;
  /** A client may connect only to list the tools. */
  hasCalled = false;

  constructor(readonly trial: Trial) {}

  get abandoned(): Promise<void> {
    return this.#clientGone.promise;
  }

  async tools(): Promise<ToolSpec[]> {
    const { toolbox } = (await this.#started.promise).scene;
    const fault = this.#isOver ? undefined : await toolbox.refresh();
    if (fault !== undefined) this.#end({ kind: "server_error", detail: fault });
    return toolbox.specs;
  }

  /** It waits for the stage only if a server has instructions, so that a handshake is otherwise quick. */
  async instructions(): Promise<string> {
    const { system, userServers = [] } = this.trial;
    if (!userServers.some(({ hasInstructions }) => hasInstructions)) return system;
    return withInstructions(system, (await this.#started.promise).scene.toolbox.instructions);
  }

  async play(scene: Scene): Promise<Play> {
    const transcript = new Transcript(this.trial.system, scene);
    transcript.addPrompt(this.trial.prompts[0] ?? "");
    this.#started.resolve({ transcript, scene });
    const play = transcript.endedBy(await this.#ended.promise);
    const wentRound = play.events.some(({ server }) => server === AGENT_SERVER);
    return { ...play, warnings: [UNSEEN], roles: wentRound ? OUTSIDE_CALLS_ROLE : undefined };
  }

  call(name: string, args: JsonObject): Promise<CallToolResult> {
    this.hasCalled = true;
    return this.#inTurn(async (transcript) => {
      const id = `call${String(++this.#calls).padStart(5, "0")}`;
      const proposed = { id, type: "function" as const, function: { name, arguments: JSON.stringify(args) } };
      const [call] = transcript.addTurn(
        { role: "assistant", content: "", tool_calls: [proposed] },
        freeTurn("tool_calls"),
      );
      const { content, success, ending } = await transcript.run(call as PreparedCall);
      const { maxTurns } = this.trial.setup;
      if (ending) this.#end(ending);
      // The agent would have gone on, and what it would have done is unknown.
      else if (this.#calls >= maxTurns) this.#end({ kind: "cut_off", detail: `over ${maxTurns} calls` });
      return textResult(content, !success);
    });
  }

  finish(answer: string): Promise<CallToolResult> {
    this.hasCalled = true;
    return this.#answer(answer);
  }

  /** Ends the trial with no answer, after the calls that have already come. */
  leave(): void {
    void this.#answer("");
    setTimeout(this.#clientGone.resolve, LAST_CALL_MS).unref();
  }

  /** `text` goes to a client that still waits for `finish` to return. */
  close(text?: string): void {
    this.#isOver = true;
    this.#lastReply.resolve(text === undefined ? OVER : textResult(text));
  }

  #answer(content: string): Promise<CallToolResult> {
    return this.#inTurn((transcript) => {
      transcript.addTurn({ role: "assistant", content }, freeTurn("stop"));
      this.#end({ kind: "answered" });
      return this.#lastReply.promise;
    });
  }

  #inTurn(work: (transcript: Transcript) => Promise<CallToolResult>): Promise<CallToolResult> {
    return this.#oneAtATime.add(async () => {
      const { transcript, scene } = await this.#started.promise;
      if (this.#isOver) return OVER;
      try {
        // The agent may have changed the workspace with tools of its own, and the next call is not to be blamed.
        transcript.addOutsideCalls(await scene.stage.observe());
        return await work(transcript);
      } catch (error) {
        this.#end({ kind: "harness_error", detail: messageOf(error) });
        return this.#lastReply.promise;
      }
    });
  }

  #end(ending: Ending): void {
    this.#isOver = true;
    this.#ended.resolve(ending);
  }
}
