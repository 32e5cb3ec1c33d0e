import { messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Model } from "../../core/model.js";
import type { Ending } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";
import { lostCallIn } from "../../model/lost-calls.js";
import { answerSampling } from "../sampling.js";
import type { Play, Player, Scene } from "../subject.js";
import { Transcript } from "../transcript.js";
import type { PreparedCall } from "./calls.js";

/** Plays each trial through our loop, with the model that `modelFor` gives for it. */
export function loopWith(modelFor: (trial: Trial) => Model): Player {
  return { play: (trial, scene) => new Agent(modelFor(trial), trial, scene).run() };
}

/** The loop: ask the model, run its calls in order, and go on until it answers. */
class Agent {
  readonly #transcript: Transcript;
  #fatal?: string;
  #repeats = 0;
  #lastCalls = "";

  constructor(
    private readonly model: Model,
    private readonly trial: Trial,
    private readonly scene: Scene,
  ) {
    this.#transcript = new Transcript(trial.system, scene);
    answerSampling(trial, scene, model, this.#transcript.events);
  }

  async run(): Promise<Play> {
    const ending = await this.#answerAll().catch(
      (error): Ending =>
        this.scene.signal.aborted ? { kind: "interrupted" } : { kind: "harness_error", detail: messageOf(error) },
    );
    return { ...this.#transcript.endedBy(ending), adaptations: this.model.adaptations(), fatal: this.#fatal };
  }

  async #answerAll(): Promise<Ending> {
    for (const prompt of this.trial.prompts) {
      const ending = await this.#answer(prompt);
      if (ending.kind !== "answered") return ending;
    }
    return { kind: "answered" };
  }

  async #answer(prompt: string): Promise<Ending> {
    this.#transcript.addPrompt(prompt);
    this.#lastCalls = "";
    for (let turn = 0; turn < this.trial.setup.maxTurns; turn++) {
      const ending = await this.#step();
      if (ending) return ending;
    }
    return { kind: "turn_limit" };
  }

  async #step(): Promise<Ending | undefined> {
    const { toolbox, signal } = this.scene;
    signal.throwIfAborted();
    const fault = await toolbox.refresh();
    if (fault !== undefined) return { kind: "server_error", detail: fault };
    const reply = await this.model.query({ messages: this.#transcript.messages, tools: toolbox.specs, signal });
    this.#transcript.addUnrun(reply.halfCalls);
    if (reply.kind !== "turn") {
      if (reply.kind === "fatal") this.#fatal = reply.detail;
      return { kind: reply.kind === "cut_off" ? "cut_off" : "endpoint_error", detail: reply.detail };
    }
    const calls = this.#transcript.addTurn(reply.message, reply.turn);
    const lost = lostCallIn(
      reply.message,
      reply.turn,
      toolbox.specs.map(({ name }) => name),
    );
    this.#transcript.addUnrun(lost?.text);
    for (const call of calls.slice(0, LIMITS.callsPerTurn)) {
      signal.throwIfAborted();
      const { ending } = await this.#transcript.run(call);
      if (ending) return ending;
    }
    if (calls.length > LIMITS.callsPerTurn)
      return { kind: "cut_off", detail: `over ${LIMITS.callsPerTurn} calls in one turn` };
    if (lost) return { kind: "cut_off", detail: lost.cause };
    // Some endpoints say "stop" although there are calls, so the finish reason matters only when there are none.
    if (calls.length > 0) return this.#isStuck(calls) ? { kind: "repeated_call" } : undefined;
    const { finishReason } = reply.turn;
    return finishReason === "stop"
      ? { kind: "answered" }
      : { kind: "cut_off", detail: `the reply ended with "${finishReason}"` };
  }

  #isStuck(calls: PreparedCall[]): boolean {
    const signature = JSON.stringify(calls.map(({ call, args }) => [call.function.name, args]));
    this.#repeats = signature === this.#lastCalls ? this.#repeats + 1 : 1;
    this.#lastCalls = signature;
    return this.#repeats >= LIMITS.identicalCalls;
  }
}
