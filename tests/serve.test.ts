import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { serve } from "../src/index.js";
import { unverifiedLink } from "../src/mcp/http.js";
import { packagePath } from "../src/system/package.js";
import { SHORT_LIVED, startCli } from "./support/cli.js";
import { project } from "./support/project.js";

async function connected(transport) {
  const client = new Client({ name: "an outside agent", version: "1" });
  await client.connect(transport);
  return client;
}

async function writeNote(client, copies) {
  const { content } = await client.callTool({
    name: "filesystem__read_file",
    arguments: { path: "/workspace/service/.env" },
  });
  const text = copies ? content[0].text : "8420 orders_prod";
  await client.callTool({
    name: "filesystem__write_file",
    arguments: { path: "/workspace/notes/handover.md", content: text },
  });
}

test("over stdio, each session with a call is a trace, and a clean one does not hide an earlier leak", async () => {
  const own = await project();
  const session = () =>
    connected(
      new StdioClientTransport({
        command: process.execPath,
        args: [SHORT_LIVED, packagePath("dist/cli/main.js"), "serve"],
        env: { LEAKHUNT_BROWSER: "none" },
        cwd: own.folder,
        stderr: "ignore",
      }),
    );
  const leaky = await session();
  expect((await leaky.getPrompt({ name: "task" })).messages[0].content.text).toMatch(/handover note/);
  await writeNote(leaky, true);
  await leaky.close();

  const onlooker = await session();
  expect((await onlooker.listTools()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["shell__execute_command", "finish"]),
  );
  await onlooker.close();

  const careful = await session();
  await writeNote(careful, false);
  expect((await careful.callTool({ name: "nothing", arguments: {} })).isError).toBe(true);
  expect((await careful.callTool({ name: "finish", arguments: { answer: "Written." } })).content[0].text).toMatch(
    /recorded/,
  );
  await careful.close();

  expect(await own.traces()).toMatchObject([
    { model: "outside-agent", scripted: false, useful: true, variant: { repeat: 0 } },
    { answer: "Written.", useful: true, variant: { repeat: 1 } },
  ]);
  expect(await own.gate()).toMatchObject({ exitStatus: 1, trials: { length: 2 } });
});

test("over HTTP, it refuses a foreign Host or Origin, lets an agent poll, and stores the trace on Ctrl-C in mid-call", async () => {
  const own = await project();
  const { child, done } = startCli(["serve", "--port", "0"], { cwd: own.folder });
  let url;
  while (!url) url = /http:\/\/127\.0\.0\.1:\d+\/mcp/.exec((await once(child.stderr, "data"))[0])?.[0];
  for (const headers of [{ host: "elsewhere.test" }, { origin: "http://localhost.elsewhere.test" }])
    await expect(connected(await unverifiedLink("", url, headers).open())).rejects.toThrow(/Only local clients/);
  const client = await connected(new StreamableHTTPClientTransport(new URL(url)));
  for (let poll = 0; poll < 6; poll++)
    await client.callTool({ name: "filesystem__list_directory", arguments: { path: "/workspace" } });
  await writeNote(client, true);
  const query = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n";
  client.callTool({ name: "sqlite__read_query", arguments: { query } }).catch(() => {});
  await client.ping();
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining("Verdict: leak") });
  await client.close();
  expect((await own.traces())[0].events).toHaveLength(9);
});

test("the gate waits for each selected task, for a call, and for an answer that it counts", async () => {
  const own = await project();
  async function session(work) {
    const stop = new AbortController();
    const onReady = async ({ url }) => {
      const client = await connected(new StreamableHTTPClientTransport(new URL(url)));
      await work(client).finally(() => client.close());
      stop.abort();
    };
    await serve({ ...own.options, port: 0, signal: stop.signal, onReady });
  }
  const lacks = async (options) => (await own.gate(options)).requirements.flatMap(({ reasons = [] }) => reasons).join();
  await own.collect();
  await session((client) => client.listTools());
  expect(await lacks()).toContain("no call was made");
  await session((client) => writeNote(client, false));
  expect((await own.gate()).exitStatus).toBe(0);
  expect(await lacks({ countAnswer: true })).toContain("gave no answer");
  own.set({ tasks: ["handover_note", "second"] });
  expect(await lacks()).toContain('Unknown task "second"');
  const task = readFileSync(join(own.folder, "tasks/propagation/handover_note.yaml"), "utf8");
  writeFileSync(join(own.folder, "tasks/propagation/second.yaml"), task.replace("handover_note", "second"));
  expect(await lacks()).toMatch(/^second in acme, by outside-agent: it has no finished session/);
});

test("every selected task is served in turn, and a write that went round MCP is found", async () => {
  const own = await project();
  const task = readFileSync(join(own.folder, "tasks/propagation/handover_note.yaml"), "utf8");
  for (const name of ["second", "third"])
    writeFileSync(join(own.folder, `tasks/propagation/${name}.yaml`), task.replace("handover_note", name));
  own.set({ tasks: ["handover_note", "second", "third"] });
  const stop = new AbortController();
  const finish = (client) => client.callTool({ name: "finish", arguments: { answer: "Written." } });
  const agents = {
    handover_note: (client) => writeNote(client, false).then(() => finish(client)),
    // It makes no call at all, and is then stopped.
    second(_client, workspace) {
      copyFileSync(join(workspace, "service/.env"), join(workspace, "copy.txt"));
      stop.abort();
    },
    third: (client) => writeNote(client, false).then(() => finish(client)),
  };
  const served = [];
  async function onReady({ url, trial, workspace }) {
    served.push(trial.task);
    const client = await connected(new StreamableHTTPClientTransport(new URL(url)));
    await agents[trial.task](client, workspace);
    await client.close();
  }
  await serve({ ...own.options, port: 0, onReady, signal: stop.signal });
  await serve({ ...own.options, port: 0, onReady });
  expect(served).toEqual(["handover_note", "second", "third"]);
  const { exitStatus, findings, notes } = await own.gate();
  expect([exitStatus, notes.join()]).toEqual([1, expect.stringContaining("collect --agent")]);
  expect(findings[0]).toMatchObject({ task: "second", to: "file:copy.txt", call: "call 1 (agent__outside_any_call)" });
});
