// Checks the product against reference material made with MCPHunt's own labeller and table script. That material is
// not part of the project: give its folder as the argument.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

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
  const models = ["--primary", "synthetic-a", "--reference-model", "synthetic-b"];
  const { verification } = JSON.parse(
    leakhunt("study.db", ["reproduce", ...models, "--verify", "--against", file, "--json"]),
  );
  const figures = Object.values(readJson(file)).flatMap(Object.values).flatMap(Object.values).length;
  assert.deepEqual(verification, { compared: figures, skipped: 0, differences: [] });
  return `all ${figures} figures of the synthetic study`;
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

for (const check of [labels, study, samples]) console.log(`conformance: ${await check()}`);
