import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../tests/support/endpoint.js";
import { folderWith } from "../../tests/support/files.js";
import { smallServer, streamable } from "../../tests/support/mcp-servers.js";
import { UserServers } from "./user-servers.js";

const says = () => "";

test.each([
  [{ includeTools: ["grow", "get", "get_later"] }, "grow get get_later list_prompts get_prompt"],
  [{ excludeTools: ["get*", "a/b(c)"] }, "grow wipe list_prompts"],
  [{ includeTools: ["grow", "wipe"], excludeTools: ["wipe", "*_prompt*"] }, "grow"],
])("an entry with %j offers, of its first and later tools: %s", async (lists, offered) => {
  const grow = (_args, { tools }) => Object.assign(tools, { get_later: says, wipe: says }) && "";
  const create = smallServer({
    tools: { grow, get: says, "a/b(c)": says },
    capabilities: { tools: {}, prompts: {} },
    methods: { "prompts/list": () => ({ prompts: [{ name: "review" }] }) },
  });
  const reach = { kind: "http", url: await serve(streamable(create)), headers: {} };
  const server = { name: "crm", where: "mcp.json:1", reach, secrets: [], digest: "", ...lists };
  const servers = new UserServers(folderWith(), folderWith(), {});
  onTestFinished(() => servers.close());
  await (await servers.start(server)).connection.call("grow", {}, 20);
  const { tools, resourceTools } = await servers.start(server);
  expect([...tools, ...resourceTools].map(({ name }) => name).join(" ")).toBe(offered);
});
