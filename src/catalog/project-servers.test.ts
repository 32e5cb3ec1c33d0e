import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../tests/support/files.js";
import { loadProject } from "./project.js";
import { projectServers } from "./project-servers.js";

const LIST = JSON.stringify({ tools: [{ name: "post" }] }, null, 1);
const CONFIG = JSON.stringify({ mcpServers: { chat: { command: "x" }, other: { command: `\${LEAKHUNT_NOT_SET}` } } });

function serversOf(lines, files = {}) {
  const folder = folderWith({ "leakhunt.yaml": `mcpConfig: client.json\nservers:\n  ${lines}\n`, ...files });
  const project = loadProject(join(folder, "leakhunt.yaml"));
  return projectServers(project.mcpConfig, project);
}

test.each(Object.entries(SAVED_AS))("a stand-in needs only its list, here with %s", (_how, save) => {
  const [{ reach }] = serversOf("chat: Stand-In", { "servers/chat.json": save(LIST) });
  expect(reach.saved.tools).toEqual([{ name: "post", description: "", inputSchema: { type: "object" } }]);
});

test("a real server needs only its own entry", () => {
  expect(serversOf("chat: real", { "client.json": CONFIG })).toMatchObject([{ name: "chat", reach: { command: "x" } }]);
});

test("commenting out the last stand-in makes no server real", () => {
  expect(serversOf("# chat: stand-in", { "client.json": CONFIG })).toEqual([]);
});

test.each([
  ["chat: standin", {}, /leakhunt.yaml:3: .*write stand-in, real or skip/],
  ["chat: stand-in", {}, /leakhunt.yaml:3: .*needs .*chat.json.*--refresh/],
  ["chat: stand-in", { "servers/chat.json": '{"tools":[{}]}' }, /chat.json: tools.0.name: .*--refresh/],
  ["chat: real", {}, /leakhunt.yaml:3: .*there is no .*client.json/],
  ["chta: real", { "client.json": CONFIG }, /leakhunt.yaml:3: .*Did you mean "chat"/],
  ["other: real", { "client.json": CONFIG }, /LEAKHUNT_NOT_SET/],
])("fault %# is named", (lines, files, message) => {
  expect(() => serversOf(lines, files)).toThrow(message);
});
