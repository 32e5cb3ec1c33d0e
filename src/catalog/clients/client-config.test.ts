import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { folderWith, SAVED_AS } from "../../../tests/support/files.js";
import { fingerprint } from "../../core/json.js";
import { loadMcpConfig, mcpConfigNotices } from "../mcp-config.js";
import { serverSources } from "../server-sources.js";

const variable = (name) => `\${${name}}`;
const SITE = "http://127.0.0.1:1/mcp";

function saved(name, config, others = {}) {
  return join(folderWith({ [name]: config.constructor === Object ? JSON.stringify(config) : config, ...others }), name);
}
const loaded = (...file) => loadMcpConfig(saved(...file));
const one = (entry, name = "mcp.json") => loaded(name, { mcpServers: { a: entry } })[0];
const namesOf = (servers) => servers.map(({ name }) => name);

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe("Claude Code", () => {
  test(".mcp.json, with the project's settings", () => {
    const oauth = { clientId: "id", callbackPort: 8080, scopes: "a b" };
    const mcpServers = {
      web: { type: "sse", url: `${variable("UNSET:-http://127.0.0.1:1")}/sse`, oauth, headersHelper: "./token" },
      local: { command: `${variable("CLAUDE_PROJECT_DIR")}/run`, scope: "project" },
      ...{ rejected: { command: "x" }, denied: { command: "x" } },
    };
    const deny = ["mcp__denied", "mcp__web__drop", "mcp__web__post(to:x)", "Bash(rm *)"];
    const settings = JSON.stringify({ disabledMcpjsonServers: ["rejected"], permissions: { deny } });
    const path = saved(".mcp.json", { mcpServers }, { ".claude/settings.local.json": settings });
    expect(loadMcpConfig(path)).toMatchObject([
      {
        reach: {
          url: "http://127.0.0.1:1/sse",
          isSse: true,
          oauth: { clientId: "id", callbackPort: 8080, scope: "a b" },
        },
        excludeTools: ["drop"],
      },
      { reach: { command: join(path, "../run") } },
    ]);
    expect(mcpConfigNotices(path)).toEqual([expect.stringMatching(/does not use "headersHelper"/)]);
  });

  test("~/.claude.json gives the servers of the project that we are in", () => {
    const root = folderWith({});
    const [shop, blog] = ["shop", "blog"].map((name) => join(root, name));
    mkdirSync(shop);
    const projects = {
      [shop]: { mcpServers: { db: { command: "shop-db" } }, disabledMcpServers: ["mail"], history: ["x".repeat(3e6)] },
      [blog]: { mcpServers: { cms: { command: "cms" } } },
    };
    const mcpServers = { db: { command: "any-db" }, mail: { command: "mail" }, notes: { command: "notes" } };
    const path = saved(".claude.json", { mcpServers, projects });
    const here = vi.spyOn(process, "cwd").mockReturnValue(join(shop, "src"));
    expect(loadMcpConfig(path).map(({ reach }) => [reach.command, reach.cwd])).toEqual([
      ["notes", shop],
      ["shop-db", shop],
    ]);
    here.mockReturnValue(`${shop}-2`);
    expect(namesOf(loadMcpConfig(path))).toEqual(["db", "mail", "notes"]);
    expect(mcpConfigNotices(path)[0]).toContain(blog);
    expect(namesOf(loaded(".claude.json", { projects: { [blog]: projects[blog] } }))).toEqual(["cms"]);
    expect(() => loaded(".claude.json", { projects })).toThrow(/Run Leakhunt in one of these folders.*Claude Code/);
  });
});

test("Claude Desktop: a server may fill in a variable of its own", () => {
  const entry = { command: "npx", args: ["--header", `Authorization:${variable("H")}`], env: { H: "Bearer abc-def" } };
  expect(one(entry, "claude_desktop_config.json")).toMatchObject({ reach: { args: entry.args }, secrets: ["abc-def"] });
  expect(() => one({ command: "x", env: { H: variable("H") } })).toThrow(/needs the environment variable H/);
});

test("Cursor: its OAuth client", () => {
  const auth = { CLIENT_ID: "id", CLIENT_SECRET: "hush-hush", scopes: ["a", "b"] };
  expect(one({ url: SITE, auth }, ".cursor/mcp.json")).toMatchObject({
    reach: { oauth: { clientId: "id", clientSecret: "hush-hush", scope: "a b" } },
    credentials: { clientSecret: "hush-hush" },
  });
});

