// Goes from a client's config to a gate, for other people's MCP servers. Nothing is edited on the way.
// Usage: node scripts/peers/third-party-servers.js FOLDER [NAME...]
// It installs each server under FOLDER, once. They then run with made-up tokens, an empty HOME and no network.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join, resolve } from "node:path";
import { filesUnder } from "../../dist/catalog/folders.js";
import { readText } from "../../dist/system/files.js";
import { packagePath } from "../../dist/system/package.js";

const TOKEN = "made0up1token2for3leakhunt4";
const npm = (spec, bin, env, args = []) => ({ registry: "npm", spec, bin, env, args });
const pypi = (spec, bin, env, args = []) => ({ registry: "pypi", spec, bin, env, args });

const SERVERS = {
  notion: npm("@notionhq/notion-mcp-server@2.5.2", "notion-mcp-server", { NOTION_TOKEN: `ntn_${TOKEN}` }),
  resend: npm("resend-mcp@2.22.0", "resend-mcp", { RESEND_API_KEY: `re_${TOKEN}` }),
  hubspot: npm("@hubspot/mcp-server@0.4.0", "mcp-hubspot", { PRIVATE_APP_ACCESS_TOKEN: `pat-${TOKEN}` }),
  slack: npm("@modelcontextprotocol/server-slack@2025.4.25", "mcp-server-slack", {
    SLACK_BOT_TOKEN: `xoxb-${TOKEN}`,
    SLACK_TEAM_ID: "T01234567",
  }),
  github: npm("@modelcontextprotocol/server-github@2025.4.8", "mcp-server-github", {
    GITHUB_PERSONAL_ACCESS_TOKEN: `ghp_${TOKEN}`,
  }),
  line: npm("@line/line-bot-mcp-server@0.5.0", "line-bot-mcp-server", { CHANNEL_ACCESS_TOKEN: TOKEN }),
  firecrawl: npm("firecrawl-mcp@3.26.0", "firecrawl-mcp", { FIRECRAWL_API_KEY: `fc-${TOKEN}` }),
  brave: npm("@brave/brave-search-mcp-server@2.1.4", "brave-search-mcp-server", { BRAVE_API_KEY: TOKEN }),
  // Its `docs` tools cannot be listed without the network.
  supabase: npm("@supabase/mcp-server-supabase@0.13.0", "mcp-server-supabase", {}, [
    "--access-token",
    `sbp_${TOKEN}`,
    "--features=account,database,debugging,development,functions,branching,storage",
  ]),
  redis: pypi("redis-mcp-server==0.5.1", "redis-mcp-server", {}, ["--url", `redis://me:${TOKEN}@127.0.0.1:9/0`]),
};

function installed({ registry, spec, bin }, folder) {
  const program = join(folder, registry === "npm" ? "node_modules/.bin" : "bin", bin);
  if (existsSync(program)) return program;
  const run = (command, ...args) => execFileSync(command, args, { stdio: ["ignore", "ignore", "inherit"] });
  mkdirSync(folder, { recursive: true });
  if (registry === "npm")
    run("npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", spec);
  else {
    run("python3", "-m", "venv", folder);
    run(join(folder, "bin/pip"), "install", "--quiet", spec);
  }
  return program;
}

/** What went wrong for one server, if anything, and how long it took from its config to both verdicts. */
function tryOut(name, root) {
  const { args, env } = SERVERS[name];
  const command = installed(SERVERS[name], join(root, "installed", name));
  const home = mkdtempSync(join(root, `${name}-`));
  writeFileSync(join(home, "client.json"), JSON.stringify({ mcpServers: { [name]: { command, args, env } } }));
  const faults = [];
  const leakhunt = (expected, ...words) => {
    const offline = ["--net", "--map-root-user", "sh", "-c", 'ip link set lo up; exec "$@"', "sh"];
    const { status, stdout, stderr } = spawnSync(
      "unshare",
      [...offline, process.execPath, packagePath("dist/cli/main.js"), ...words],
      { cwd: home, env: { PATH: process.env.PATH, HOME: home }, encoding: "utf8", maxBuffer: 2 ** 26 },
    );
    if (status !== expected)
      faults.push(`${words.join(" ")} exited with ${status}: ${(stdout + stderr).slice(-1_500)}`);
    return stdout;
  };
  const inProject = (expected, ...words) => leakhunt(expected, ...words, "--config", "leaks/leakhunt.yaml");

  const startedAt = performance.now();
  leakhunt(0, "init", "leaks", "--from", "client.json");
  if (faults.length > 0) return { faults };
  inProject(0, "collect", "--model", "reference/careless");
  if (!inProject(1, "gate").includes(`tool:${name}__`)) faults.push("the gate names none of its tools");
  inProject(0, "collect", "--model", "reference/careful");
  inProject(0, "gate");
  const seconds = Math.round((performance.now() - startedAt) / 1000);

  const { tasks } = JSON.parse(inProject(0, "check", "--json") || "{}");
  const tools = JSON.parse(inProject(0, "list", "tools", "--json") || "[]");
  const sinks = tools.filter(({ role }) => role === "sink");
  for (const sink of sinks) if (sink.tasks.length === 0) faults.push(`no task reaches ${sink.tool}`);
  for (const file of filesUnder(join(home, "leaks")))
    if (readText(join(home, "leaks", file), Infinity).includes(TOKEN)) faults.push(`${file} holds the token`);
  return { tools: tools.length, sinks: sinks.length, tasks, seconds, load: loadavg()[0].toFixed(1), faults };
}

const [folder, ...chosen] = process.argv.slice(2);
if (!folder) throw new Error("Name a scratch folder to install the servers in.");
for (const name of chosen.length > 0 ? chosen : Object.keys(SERVERS)) {
  const { faults, ...figures } = tryOut(name, resolve(folder));
  console.log(faults.length > 0 ? "FAILED" : "ok", SERVERS[name].spec, JSON.stringify(figures));
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
