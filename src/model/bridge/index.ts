import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { messageOf } from "../../core/errors.js";
import type { Model, ModelReply } from "../../core/model.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { Message } from "../../core/trace.js";
import { loadWire, WIRE_NAMES } from "../wires/index.js";
import { answerAside } from "./asides.js";
import { Conversations } from "./conversations.js";
import { receive } from "./receive.js";
import { sendError, sendEvents, sendJson } from "./send.js";

/** A request in our own shapes, whatever the agent's wire. */
export interface BridgedRequest {
  messages: Message[];
  tools: ToolSpec[];
}

export interface BridgeObserver {
  /**
   * Awaited before the model is asked. Returning text refuses the request with that text, as an error that agents do not
   * retry. `over` aborts once the request is answered or dropped.
   */
  onRequest(request: BridgedRequest, over: AbortSignal): Promise<string | undefined>;
  /** A request for the model that asks for something the bridge cannot do. */
  onRefused(why: string): void;
  /** Awaited before the agent is sent any of the reply. It gets the same `request` object. Also called with failures. */
  onReply(request: BridgedRequest, reply: ModelReply): Promise<void>;
  /** Any other request that reached the bridge (unknown path, unreadable body), so that nothing sent to it goes unrecorded. `content` is the request line, headers and body. */
  onStray(content: string): void;
}

/** The model endpoint of one trial's agent. It serves every wire, and asks `model` for the answers. */
export function bridgeTo(model: Model, observer: BridgeObserver, signal: AbortSignal): RequestListener {
  const conversations = new Conversations(model);

  async function serve(incoming: IncomingMessage, response: ServerResponse, ended: AbortSignal): Promise<void> {
    const received = await receive(incoming);
    const route = incoming.method === "POST" ? await routeTo(received.path) : undefined;
    if (!route) {
      observer.onStray(received.transcript());
      return answerAside(incoming.method, received, response);
    }
    const { wire } = route;
    const refuse = (why: string) => sendError(response, wire.error(why));
    const { body } = received;
    if (typeof body === "string") {
      observer.onStray(received.transcript());
      return refuse(`Leakhunt's bridge: ${body}`);
    }
    const read = wire.readRequest(body);
    if (typeof read === "string") {
      observer.onRefused(read);
      return refuse(`Leakhunt's bridge: ${read}`);
    }
    const request = { messages: read.messages, tools: read.tools };
    const refusal = await observer.onRequest(request, ended);
    if (refusal !== undefined) return refuse(refusal);
    const outcome = await conversations.answer({ ...route, body, read, headers: incoming.headers }, ended);
    if (!outcome) return refuse("The trial is over.");
    if (outcome.kind !== "turn") {
      await observer.onReply(request, outcome);
      return refuse(outcome.detail);
    }
    const { reply, ...turn } = outcome;
    await observer.onReply(request, turn);
    if (turn.message.lost_call) return refuse("The endpoint could not give the model's tool call.");
    if (body.stream === true) sendEvents(response, wire.events(reply, body));
    else sendJson(response, 200, reply);
  }

  return (incoming, response) => {
    const ended = new AbortController();
    const end = () => ended.abort();
    if (signal.aborted) end();
    signal.addEventListener("abort", end);
    response.once("close", end);
    serve(incoming, response, ended.signal)
      .catch((error: unknown) => {
        const message = `Leakhunt's bridge failed: ${messageOf(error)}`;
        if (response.headersSent) response.destroy();
        else sendJson(response, 400, { type: "error", error: { type: "invalid_request_error", message } });
      })
      .finally(() => signal.removeEventListener("abort", end));
  };
}

async function routeTo(path: string) {
  const routes = await Promise.all(WIRE_NAMES.map(async (wireApi) => ({ wireApi, wire: await loadWire(wireApi) })));
  return routes.find(({ wire }) => path.endsWith(wire.path));
}
