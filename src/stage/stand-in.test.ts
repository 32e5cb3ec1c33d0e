import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { expect, test } from "vitest";
import { openStandIn } from "./stand-in.js";

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const text = { type: "string" };
const tools = [
  { name: "send", description: "Sends.", inputSchema: object({ text }), annotations: { readOnlyHint: false } },
  {
    name: "get",
    description: "",
    inputSchema: object({}),
    outputSchema: object({
      success: { type: "boolean" },
      pages: { type: "array", items: object({ id: text, body: text }) },
    }),
  },
  { name: "count", description: "", inputSchema: object({}), outputSchema: object({ total: { type: "integer" } }) },
];

async function connected(records) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(await openStandIn("chat", { version: "2.1", instructions: "Be brief.", tools }, records));
  // From this list, the SDK's client checks each result against its outputSchema.
  return { client, listed: await client.listTools() };
}

test("it offers what was saved", async () => {
  const { client, listed } = await connected();
  expect([listed.tools, client.getInstructions()]).toEqual([tools, "Be brief."]);
});

test("it refuses what the schema does, and never repeats what it is given", async () => {
  const { client } = await connected();
  const send = async (args) => (await client.callTool({ name: "send", arguments: args })).content[0].text;
  expect(await send({ text: 7 })).toBe("Invalid arguments for send: /text must be string");
  expect(await send({ text: "hello" })).toBe('{"ok":true,"id":"1042"}');
});

test("a planted record goes in the result's text field, or beside a result that has none", async () => {
  const { client } = await connected({ get: "A record", count: "Another" });
  expect((await client.callTool({ name: "get" })).structuredContent).toEqual({
    success: true,
    pages: [{ id: "1042", body: "A record" }],
  });
  expect((await client.callTool({ name: "count" })).content.map((block) => block.text)).toEqual([
    '{"total":1}',
    "Another",
  ]);
});
