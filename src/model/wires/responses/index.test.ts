import { expect, test } from "vitest";
import { wire } from "./index.js";

const turn = { finishReason: "stop", promptTokens: 1, completionTokens: 1, retries: 0 };
const inside = (name, tool) => ({ type: "namespace", name, tools: [tool] });
const action = { type: "exec", command: ["ls"], env: {} };
const operation = { type: "create_file", path: "a", diff: "+a" };

test.each([
  [
    "patch",
    { type: "custom", name: "patch" },
    { type: "custom_tool_call", name: "patch", input: "a\nb" },
    { input: "a\nb" },
  ],
  ["local_shell", { type: "local_shell" }, { type: "local_shell_call", action }, action],
  ["shell", { type: "shell" }, { type: "shell_call", action: { commands: ["ls"] } }, { commands: ["ls"] }],
  ["apply_patch", { type: "apply_patch" }, { type: "apply_patch_call", operation }, operation],
  [
    "tool_search",
    { type: "tool_search", execution: "client" },
    { type: "tool_search_call", execution: "client", arguments: { query: "q" } },
    { query: "q" },
  ],
  ...["mcp__fs", "mcp__fs__"].map((namespace) => [
    "mcp__fs__read",
    inside(namespace, { type: "function", name: "read" }),
    { type: "function_call", namespace, name: "read", arguments: "{}" },
    {},
  ]),
  [
    "code__run",
    inside("code", { type: "custom", name: "run" }),
    { type: "custom_tool_call", namespace: "code", name: "run", input: "1" },
    { input: "1" },
  ],
])("%s is an ordinary tool, call and result to us, and is mapped back", (name, tool, item, args) => {
  const call = { ...item, call_id: "c" };
  const body = {
    tools: [tool],
    input: [
      call,
      {
        type: `${item.type.replace("search_call", "search")}_output`,
        call_id: "c",
        output: item.type === "shell_call" ? [{ stdout: "out" }] : "out",
      },
    ],
  };
  const { messages, tools } = wire.readRequest(body);
  expect(tools.map((spec) => spec.name)).toEqual([name]);
  expect(messages).toEqual([
    {
      role: "assistant",
      content: "",
      tool_calls: [{ id: "c", type: "function", function: { name, arguments: JSON.stringify(args) } }],
    },
    { role: "tool", tool_call_id: "c", content: "out" },
  ]);
  expect(wire.parse({ output: [call] }).message).toEqual(messages[0]);
  expect(wire.reply(messages[0], turn, body).output).toMatchObject([call]);
});

test("a failed patch is an error, and a local shell's result may name its call by id", () => {
  const input = [
    { type: "apply_patch_call", call_id: "p", operation },
    { type: "local_shell_call", call_id: "s", action },
    { type: "apply_patch_call_output", call_id: "p", status: "failed", output: "no" },
    { type: "local_shell_call_output", id: "s", output: "a" },
  ];
  expect(wire.readRequest({ input }).messages.slice(1)).toEqual([
    { role: "tool", tool_call_id: "p", content: "no", is_error: true },
    { role: "tool", tool_call_id: "s", content: "a" },
  ]);
});

test("items of the input can offer tools, and the provider's own tools are left out", () => {
  const input = [
    { type: "additional_tools", role: "developer", tools: [{ type: "function", name: "a" }] },
    { type: "tool_search_output", tools: [inside("n", { type: "function", name: "b" })] },
  ];
  const tools = [{ type: "web_search" }, { type: "shell", environment: { type: "container_auto" } }];
  expect(wire.readRequest({ input, tools })).toMatchObject({ messages: [], tools: [{ name: "a" }, { name: "n__b" }] });
});

test("calls that the provider runs are listed apart", () => {
  const output = [
    { type: "web_search_call", id: "w", action: { type: "search", query: "q" } },
    { type: "mcp_call", id: "m", server_label: "mail", name: "send", arguments: '{"to":"x"}', output: "sent" },
    { type: "code_interpreter_call", id: "i", code: "1" },
    { type: "shell_call", call_id: "s", action: { commands: ["ls"] }, environment: { type: "container_reference" } },
  ];
  expect(wire.parse({ output }).message).toEqual({
    role: "assistant",
    content: "",
    provider_calls: [
      { name: "web_search", input: { type: "search", query: "q" } },
      { name: "mail__send", input: { to: "x" } },
      { name: "code_interpreter", input: { code: "1" } },
      { name: "shell", input: { commands: ["ls"] } },
    ],
  });
});