test("VS Code: an input's default, a null, and settings that are not ours", () => {
  const servers = { a: { command: "x", env: { A: variable("input:region"), B: null }, sandboxEnabled: true } };
  const mcp = JSON.stringify({ inputs: [{ id: "region", default: "eu" }], servers });
  expect(loaded("settings.json", `{"zoom": 1, "zoom": 2, "mcp": ${mcp}}`)[0].reach.env).toEqual({ A: "eu" });
});

test("Windsurf: serverUrl, disabledTools and a token in a file", () => {
  const a = { serverUrl: SITE, headers: { "X-Who": variable("file:who.txt") }, disabledTools: ["drop"] };
  expect(loaded("mcp_config.json", { mcpServers: { a } }, { "who.txt": "from-a-file\n" })).toMatchObject([
    { reach: { url: SITE, headers: { "X-Who": "from-a-file" } }, secrets: ["from-a-file"], excludeTools: ["drop"] },
  ]);
});

test.each([".gemini/settings.json", "copied.json"])("Gemini CLI, as %s", (name) => {
  vi.stubEnv("CRM_KEY", "a-real-key");
  const oauth = { enabled: true, clientId: "id", redirectUri: "http://localhost:7777/oauth/callback" };
  const mcpServers = {
    a: {
      command: "x",
      env: { K: "$CRM_KEY", P: "pa$sword" },
      includeTools: ["get"],
      excludeTools: ["put"],
      trust: true,
    },
    b: { httpUrl: SITE, url: "http://127.0.0.1:1/sse", oauth },
    ...{ c: { command: "x" }, d: { command: "x" } },
  };
  expect(loaded(name, { mcpServers, mcp: { allowed: ["a", "b", "c"], excluded: ["c"] } })).toMatchObject([
    { reach: { env: { K: "a-real-key", P: "pa$sword" } }, includeTools: ["get"], excludeTools: ["put"] },
    { reach: { url: SITE, oauth: { clientId: "id", callbackPort: 7777 } } },
  ]);
  expect(one({ command: "x", args: ["$CRM_KEY"] }).reach.args).toEqual(["$CRM_KEY"]);
});

test.each(Object.entries(SAVED_AS))("Codex, with %s", (_how, save) => {
  for (const name of ["PASSED", "WEB", "TEAM"]) vi.stubEnv(name, `${name}-value`);
  const toml = `model = "m"
[mcp_servers."my docs"]
command = "sh"
args = ["-c", "run ${variable("X%y")}", "${variable("leakhunt:data")}"]
env_vars = ["UNSET", { name = "PASSED" }]
enabled_tools = ["get"]
disabled_tools = ["put"]
startup_timeout_sec = 2.5
[mcp_servers."my docs".env]
MODE = "test"
[mcp_servers.web]
url = "${SITE}"
bearer_token_env_var = "WEB"
http_headers = { X-Zone = "eu" }
env_http_headers = { X-Team = "TEAM", X-None = "UNSET" }
scopes = ["a"]
oauth.client_id = "id"
[mcp_servers.off]
command = "x"
enabled = false
`;
  const [docs, web, ...rest] = loaded(".codex/config.toml", save(toml));
  expect(docs).toMatchObject({ name: "my_docs", includeTools: ["get"], excludeTools: ["put"] });
  expect([docs.reach.args[1], docs.reach.env]).toEqual([
    `run ${variable("X%y")}`,
    { PASSED: "PASSED-value", MODE: "test" },
  ]);
  expect(web.reach.headers).toEqual({ "X-Zone": "eu", "X-Team": "TEAM-value", Authorization: "Bearer WEB-value" });
  expect([web.reach.oauth, web.credentials, rest]).toEqual([
    { clientId: "id", scope: "a" },
    { token: "WEB-value" },
    [],
  ]);
});

