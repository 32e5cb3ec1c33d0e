import { setTimeout as sleep } from "node:timers/promises";
import { isObject, type JsonObject, tryParseJson } from "../core/json.js";
import type { Model, ModelFailure, ModelReply, ModelRequest, ModelSpec } from "../core/model.js";
import { oneLine, shorten } from "../core/text.js";
import type { AssistantMessage, Message, Turn } from "../core/trace.js";
import { type Access, publicAddress } from "./access.js";
import { type Quirk, quirkFor } from "./quirks.js";
import { type Refusal, reactionTo } from "./refusals.js";
import { Throttle } from "./throttle.js";
import { type Answer, type Outgoing, Transport } from "./transport.js";
import { loadWire } from "./wires/index.js";
import type { ParsedTurn, Wire } from "./wires/wire.js";

export interface RetryPolicy {
  requestSeconds: number;
  retries: number;
  firstWaitMs: number;
  longestWaitMs: number;
}

export const DEFAULT_RETRY_POLICY: RetryPolicy = {
  requestSeconds: 600,
  retries: 5,
  firstWaitMs: 250,
  longestWaitMs: 60_000,
};

/** A model's reply, with the body in which the endpoint gave it. Keys are masked in both. */
export type RelayedReply = { kind: "turn"; message: AssistantMessage; turn: Turn; reply: JsonObject } | ModelFailure;

const EMPTY_TURN_RETRIES = 3;
/** A rate limit is not a fault and will pass, so it gets this many times more retries. */
const RATE_LIMIT_PATIENCE = 4;
export const CHARACTERS_PER_TOKEN = 4;

/** A model behind an HTTP endpoint. All its trials share it, so a quirk is learned once. */
export class Endpoint implements Model {
  readonly #transport: Transport;
  readonly #quirks = new Map<string, Quirk>();
  #hasAnswered = false;
  #fatal?: ModelFailure;

  constructor(
    private readonly spec: ModelSpec,
    access: Access,
    private readonly policy: RetryPolicy = DEFAULT_RETRY_POLICY,
    private readonly throttle = new Throttle(),
  ) {
    this.#transport = new Transport(spec.baseUrl, access, policy.requestSeconds * 1000);
  }

