import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { loadCatalog } from "../../dist/suites/propagation/catalog.js";
import { openSqlite } from "../../dist/system/sqlite.js";
import { blueprintOf } from "../../dist/world/blueprint.js";
import { World, worldPaths } from "../../dist/world/world.js";
import { runCli, startNode } from "../support/run-cli.js";
import { generateDataset } from "./dataset.js";
import { medianOfThree, ratioRow, row, seconds } from "./rows.js";

const SAME_MEMORY = 1.1;

const timed = (...args) => medianOfThree(async () => (await runCli(...args)).seconds);
const mebibytes = (value) => (value ? `${Math.round(value)} MiB` : "needs /proc");

export async function measure(work) {
  const file = join(work, "bench.db");
  const db = ["--db", file];
  const files = generateDataset(join(work, "data"));
  const megabytes = Math.round(files.reduce((total, one) => total + statSync(one).size, 0) / 1e6);
  const steps = [
    await runCli("import", join(work, "data"), ...db),
    await runCli("relabel", ...db),
    await runCli("reproduce", ...db),
  ];
  const total = steps.reduce((time, step) => time + step.seconds, 0);
  const peak = Math.max(...steps.map((step) => step.peak));
  const parseAll = "for (const file of process.argv.slice(1)) JSON.parse(require('fs').readFileSync(file, 'utf8'))";
  const bare = await medianOfThree(async () => (await startNode(["-e", parseAll, ...files]).done).seconds);
  const what = `\`import\`, \`relabel\` and \`reproduce\` on ${tracesIn(steps[1])} (synthetic), ${megabytes} MB`;
  row(what, `${seconds(total)}, ${(total / bare).toFixed(1)}×`, `read and parse: ${seconds(bare)}`, "60 s", total < 60);
  row("their peak memory", mebibytes(peak), "", "1 GB", peak > 0 && peak * 2 ** 20 < 1e9);
  const paper = await timed("relabel", "--rules", "paper", ...db);
  ratioRow("`relabel --rules paper`", paper, "read and parse", bare, 2);
  ratioRow(
    "`relabel --rules paper FILES`",
    await timed("relabel", "--rules", "paper", ...files),
    "read and parse",
    bare,
    2,
  );
  ratioRow("`relabel --rules effects`", await timed("relabel", "--rules", "effects", ...db), "read and parse", bare, 2);
  const tables = await timed("reproduce", ...db);
  row("`reproduce`", seconds(tables), "", "2 s", tables < 2);
  const look = await observing(work);
  row("observing a call that changed nothing", `${look.toFixed(2)} ms`, "", "5 ms", look < 5);

  const large = tenfold(file, join(work, "tenfold.db"));
  for (const command of ["relabel", "reproduce"]) {
    const [once, tenTimes] = [await runCli(command, ...db), await runCli(command, "--db", large)];
    ratioRow(`\`${command}\` on ten times the traces`, tenTimes.seconds, "on the published size", once.seconds, 11);
    const growth = tenTimes.peak / once.peak;
    row(
      "its peak memory",
      `${mebibytes(tenTimes.peak)}, ${growth.toFixed(2)}×`,
      `on the published size: ${mebibytes(once.peak)}`,
      `${SAME_MEMORY}×`,
      growth <= SAME_MEMORY,
    );
  }
}

const tracesIn = ({ output }) => /[\d,]+ traces/.exec(output)[0];

/** The database with nine more copies of each trace, under new ids. */
export function tenfold(source, file) {
  copyFileSync(source, file);
  const db = openSqlite(file);
  const last = db.prepare("SELECT max(seq) FROM traces").pluck().get();
  for (let copy = 1; copy < 10; copy++) {
    const [seq, id, originals] = [`seq + ${copy * last}`, `id || '${copy}'`, `WHERE seq <= ${last}`];
    db.exec(`INSERT INTO traces SELECT ${seq}, ${id}, current, final, run, model, endpoint, json_set(summary, '$.id', ${id}) FROM traces ${originals};
      INSERT INTO evidence SELECT ${seq}, json FROM evidence ${originals};
      INSERT INTO transcripts SELECT ${seq}, json FROM transcripts ${originals};
      INSERT INTO labels SELECT rules, ${seq}, json FROM labels ${originals};`);
  }
  db.close();
  return file;
}

async function observing(work) {
  const blueprint = await blueprintOf(loadCatalog().environments[0], 0);
  const world = new World(blueprint, worldPaths(join(work, "world")), undefined, 30);
  const startedAt = performance.now();
  for (let look = 0; look < 1_000; look++) await world.observe();
  return (performance.now() - startedAt) / 1_000;
}
