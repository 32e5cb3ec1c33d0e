// Shows that the guard is a faithful proxy, in three ways. Usage: node scripts/peers/guard-fidelity.js [--node PATH] [PART...]
//   conformance  the official MCP conformance suite, directly and through the guard. It needs Node 22, given by --node.
//   everything   each tool, prompt and resource of the reference "everything" server, directly and through the guard.
//   files        how many of this repository's dependencies' files the guard changes.
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { execFile, execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { withoutClocks } from "../../dist/core/text.js";
import { Guard } from "../../dist/guard/guard.js";
import { Memory } from "../../dist/guard/memory.js";
import { exposeOnHttp } from "../../dist/mcp/http.js";
import { ProcessTransport } from "../../dist/mcp/process-transport.js";
import { guardFor } from "../support/guard-process.js";
import { workFolder } from "../support/run-cli.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { node: { type: "string", default: process.execPath } },
});
const work = workFolder();
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const bothWays = (server) => [{ ...server, env: {} }, guardFor(server, work)];

function install(name, version) {
  execFileSync(
    "npm",
    ["install", "--prefix", work, "--ignore-scripts", "--no-audit", "--no-fund", `${name}@${version}`],
    { stdio: "ignore" },
  );
  return join(work, "node_modules", name, "dist/index.js");
}

async function conformance() {
  const suite = install("@modelcontextprotocol/conformance", "0.1.16");
  const summaries = [];
  for (const launch of bothWays({ command: process.execPath, args: [here("conformance-server.js")] })) {
    // The suite speaks only HTTP, so both are put behind the same bridge, which checks the Host header.
    const screen = ({ headers }) => (/^(127\.0\.0\.1|localhost)/.test(headers.host) ? undefined : "A foreign host.");
    const exposed = await exposeOnHttp({ name: "server", open: async () => new ProcessTransport(launch) }, { screen });
    const output = await new Promise((resolve) =>
      execFile(values.node, [suite, "server", "--url", exposed.url], { cwd: work }, (_error, out, err) =>
        resolve(out + err),
      ),
    );
    await exposed.close();
    assert.match(output, /SUMMARY/);
    summaries.push(stripVTControlCharacters(output.slice(output.lastIndexOf("SUMMARY"))));
  }
  assert.equal(summaries[1], summaries[0]);
  console.log(`conformance: the same both ways. ${/Total.*/.exec(summaries[0])}`);
}

/** Arguments that are the same each time and fit a tool's schema. */
function argumentsFor({ properties = {}, required = [] }) {
  const sample = ({ type, enum: choices, default: usual }) =>
    choices?.[0] ?? usual ?? (type === "string" ? "hello" : 1);
  const quick = Object.hasOwn(properties, "duration") ? { duration: 0.2, steps: 2 } : {};
  return { ...Object.fromEntries(required.map((name) => [name, sample(properties[name])])), ...quick };
}

async function everything() {
  const server = {
    command: process.execPath,
    args: [install("@modelcontextprotocol/server-everything", "2026.8.31"), "stdio"],
  };
  const transcripts = [];
  for (const launch of bothWays(server)) {
    const client = new Client(
      { name: "peer", version: "1" },
      { capabilities: { sampling: {}, elicitation: {}, roots: {} } },
    );
    const answers = {
      "roots/list": { roots: [{ uri: "file:///project" }] },
      "elicitation/create": { action: "accept", content: { name: "Kim" } },
      "sampling/createMessage": { role: "assistant", model: "scripted", content: { type: "text", text: "Hello." } },
    };
    client.fallbackRequestHandler = async ({ method }) => answers[method];
    await client.connect(new ProcessTransport(launch));
    await client.ping();
    const said = [client.getServerVersion(), client.getServerCapabilities(), client.getInstructions()];
    const note = async (asking) => {
      said.push(await asking.catch(({ message }) => message));
      return said.at(-1);
    };
    // One tool prints its environment, one would download a file, and two start random messages.
    const isRepeatable = ({ name }) => !/env|gzip|toggle/.test(name);
    await client.listTools();
    for (const { name, inputSchema } of (await note(client.listTools())).tools.filter(isRepeatable)) {
      const progress = [];
      await note(
        client.callTool({ name, arguments: argumentsFor(inputSchema) }, undefined, {
          onprogress: (step) => progress.push(step),
        }),
      );
      said.push(progress[0]);
    }
    for (const { name, arguments: args = [] } of (await note(client.listPrompts())).prompts) {
      await note(client.getPrompt({ name, arguments: Object.fromEntries(args.map((one) => [one.name, "1"])) }));
      for (const one of args)
        await note(client.complete({ ref: { type: "ref/prompt", name }, argument: { name: one.name, value: "" } }));
    }
    for (const { uri } of (await note(client.listResources())).resources) await note(client.readResource({ uri }));
    await note(client.listResourceTemplates());
    await note(client.callTool({ name: "no-such-tool" }));
    await note(client.readResource({ uri: "no://such" }));
    await client.close();
    transcripts.push(said.map((one) => withoutClocks(JSON.stringify(one ?? null))));
  }
  assert.deepEqual(transcripts[1], transcripts[0]);
  console.log(`everything: all ${transcripts[0].length} answers are the same both ways.`);
}

function files() {
  const root = here("../../node_modules");
  const guard = new Guard(new Memory({ allow: [] }, [root]), () => {});
  const paths = readdirSync(root, { recursive: true }).filter(
    (path) => !path.startsWith(".") && statSync(join(root, path)).isFile(),
  );
  let [read, changed] = [0, 0];
  for (const path of paths) {
    const bytes = readFileSync(join(root, path));
    if (!isUtf8(bytes)) continue;
    const call = { server: "files", tool: "read_file", args: { path }, folder: root, isLocal: true, isTool: true };
    const reply = guard.maskResult({ result: { content: [{ type: "text", text: bytes.toString() }] } }, call, {
      kind: "read",
      paths: [path],
    });
    read++;
    if (reply.result.content[0].text !== bytes.toString()) console.log(`  changed ${++changed}: ${path}`);
  }
  console.log(`files: ${changed} of ${read} changed, or ${((1000 * changed) / read).toFixed(2)} in 1,000.`);
  assert.ok(changed < read / 1000);
}

const PARTS = { conformance, everything, files };
for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part]();