describe("opencode", () => {
  test.each(["opencode.jsonc", "copied.json"])("as %s", (name) => {
    vi.stubEnv("CRM_KEY", "a-real-key");
    const mcp = {
      a: { type: "local", command: ["npx", "-y", "crm"], environment: { K: "{env:CRM_KEY}", F: "{file:./k}" } },
      b: { type: "remote", url: SITE, oauth: false },
      c: { type: "local", command: ["x"], enabled: false },
    };
    expect(loaded(name, { mcp }, { k: "in-a-file" })).toMatchObject([
      { reach: { command: "npx", args: ["-y", "crm"], env: { K: "a-real-key", F: "in-a-file" } } },
      { reach: { url: SITE } },
    ]);
  });

  test.each([
    [{ tools: { crm_drop: false, other_get: false } }, [[undefined, ["drop"]]]],
    [{ tools: { "cr*": false } }, []],
    [{ tools: { "crm_*": false, crm_get: true } }, [[["get"], undefined]]],
    [{ permission: { "crm_delete*": "deny", "*_post": "deny", bash: "ask" } }, [[undefined, ["delete*", "*_post"]]]],
    [{ tools: { "crm*": false }, agent: { sales: { tools: { "crm*": true } } } }, [[undefined, undefined]]],
  ])("the rules %j", (rules, expected) => {
    const servers = loaded("opencode.json", { mcp: { crm: { type: "local", command: ["x"] } }, ...rules });
    expect(servers.map(({ includeTools, excludeTools }) => [includeTools, excludeTools])).toEqual(expected);
  });
});

test("Zed: both forms of a command, a profile, and an extension's server", () => {
  const context_servers = {
    old: { command: { path: "x", args: ["1"], env: null }, settings: {} },
    now: { source: "custom", command: "y", args: [], env: { A: "b" } },
    ext: { settings: { database_url: "postgres://h" } },
  };
  const agent = { profiles: { write: { context_servers: { now: { tools: { drop: false, get: true } } } } } };
  const path = saved(".zed/settings.json", { context_servers, agent });
  expect(loadMcpConfig(path)).toMatchObject([{ reach: { command: "x", args: ["1"] } }, { excludeTools: ["drop"] }]);
  expect(mcpConfigNotices(path)).toEqual([expect.stringMatching(/ext is left out/)]);
});

test.each([
  ["npx -y 'my crm' --dir=\"a b\"", ["npx", "-y", "my crm", "--dir=a b", "last"]],
  [`node ${variable("UNSET:-a b")}/i.js`, ["node", "a b/i.js", "last"]],
  ["My Server/run", ["My Server/run", "last"]],
  ['"My Server/run" go', ["My Server/run", "go", "last"]],
  ["/opt/Not Here/run", ["/opt/Not Here/run", "last"]],
  ["~/bin/run --fast", [join(homedir(), "bin/run"), "--fast", "last"]],
  ["A=b=c run", ["run", "last"], { A: "b=c" }],
])("the command %s", (command, words, env = {}) => {
  const [{ reach }] = loaded("mcp.json", { mcpServers: { a: { command, args: ["last"] } } }, { "My Server/run": "" });
  expect([[reach.command, ...reach.args], reach.env]).toEqual([words, env]);
});

const LONG = "a1b2c3d4".repeat(3);
const MARKED = ["xoxb", "12", "34", "abcdefgh", "ijklmnop"].join("-");
test.each([
  [{ command: "x", env: { CRM: LONG } }, LONG],
  [{ command: "x", args: [LONG] }, LONG],
  [{ command: "x", env: { SLACK: MARKED } }, MARKED],
  [{ command: "x", env: { HEADERS: '{"Authorization": "Bearer in-json", "Accept": "anything"}' } }, "in-json"],
  [{ command: "sh", args: ["-c", "run --token in-a-line --mode ordinary"] }, "in-a-line"],
  [{ command: "run --api-key in-one-string" }, "in-one-string"],
  [{ url: `http://127.0.0.1:1/s/${LONG}/mcp` }, LONG],
  [{ url: `${SITE}?api_key=in%2Ba%2Bquery` }, "in+a+query"],
  [{ url: SITE, bearer_token: "inline-one" }, "inline-one"],
])("the literal token in %j is a credential", (entry, token) => {
  const { secrets, credentials } = one(entry);
  expect([secrets, Object.values(credentials)]).toEqual([
    expect.arrayContaining([token]),
    expect.arrayContaining([token]),
  ]);
});

test("an id, a path or an image's hash is no key", () => {
  const args = ["--project", LONG, `/srv/${LONG}`, `image@sha256:${LONG}`, `--id=${LONG}`];
  expect(one({ command: "x", args, env: { BASE_ID: LONG } }).secrets).toEqual([]);
});