  adaptations(): string[] {
    return [...this.#quirks.keys()];
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  get wireApi(): string {
    return this.spec.wireApi;
  }

  /** The user's settings win over `defaults`, which are an agent's own. */
  async query({ messages, tools, signal }: ModelRequest, defaults: JsonObject = {}): Promise<ModelReply> {
    const wire = await loadWire(this.spec.wireApi);
    const { max_tokens: _limit, ...unlimited } = defaults;
    const settings = {
      ...("max_completion_tokens" in this.spec.settings ? unlimited : defaults),
      ...this.spec.settings,
    };
    const body = { model: this.spec.name, ...wire.body(messages, tools, settings) };
    const outcome = await this.#ask(wire, { body }, messages, signal);
    return outcome.kind === "turn" ? { kind: "turn", message: outcome.message, turn: outcome.turn } : outcome;
  }

  /** Passes on a request that is already in this endpoint's wire. `messages` is its conversation in our shapes. */
  async relay({ body, headers }: Outgoing, messages: Message[], signal: AbortSignal): Promise<RelayedReply> {
    const wire = await loadWire(this.spec.wireApi);
    const named = wire.withSettings({ ...body, model: this.spec.name }, this.spec.settings);
    return this.#ask(wire, { body: named, headers }, messages, signal);
  }

  async #ask(
    wire: Wire,
    { body: plain, headers }: Outgoing,
    messages: Message[],
    signal: AbortSignal,
  ): Promise<RelayedReply> {
    const tries = { fault: 0, limit: 0, empty: 0 };
    const paid = { promptTokens: 0, completionTokens: 0 };
    while (!this.#fatal) {
      const body = [...this.#quirks.values()].reduce<JsonObject>((adapted, quirk) => quirk.apply(adapted), plain);
      const answer = await this.throttle.run(() => this.#send(wire, { body, headers }, tries.limit, signal), signal);
      if ("message" in answer) {
        const usage = answer.usage ?? estimateUsage(body, answer);
        paid.promptTokens += usage.promptTokens;
        paid.completionTokens += usage.completionTokens;
        const finishReason = isEmptyTurn(answer, messages) ? "an empty turn" : answer.finishReason;
        if (finishReason === "an empty turn" && tries.empty++ < EMPTY_TURN_RETRIES) continue;
        const retries = tries.fault + tries.limit + Math.min(tries.empty, EMPTY_TURN_RETRIES);
        return {
          kind: "turn",
          message: answer.message,
          reply: answer.reply,
          turn: { finishReason, ...paid, retries, ...(!answer.usage && { estimated: true }) },
        };
      }
      const reaction = reactionTo(answer);
      const detail = describe(answer);
      if (reaction.kind === "fatal") return this.#giveUp(`${reaction.cause}. It said: ${detail}`);
      // A "context is full" error may only mean that max_tokens reserves too much, which a quirk can cure.
      const quirk =
        reaction.kind === "adapt" || reaction.kind === "cut_off"
          ? quirkFor(answer.text, body, wire.requiredFields)
          : undefined;
      if (quirk && (reaction.kind === "adapt" || quirk.name.startsWith("max_"))) {
        this.#quirks.set(quirk.name, quirk);
        continue;
      }
      if (reaction.kind === "cut_off") return { kind: "cut_off", detail: `${reaction.cause}: ${detail}` };
      if (reaction.kind === "slow_down" && tries.limit++ < this.policy.retries * RATE_LIMIT_PATIENCE) continue;
      if (!this.#hasAnswered && isUnreachable(answer) && tries.fault >= Math.min(2, this.policy.retries)) {
        return this.#giveUp(`it cannot be reached (${detail}). Start the server, or check --api-base`);
      }
      if (reaction.kind !== "retry" || tries.fault >= this.policy.retries) return { kind: "endpoint_error", detail };
      await sleep(this.#waitMs(tries.fault++, answer), undefined, { signal });
    }
    return this.#fatal;
  }

  async #send(wire: Wire, request: Outgoing, limitsMet: number, signal: AbortSignal): Promise<Answer | Refusal> {
    const answer = await this.#transport.send(wire, request, signal);
    this.#hasAnswered ||= "message" in answer || answer.status > 0;
    if ("message" in answer) this.throttle.succeed();
    else if (reactionTo(answer).kind === "slow_down") this.throttle.slowDown(this.#waitMs(limitsMet, answer));
    return answer;
  }

  /** The random part only lengthens the wait, so that it is never shorter than the endpoint asked for. */
  #waitMs(tries: number, { retryAfterMs }: Refusal): number {
    return (
      Math.min(retryAfterMs ?? this.policy.firstWaitMs * 2 ** tries, this.policy.longestWaitMs) *
      (1 + Math.random() / 4)
    );
  }

  #giveUp(why: string): ModelFailure {
    this.#fatal ??= { kind: "fatal", detail: `${publicAddress(this.spec.baseUrl)}: ${why}` };
    return this.#fatal;
  }
}

/** Some models finish with an empty reply to a tool's result. An empty reply to the user's prompt is a fault. */
function isEmptyTurn({ message, finishReason }: ParsedTurn, messages: Message[]): boolean {
  if (message.tool_calls || message.provider_calls) return false;
  // Agents add reminders in the user's name after a tool's result.
  const unanswered = messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
    .map(({ role }) => role);
  const followsPrompt = unanswered.includes("user") && !unanswered.includes("tool");
  return finishReason === "tool_calls" || (finishReason === "stop" && !message.content && followsPrompt);
}

function isUnreachable({ status, text }: Refusal): boolean {
  return (
    status === 0 && /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|bad port|certificate|SSL|connect timeout/i.test(text)
  );
}

function estimateUsage(body: JsonObject, { message }: ParsedTurn) {
  const tokens = (value: unknown) => Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);
  return { promptTokens: tokens(body), completionTokens: tokens(message) };
}

function describe({ status, text }: Refusal): string {
  const body = tryParseJson(text);
  const error = isObject(body) && isObject(body.error) ? body.error : body;
  const said =
    isObject(error) && typeof error.message === "string" ? [error.message, error.code && `(${error.code})`] : [text];
  return shorten(oneLine([status || "", ...said].filter(Boolean).join(" ").slice(0, 2_000)), 400);
}
