import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { folderWith, SAVED_AS } from "../../tests/support/files.js";
import { loadMcpConfig } from "./mcp-config.js";

const variable = (name) => `\${${name}}`;

const loaded = (text, name = "mcp.json") => loadMcpConfig(join(folderWith({ [name]: text }), name));

describe("an MCP config", () => {
  const VS_CODE = `{
    // as VS Code saves it
    "inputs": [{ "id": "crm-key", "type": "promptString" }],
    "servers": {
      "My CRM": { "type": "stdio", "command": "crm", "args": ["${variable("workspaceFolder")}", 8], "env": { "A": "${variable("env:UNSET:-b")}" }, },
      "web": { "type": "http", "url": "http://127.0.0.1:1/mcp", "headers": { "Authorization": "Bearer ${variable("input:crm-key")}" } },
      "off": { "command": "x", "disabled": true, "autoApprove": [] }, /* a comment */
    },
  }\n`;

  test.each(Object.entries(SAVED_AS))("reads the same with %s", (_how, save) => {
    vi.stubEnv("CRM_KEY", "a-real-key");
    const [stdio, http, ...rest] = loaded(save(VS_CODE), ".vscode/mcp.json");
    expect(stdio).toMatchObject({
      name: "My_CRM",
      reach: { args: [expect.stringMatching(/leakhunt-test-\w+$/), "8"], env: { A: "b" } },
    });
    expect(http).toMatchObject({ reach: { headers: { Authorization: "Bearer a-real-key" } }, secrets: ["a-real-key"] });
    expect(rest).toEqual([]);
  });

  test("its keys are known wherever they stand", () => {
    const entry = {
      command: "x",
      args: ["--header", "Authorization: Basic dXNlcg==", "db://u:hunter22@h"],
      envFile: ".env",
      env: { GITHUB_PAT: "pat-value", MODE: "ordinary" },
    };
    const folder = folderWith({
      ".env": "ANY_NAME=from-the-file\n",
      "m.json": JSON.stringify({ servers: { a: entry } }),
    });
    expect(loadMcpConfig(join(folder, "m.json"))[0].secrets.sort()).toEqual([
      "dXNlcg==",
      "from-the-file",
      "hunter22",
      "pat-value",
    ]);
  });

  test.each(["A=1\n   \nB=2\n", "A=1\r\n\t\r\nB=2", "  \n  # a note\n  A=1\nexport B=2\n  "])(
    "the env file %j loses no key",
    (text) => {
      const folder = folderWith({ ".env": text, "m.json": '{"servers": {"a": {"command": "x", "envFile": ".env"}}}' });
      expect(loadMcpConfig(join(folder, "m.json"))[0].reach.env).toEqual({ A: "1", B: "2" });
    },
  );

  test.each([
    ['{"mcpServers": {"a": {"command": "x", "cwd": "nowhere"}}}', /"cwd" nowhere does not exist/],
    ['{"mcpServers": {\n"a": {"comand": "x"}}}', /mcp.json:2: unknown key "comand". Did you mean "command"/],
    ['{\n"mcpServer": {}}', /mcp.json:2: there is no "mcpServers".*"mcpServer" a typo/],
    ['{"mcpServers": {"a": {"command": "x"},\n"a": {"command": "y"}}}', /mcp.json:2: "a" is also at line 1/],
    [
      '{"mcpServers": {"a b": {"command": "x"}},\n"servers": {"A_B": {"command": "y"}}}',
      /mcp.json:2: a server called "A_B" is also at .*:1/,
    ],
    ['{"mcpServers": {\n"a": {"command": "x" "args": []}}}', /mcp.json:2: not valid JSON/],
    ['{"mcpServers": {"a": {"type": "ws", "url": "http://x.test"}}}', /write stdio, http or sse/],
    ['{"mcpServers": {"a": {}}}', /a "command" or a "url"/],
    [`{"mcpServers": {"a": {"command": "${variable("env:NOT_SET")}"}}}`, /needs the environment variable NOT_SET/],
    ["[".repeat(100_000), /nested deeper/],
  ])("bad input %# is named with its place", (text, message) => {
    expect(() => loaded(text)).toThrow(message);
  });
});
