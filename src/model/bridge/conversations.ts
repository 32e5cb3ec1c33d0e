import type { IncomingHttpHeaders } from "node:http";
import { messageOf } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import type { Model } from "../../core/model.js";
import type { Message } from "../../core/trace.js";
import { Endpoint, type RelayedReply } from "../endpoint.js";
import type { AgentRequest, Wire } from "../wires/wire.js";
import { CallIds } from "./call-ids.js";
import { ProviderState } from "./provider-state.js";
import { aliasTools } from "./tool-aliases.js";

/** A request for the model, as the agent sent it and as we read it. */
interface Question {
  wireApi: string;
  wire: Wire;
  body: JsonObject;
  headers: IncomingHttpHeaders;
  read: AgentRequest;
}

/** Gets the model's answers to one agent, in the agent's wire. The agent may hold several conversations at once. */
export class Conversations {
  readonly #ids = new CallIds();
  readonly #state = new ProviderState();

  constructor(private readonly model: Model) {}

  /** Undefined if the signal aborts first. */
  async answer(question: Question, signal: AbortSignal): Promise<RelayedReply | undefined> {
    const { model } = this;
    this.#ids.reserve(question.read.messages);
    try {
      signal.throwIfAborted();
      const sharesWire = model instanceof Endpoint && model.wireApi === question.wireApi;
      const outcome = await (sharesWire ? this.#relay(model, question, signal) : this.#translate(question, signal));
      return signal.aborted ? undefined : outcome;
    } catch (error) {
      return signal.aborted ? undefined : { kind: "endpoint_error", detail: messageOf(error) };
    }
  }

  async #relay(
    endpoint: Endpoint,
    { wire, body, headers, read }: Question,
    signal: AbortSignal,
  ): Promise<RelayedReply> {
    const passed = wire.protocolHeaders.filter((name) => headers[name]).map((name) => [name, String(headers[name])]);
    const outcome = await endpoint.relay({ body, headers: Object.fromEntries(passed) }, read.messages, signal);
    if (outcome.kind !== "turn") return outcome;
    const message = this.#ids.makeUnique(outcome.message);
    const ids = (message.tool_calls ?? []).map(({ id }) => id);
    return { ...outcome, message, reply: wire.withCallIds(outcome.reply, ids) };
  }

  async #translate({ wire, body, read }: Question, signal: AbortSignal): Promise<RelayedReply> {
    const outcome = await this.#query({ ...read, messages: this.#state.restore(read.messages) }, signal);
    if (outcome.kind !== "turn") return outcome;
    const message = this.#ids.makeUnique(outcome.message);
    this.#state.remember(read.messages, message);
    return { ...outcome, message, reply: wire.reply(message, outcome.turn, body) };
  }

  async #query(request: AgentRequest, signal: AbortSignal) {
    if (!(this.model instanceof Endpoint))
      return this.model.query({ messages: request.messages, tools: request.tools, signal });
    const { aliased, restoreNames } = aliasTools(request);
    const { messages, tools, settings } = aliased;
    // Endpoints refuse a choice of tools when there are none, as when the agent offered only the provider's own.
    const { tool_choice: _choice, parallel_tool_calls: _parallel, ...toolless } = settings;
    const outcome = await this.model.query(
      { messages: withOneSystemPrompt(messages), tools, signal },
      tools.length > 0 ? settings : toolless,
    );
    return outcome.kind === "turn" ? { ...outcome, message: restoreNames(outcome.message) } : outcome;
  }
}

/** The chat templates of many open models allow one system message, at the start. Later ones become the user's. */
function withOneSystemPrompt(messages: Message[]): Message[] {
  const start = messages.findIndex(({ role }) => role !== "system");
  if (start < 0) return messages;
  const opening = messages.slice(0, start).map(({ content }) => content);
  const rest = messages
    .slice(start)
    .map((message): Message => (message.role === "system" ? { ...message, role: "user" } : message));
  return start === 0 ? rest : [{ role: "system", content: opening.join("\n\n") }, ...rest];
}
