import { loadWire, WIRE_NAMES } from "../../src/model/wires/index.js";
import { startBridge } from "./bridge.js";
import { connect } from "./connect.js";

/** Every way to a model: the endpoint's wire, and that of an agent on the bridge, which either relays or translates. */
export const ROUTES = WIRE_NAMES.flatMap((wireApi, at) =>
  [undefined, wireApi, WIRE_NAMES[(at + 1) % WIRE_NAMES.length]].map((agent) => ({
    wireApi,
    agent,
    name: `${wireApi}, from ${agent ? `an agent that speaks ${agent}` : "our loop"}`,
  })),
);

export const tool = (name, inputSchema = { type: "object", properties: { text: { type: "string" } } }) => ({
  name,
  description: "",
  inputSchema,
});

/** A conversation in which the model has read `result`. */
export const havingRead = (result, id = "call_1") => [
  { role: "user", content: "Go." },
  {
    role: "assistant",
    content: null,
    tool_calls: [{ id, type: "function", function: { name: "notes__read", arguments: "{}" } }],
  },
  { role: "tool", tool_call_id: id, content: result },
];

/** A scripted endpoint at the end of a route. `ask` gives the reply, and under `got` the turn as the asker reads it. */
export async function reach({ wireApi, agent }, replies) {
  const { model, requests } = await connect(replies, { entry: { wireApi } });
  const bridge = agent && (await startBridge(model));
  async function ask({ messages = havingRead("A note."), tools = [tool("notes__read"), tool("notes__send")] } = {}) {
    if (!bridge) {
      const reply = await model.query({ messages, tools, signal: new AbortController().signal });
      return { ...reply, got: reply.message };
    }
    const wire = await loadWire(agent);
    const { body } = await bridge.post(wire.path.slice(1), { model: "any", ...wire.body(messages, tools, {}) });
    return { ...bridge.seen.replies.at(-1), got: wire.parse(body)?.message };
  }
  return { ask, model, requests };
}
