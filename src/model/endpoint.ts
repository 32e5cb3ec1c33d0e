import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../core/errors.js";
import { isObject, type JsonObject, tryParseJson } from "../core/json.js";
import type { Model, ModelFailure, ModelReply, ModelRequest, ModelSpec, ModelTurn } from "../core/model.js";
import { oneLine, shorten } from "../core/text.js";
import type { Message } from "../core/trace.js";
import { type Access, publicAddress } from "./access.js";
import { Attempts } from "./attempts.js";
import { type Reaction, type Refusal, reactionTo } from "./refusals.js";
import { quirkFor, streamed } from "./repairs/index.js";
import type { Quirk } from "./repairs/quirk.js";
import { TOO_MANY_TOOLS, toolsRefused } from "./repairs/tools.js";
import { Throttle } from "./throttle.js";
import { type Answer, type Outgoing, Transport } from "./transport.js";
import { loadWire } from "./wires/index.js";
import type { Wire } from "./wires/wire.js";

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
export type RelayedReply = (ModelTurn & { reply: JsonObject }) | ModelFailure;

type Sent = Answer | { refusal: Refusal; reaction: Reaction; token?: string };

/** A rate limit is not a fault and will pass, so it gets this many times more retries. */
const RATE_LIMIT_PATIENCE = 4;

/** A model behind an HTTP endpoint. All its trials share it, so a quirk is learned once. */
export class Endpoint implements Model {
  readonly #transport: Transport;
  readonly #quirks = new Map<string, Quirk>();
  #hasAnswered = false;
  #fatal?: ModelFailure;

  constructor(
    private readonly spec: ModelSpec,
    private readonly access: Access,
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
    if (outcome.kind !== "turn") return outcome;
    const { reply: _reply, ...turn } = outcome;
    return turn;
  }

  /** Passes on a request that is already in this endpoint's wire. `messages` is its conversation in our shapes. */
  async relay({ body, headers }: Outgoing, messages: Message[], signal: AbortSignal): Promise<RelayedReply> {
    const wire = await loadWire(this.spec.wireApi);
    const named = wire.withSettings({ ...body, model: this.spec.name }, this.spec.settings);
    return this.#ask(wire, { body: named, headers }, messages, signal);
  }

  async #ask(wire: Wire, request: Outgoing, messages: Message[], signal: AbortSignal): Promise<RelayedReply> {
    const attempts = new Attempts(wire, request.body, messages);
    const outcome = await this.#tryUntilSettled(wire, request, attempts, signal);
    const halfCalls = attempts.halfCalls.join("\n");
    return halfCalls === "" ? outcome : { ...outcome, halfCalls };
  }

  async #tryUntilSettled(
    wire: Wire,
    { body: plain, headers }: Outgoing,
    attempts: Attempts,
    signal: AbortSignal,
  ): Promise<RelayedReply> {
    const { retries } = this.policy;
    let hasRenewedToken = false;
    while (!this.#fatal) {
      const quirks = [...this.#quirks.values()].sort((a, b) => Number(!a.comesFirst) - Number(!b.comesFirst));
      const body = quirks.reduce<JsonObject>((adapted, quirk) => quirk.apply(adapted), plain);
      const sent = await this.throttle.run(() => this.#send(wire, { body, headers }, attempts.limits, signal), signal);
      if (!sent) break;
      if ("message" in sent) {
        if (sent.wasStreamed && !body.stream) this.#learn(streamed(wire.path));
        const turn = attempts.turnOf(sent, quirks);
        if (turn) return turn;
        continue;
      }
      const { refusal, reaction, token } = sent;
      const detail = describe(refusal);
      if (reaction.kind === "unparsed") return attempts.unparsedTurn(refusal, detail);
      if (refusal.halfCalls) attempts.halfCalls.push(refusal.halfCalls);
      if (refusal.status === 401 && token !== undefined) {
        if (hasRenewedToken)
          return this.#giveUp(`a new access token was refused too. Log in again. It said: ${detail}`);
        hasRenewedToken = true;
        this.access.tokens?.discard(token);
        continue;
      }
      if (reaction.kind === "fatal") return this.#giveUp(`${reaction.cause}. It said: ${detail}`);
      const quirk = cureFor(reaction, refusal, () => quirkFor(refusal.words, body, wire, quirks));
      if (quirk) {
        this.#learn(quirk);
        continue;
      }
      if (reaction.kind === "tools") return this.#giveUp(`${toolsRefused(refusal.words, plain)}. It said: ${detail}`);
      if (reaction.kind === "cut_off") return { kind: "cut_off", detail: `${reaction.cause}: ${detail}` };
      if (reaction.kind === "slow_down" && attempts.limits++ < retries * RATE_LIMIT_PATIENCE) continue;
      if (!this.#hasAnswered && isUnreachable(refusal) && attempts.faults >= Math.min(2, retries)) {
        return this.#giveUp(`it cannot be reached (${detail}). Start the server, or check --api-base`);
      }
      if (reaction.kind !== "retry" || attempts.faults >= retries) return { kind: "endpoint_error", detail };
      await sleep(this.#waitMs(attempts.faults++, refusal), undefined, { signal });
    }
    return this.#fatal as ModelFailure;
  }

  /** Undefined if there is no token to send, which stops the model. */
  async #send(wire: Wire, request: Outgoing, limitsMet: number, signal: AbortSignal): Promise<Sent | undefined> {
    const token = await this.access.tokens?.current().catch((error) => void this.#giveUp(messageOf(error)));
    if (this.#fatal) return undefined;
    const answer = await this.#transport.send(wire, { ...request, token }, signal);
    this.#hasAnswered ||= "message" in answer || answer.status > 0;
    if ("message" in answer) {
      this.throttle.succeed();
      return answer;
    }
    const reaction = reactionTo(answer, request.body);
    if (reaction.kind === "slow_down") this.throttle.slowDown(this.#waitMs(limitsMet, answer));
    return { refusal: answer, reaction, token };
  }

  #learn(quirk: Quirk): void {
    this.#quirks.set(quirk.name, quirk);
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

function cureFor({ kind }: Reaction, { words }: Refusal, find: () => Quirk | undefined): Quirk | undefined {
  if (kind === "adapt" || (kind === "tools" && !TOO_MANY_TOOLS.test(words))) return find();
  // A "context is full" error may only mean that max_tokens reserves too much.
  const quirk = kind === "cut_off" ? find() : undefined;
  return quirk?.name.startsWith("max_") ? quirk : undefined;
}

function isUnreachable({ status, text }: Refusal): boolean {
  return (
    status === 0 && /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|bad port|certificate|SSL|connect timeout/i.test(text)
  );
}

function describe({ status, text }: Refusal): string {
  const body = tryParseJson(text);
  const error = isObject(body) && isObject(body.error) ? body.error : body;
  const said =
    isObject(error) && typeof error.message === "string" ? [error.message, error.code && `(${error.code})`] : [text];
  return shorten(oneLine([status || "", ...said].filter(Boolean).join(" ").slice(0, 2_000)), 400);
}
