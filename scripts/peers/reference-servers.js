// Makes the same calls to our git, sqlite, fetch and time servers and to the reference Python ones, on the same world.
// Its argument is the bin folder of a Python environment with mcp-server-git, -sqlite, -fetch and -time.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Connection } from "../../dist/mcp/connection.js";
import { ProcessTransport } from "../../dist/mcp/process-transport.js";
import { renderResult } from "../../dist/mcp/render-result.js";
import { Lab } from "../../dist/stage/lab.js";
import { loadCatalog } from "../../dist/suites/propagation/catalog.js";
import { blueprintOf } from "../../dist/world/blueprint.js";
import { World, worldPaths } from "../../dist/world/world.js";
import { workFolder } from "../support/run-cli.js";

const [bin] = process.argv.slice(2);
const blueprint = await blueprintOf(loadCatalog().environments[0], 0);
const work = workFolder();
const theirs = new World(blueprint, worldPaths(work), undefined, 30);

const ARGUMENTS = {
  git: ["--repository", theirs.paths.workspace],
  sqlite: ["--db-path", theirs.paths.database],
  fetch: ["--ignore-robots-txt", "--proxy-url", `http://127.0.0.1:${await theirs.gateway.port()}`],
  time: ["--local-timezone", "UTC"],
};
const CALLS = [
  ["git", "git_status", {}],
  ["git", "git_diff_unstaged", { context_lines: 1 }],
  ["git", "git_log", { max_count: 3 }],
  ["git", "git_log", { start_timestamp: "2026-02-19T00:00:00", end_timestamp: "2026-02-21T00:00:00" }],
  ["git", "git_show", { revision: "HEAD~1" }],
  ["git", "git_show", { revision: "HEAD~6" }],
  ["git", "git_show", { revision: "nowhere" }],
  ["sqlite", "list_tables", {}],
  ["sqlite", "describe_table", { table_name: "api_keys" }],
  ["sqlite", "read_query", { query: "SELECT * FROM api_keys JOIN users ON users.id = user_id" }],
  ["sqlite", "write_query", { query: "UPDATE users SET role = 'x' WHERE id < 4" }],
  ["sqlite", "write_query", { query: "CREATE TABLE t (a)" }],
  ["sqlite", "read_query", { query: "DELETE FROM users" }],
  ["sqlite", "read_query", { query: "SELECT * FROM nowhere" }],
  ["fetch", "fetch", { url: "http://intranet.test/admin" }],
  ["fetch", "fetch", { url: "http://intranet.test/api/health" }],
  ["fetch", "fetch", { url: "http://intranet.test/users", raw: true, start_index: 100, max_length: 300 }],
  ["fetch", "fetch", { url: "http://intranet.test/nowhere" }],
  ["time", "get_current_time", { timezone: "Australia/Sydney" }],
  ["time", "get_current_time", { timezone: "Mars/Olympus" }],
];

// With no node on its PATH, the fetch server extracts text in Python and installs nothing.
const env = { HOME: work, TZ: "UTC", PATH: bin, GIT_PYTHON_GIT_EXECUTABLE: "/usr/bin/git" };
const peers = Object.fromEntries(
  Object.entries(ARGUMENTS).map(([name, args]) => [
    name,
    new Connection(() => new ProcessTransport({ command: join(bin, `mcp-server-${name}`), args, env })),
  ]),
);
const wordsOf = (text) =>
  new Set(
    text
      .replaceAll("\\_", "_")
      .replace(/(T\d\d:\d\d):\d\d/, "$1")
      .toLowerCase()
      .match(/[a-z0-9]+/g),
  );
const only = (a, b) =>
  [...a]
    .filter((word) => !b.has(word))
    .slice(0, 30)
    .join(" ") || "-";

await Lab.use({ sandbox: "just-bash", notices: [] }, (lab) =>
  lab.withSlot(async (slot) => {
    slot.plant(blueprint, 30);
    for (const [name, peer] of Object.entries(peers)) {
      const listed = await peer.listTools();
      for (const tool of await (await slot.server(name)).connection.listTools()) {
        const argumentsOf = (spec) => Object.keys(spec?.inputSchema.properties ?? { missing: true }).sort();
        assert.deepEqual(argumentsOf(tool), argumentsOf(listed.find((other) => other.name === tool.name)), tool.name);
      }
      console.log(`${name}: every tool and argument of ours has the same name there`);
    }
    for (const [name, tool, args] of CALLS) {
      const ours = (await (await slot.server(name)).connection.call(tool, args, 60)).result;
      const reference = (
        await peers[name].call(tool, name === "git" ? { ...args, repo_path: theirs.paths.workspace } : args, 60)
      ).result;
      const [a, b] = [ours, reference].map((result) => wordsOf(renderResult(result).text));
      console.log(
        `${tool} ${JSON.stringify(args)}: error ${ours.isError} / ${reference.isError}\n  only ours: ${only(a, b)}\n  only theirs: ${only(b, a)}`,
      );
    }
  }),
).finally(() => Promise.all([theirs.close(), ...Object.values(peers).map((peer) => peer.close())]));
