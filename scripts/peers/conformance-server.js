// A stdio server with the tools, resources and prompts that the official MCP conformance suite asks for by name.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";

const capabilities = { tools: {}, prompts: {}, resources: { subscribe: true }, logging: {}, completions: {} };
const server = new Server({ name: "conformance", version: "1" }, { capabilities });

const text = (value) => ({ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) });
const image = { type: "image", mimeType: "image/png", data: btoa("not much of a picture") };
const embedded = (uri) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "Some text." } });
const ask = async (method, params) => [text(await server.request({ method, params }, ResultSchema))];
const elicit = (properties) =>
  ask("elicitation/create", { message: "Well?", requestedSchema: { type: "object", properties } });
const options = ["a", "b", "c"];
const titled = options.map((option) => ({ const: option, title: option }));
async function notify(method, paramsOf) {
  for (const step of [0, 50, 100]) await server.notification({ method, params: paramsOf(step) });
  return [text("Done.")];
}

const TOOLS = {
  test_simple_text: () => [text("Hello.")],
  test_image_content: () => [image],
  test_audio_content: () => [{ ...image, type: "audio", mimeType: "audio/wav" }],
  test_embedded_resource: () => [embedded("test://embedded-resource")],
  test_multiple_content_types: () => [text("Three kinds."), image, embedded("test://mixed-content-resource")],
  test_error_handling: () => [text("It failed, on purpose.")],
  test_tool_with_logging: () => notify("notifications/message", (step) => ({ level: "info", data: `Step ${step}` })),
  test_tool_with_progress: ({ _meta }) =>
    notify("notifications/progress", (progress) => ({ progressToken: _meta?.progressToken, progress, total: 100 })),
  test_sampling: ({ arguments: { prompt } }) =>
    ask("sampling/createMessage", { messages: [{ role: "user", content: text(prompt) }], maxTokens: 100 }),
  test_elicitation: () => elicit({ username: { type: "string" }, email: { type: "string" } }),
  test_elicitation_sep1034_defaults: () =>
    elicit({
      name: { type: "string", default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
  test_elicitation_sep1330_enums: () =>
    elicit({
      untitledSingle: { type: "string", enum: options },
      titledSingle: { type: "string", oneOf: titled },
      legacyEnum: { type: "string", enum: options, enumNames: options },
      untitledMulti: { type: "array", items: { type: "string", enum: options } },
      titledMulti: { type: "array", items: { anyOf: titled } },
    }),
};
const PROMPTS = {
  test_simple_prompt: () => text("Say hello."),
  test_prompt_with_arguments: (args) => text(args),
  test_prompt_with_embedded_resource: ({ resourceUri }) => embedded(resourceUri),
  test_prompt_with_image: () => image,
};
const named = (table, more) => Object.keys(table).map((name) => ({ name, description: name, ...more }));
const METHODS = {
  "tools/list": () => ({ tools: named(TOOLS, { inputSchema: { type: "object" } }) }),
  "tools/call": async (params) => ({
    content: await TOOLS[params.name](params),
    isError: params.name === "test_error_handling",
  }),
  "prompts/list": () => ({ prompts: named(PROMPTS) }),
  "prompts/get": ({ name, arguments: args }) => ({ messages: [{ role: "user", content: PROMPTS[name](args) }] }),
  "resources/list": () => ({ resources: [{ uri: "test://static-text", name: "text", description: "Some text." }] }),
  "resources/read": ({ uri }) => ({
    contents: [{ uri, mimeType: "text/plain", ...(/binary/.test(uri) ? { blob: image.data } : { text: uri }) }],
  }),
  "resources/subscribe": () => ({}),
  "resources/unsubscribe": () => ({}),
  "completion/complete": () => ({ completion: { values: options } }),
};
server.fallbackRequestHandler = async ({ method, params }) => METHODS[method](params);
await server.connect(new StdioServerTransport());