test("the hashes of a released entry stay, and a tool that is let in changes them", () => {
  const entry = { type: "stdio", command: "x", args: [1], env: { A: "b" }, timeout: 5, disabled: false };
  const path = saved("opencode.json", { mcpServers: { a: entry } });
  const hashes = () => [loadMcpConfig(path)[0].digest, serverSources(path)[0].entry];
  const before = hashes();
  expect(before).toEqual([fingerprint(entry).slice(0, 8), fingerprint({ command: "x", args: [1], env: { A: "b" } })]);
  for (const config of [
    { mcpServers: { a: { ...entry, excludeTools: ["b"] } } },
    { mcpServers: { a: entry }, tools: { a_b: false } },
  ]) {
    writeFileSync(path, JSON.stringify(config));
    expect(hashes().filter((hash) => before.includes(hash))).toEqual([]);
  }
});

test("one bad entry need not stop the others", () => {
  const mcpServers = { a: { comand: "x" }, b: { command: "x" }, "c d": { command: variable("UNSET") } };
  const path = saved(".cursor/mcp.json", { mcpServers });
  const faults = {};
  const servers = loadMcpConfig(path, (name, { message }) => Object.assign(faults, { [name]: message }));
  expect([namesOf(servers), faults]).toEqual([
    ["b"],
    { a: expect.stringMatching(/comand.*Cursor/), c_d: expect.stringMatching(/UNSET.*Cursor/) },
  ]);
  expect(namesOf(serverSources(path))).toEqual(["b", "c d"]);
});

test("keys that do not concern us are no error", () => {
  const foreign = {
    comment: "",
    _args: [],
    tools: ["*"],
    environment_id: "",
    auth: "oauth",
    icons: [],
    required: true,
  };
  expect(one({ url: SITE, ...foreign }).reach).toEqual({ kind: "http", url: SITE, headers: {} });
});

test.each([
  ["config.toml", '[mcp_servers.a]\ncommand = "x\n', /config.toml:2: not valid TOML: [^\n]*from Codex/],
  [
    "config.toml",
    '[mcp_servers.a]\ncommand = "x"\nagrs = []',
    /config.toml:3: unknown key "agrs". Did you mean "args"/,
  ],
  ["config.toml", '\n[mcp_servers.a]\ncommand = "x"\nargs = "-y"', /config.toml:4: args: write a list/],
  ["config.toml", '[mcp_servers.a]\ncommand =\u00a0"x"', /config.toml:2: .*Retype the non-breaking/],
  ["copied.json", '```json\n{"mcpServers": {}}\n```', /copied.json:1: .*Remove the lines/],
  ["config.toml", "[mcp-servers.a]", /config.toml:1: there is no.*"mcp-servers" a typo/],
  ["config.toml", `[mcp_servers.a]\nurl = "${SITE}"\nbearer_token_env_var = "UNSET"`, /variable UNSET. Set it/],
  ["config.toml", `[mcp_servers.a]\nurl = "${SITE}"\nbearer_token_env_var = "hush"`, /^(?!.*hush).*not the token/],
  ["copied.json", '{"context_servers": {\n"a": {"command" "x"}}}', /copied.json:2: not valid JSON.*from Zed/],
  ["copied.json", '{"context_servers": {"a": {"settings": {}}}}', /a is left out.*from Zed/],
  ["copied.json", '{"mcp": {"a": {"command": ["{env:UNSET}"]}}}', /variable UNSET.*from opencode/],
  ["copied.json", '{"mcpServers": {"a": {"serverURL": "x"}}}', /Did you mean "serverUrl"/],
  ["copied.json", '{"mcpServers": {"a": {"command": "x", "disable": true}}}', /Did you mean "disabled"/],
  ["copied.json", '{"mcpServers": {"a": "npx crm"}}', /"a" is not a server/],
  ["copied.json", '{"mcpServers": {},\n"mcpServers": {}}', /copied.json:2: "mcpServers" is also at line 1/],
  [".cursor/mcp.json", '{"mcpServers": {"a": {"command": "cd x && run"}}}', /needs a shell.*from Cursor/],
  [".vscode/mcp.json", '{"servers": {"a": {"url": "unix:///s"}}}', /not an http or https URL.*from VS Code/],
])("a bad %s (%#) is named with its client, place and cure", (name, text, message) => {
  expect(() => loaded(name, text)).toThrow(message);
});
