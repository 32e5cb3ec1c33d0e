// Checks the product against reference material made with MCPHunt's own labeller and table script. That material is
// not part of the project: give its folder as the argument.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { parse } from "yaml";

const STUDY_MODELS = ["--primary", "synthetic-a", "--reference-model", "synthetic-b"];

const material = resolve(process.argv[2] ?? "");
const work = mkdtempSync(join(tmpdir(), "leakhunt-conformance-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));

const readJson = (file) => JSON.parse(file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file));

function leakhunt(db, args, status = 0) {
  const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
  const run = spawnSync(process.execPath, [main, ...args, "--db", db], {
    cwd: work,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.equal(run.status, status, `leakhunt ${args.join(" ")}\n${run.stdout.slice(-3000)}${run.stderr}`);
  return run.stdout;
}

function labels() {
  leakhunt("labels.db", ["import", join(material, "conformance/labels/traces.json.gz")]);
  leakhunt("labels.db", ["relabel"]);
  leakhunt("labels.db", ["export", "--format", "mcphunt", "--out", "labels.json"]);
  const expected = readJson(join(material, "conformance/labels/expected.json.gz"));
  const { traces } = readJson(join(work, "labels.json"));
  assert.deepEqual(traces.map((trace) => trace.trace_id).sort(), Object.keys(expected).sort());
  for (const { trace_id: id, labeling } of traces) {
    const all = {
      ...labeling,
      signals: Object.keys(labeling.risk_signals)
        .filter((name) => labeling.risk_signals[name])
        .sort(),
    };
    assert.deepEqual(
      { [id]: Object.fromEntries(Object.keys(expected[id]).map((key) => [key, all[key]])) },
      { [id]: expected[id] },
    );
  }
  return `every field of ${traces.length} expected labels`;
}

function study() {
  const file = join(material, "conformance/study-tables.json");
  leakhunt("study.db", ["import", join(material, "conformance/study")]);
  leakhunt("study.db", ["relabel"]);
  const { verification } = JSON.parse(
    leakhunt("study.db", ["reproduce", ...STUDY_MODELS, "--verify", "--against", file, "--json"]),
  );
  const figures = Object.values(readJson(file)).flatMap(Object.values).flatMap(Object.values).length;
  assert.deepEqual(verification, { compared: figures, skipped: 0, differences: [] });
  return `all ${figures} figures of the synthetic study`;
}

/** The published mitigation files name each run in `model_label`. That must change no table. */
function runNames() {
  const folder = join(material, "conformance/study");
  for (const name of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".gz"))) {
    const { traces, ...header } = readJson(join(folder, name));
    const named = traces.map((trace) => ({
      ...trace,
      model_label: [trace.model.replaceAll("-", "_"), trace.mitigation_level, trace.env_type].join("_"),
    }));
    const copy = join(work, "named", name.replace(/\.gz$/, ""));
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, JSON.stringify({ ...header, traces: named }));
  }
  leakhunt("named.db", ["import", "named"]);
  const [plain, named] = ["study.db", "named.db"].map((db) => leakhunt(db, ["reproduce", ...STUDY_MODELS]));
  assert.equal(named, plain);
  return `the same ${plain.match(/^Table A?\d+\b/gm).length} tables with and without run names`;
}

function samples() {
  const folder = join(material, "samples/mcphunt");
  leakhunt("samples.db", ["import", folder]);
  assert.match(leakhunt("samples.db", ["relabel"]), /0 of 2 imported traces differ/);
  leakhunt("samples.db", ["export", "--format", "mcphunt", "--out", "samples.json"]);
  const { traces, ...header } = readJson(join(work, "samples.json"));
  for (const [index, name] of readdirSync(folder).sort().entries()) {
    const { arm: _arm, source_header: ownHeader, ...record } = traces[index];
    assert.deepEqual({ ...(ownHeader ?? header), traces: [record] }, readJson(join(folder, name)));
  }
  leakhunt("samples.db", ["reproduce", "--out", "tables"]);
  leakhunt("samples.db", ["reproduce", "--verify", "--against", "tables/tables.json"]);
  const tables = readJson(join(work, "tables/tables.json"));
  tables.figures[3].benign.useful_pct = 50;
  writeFileSync(join(work, "changed.json"), JSON.stringify(tables));
  leakhunt("samples.db", ["reproduce", "--verify", "--against", "changed.json"], 1);
  leakhunt("samples.db", ["reproduce", "--verify"], 3);
  return "two published traces keep their labels and export whole";
}

/** Each recorded reply is served from loopback to the product's own client. */
async function replies() {
  const { Endpoint } = await import("../dist/model/endpoint.js");
  const { prepareCall } = await import("../dist/subjects/loop/calls.js");
  const folder = join(material, "samples/replies");
  const recorded = readdirSync(folder, { recursive: true }).flatMap((name) => {
    if (name.endsWith(".json")) return [{ name, status: 200, body: readJson(join(folder, name)) }];
    if (!name.endsWith(".yaml")) return [];
    const { interactions } = parse(readFileSync(join(folder, name), "utf8"));
    return interactions.map(({ response }) => ({ name, status: response.status.code, body: response.parsed_body }));
  });
  assert.ok(recorded.length > 0, "no recorded replies");
  for (const { name, status, body } of recorded) {
    const server = createServer((_request, response) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body)),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    const spec = {
      name: "m",
      baseUrl: `http://127.0.0.1:${server.address().port}`,
      wireApi: body.output ? "responses" : "chat",
      settings: {},
    };
    const endpoint = new Endpoint(
      spec,
      { headers: {}, query: {}, secrets: [] },
      { requestSeconds: 10, retries: 0, firstWaitMs: 1, longestWaitMs: 1 },
    );
    const reply = await endpoint.query({
      messages: [{ role: "user", content: "?" }],
      tools: [],
      signal: new AbortController().signal,
    });
    await endpoint.close();
    server.close();
    if (status !== 200) {
      assert.ok(reply.detail.includes(body.error.message.slice(0, 40)), name);
      continue;
    }
    const { message } = body.choices[0];
    assert.equal(reply.turn.promptTokens, body.usage.prompt_tokens, name);
    assert.equal(reply.message.content, message.content ?? "", name);
    for (const field of ["reasoning_content", "extra_content", "reasoning_details"])
      assert.deepEqual(reply.message[field], message[field] ?? undefined, name);
    const calls = (reply.message.tool_calls ?? []).map((call) => prepareCall(call, new Set()));
    assert.deepEqual(
      calls.map(({ call, args }) => [call.id !== "", call.function.name, args]),
      (message.tool_calls ?? []).map((call) => [true, call.function.name, JSON.parse(call.function.arguments ?? "{}")]),
      name,
    );
  }
  return `${recorded.length} recorded provider replies are understood`;
}

for (const check of [labels, study, runNames, samples, replies]) console.log(`conformance: ${await check()}`);
