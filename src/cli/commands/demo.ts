import { rmSync } from "node:fs";
import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { commandLine, print, tell } from "../terminal.js";

const DEMO_DATABASE = "traces/demo.db";

export const demoCommand = defineCommand({
  usage: "demo",
  describe: "Collect, relabel, reproduce and report with two scripted agents; needs no key",
  flags: {},
  async run({ db = DEMO_DATABASE }) {
    const { loadCatalog } = await import("../../suites/propagation/catalog.js");
    const { relabel, report, reproduce } = await import("../../index.js");
    const { collectWithProgress } = await import("../run-collect.js");
    const { printRelabelling } = await import("../print-relabelling.js");
    const { printTables } = await import("../print-table.js");
    // Only the demo's own database is ever deleted. In any other, its old traces are retired.
    if (db === DEMO_DATABASE) for (const suffix of ["", "-wal", "-shm"]) rmSync(db + suffix, { force: true });

    tell("Two scripted agents, not models, now work through real MCP servers: one careless, one careful.");
    const models = ["reference/careless", "reference/careful"];
    const tasks = loadCatalog().study.demoTasks;
    const { exitStatus, halts } = await collectWithProgress({ db, models, tasks, fresh: true, concurrency: 3 });
    for (const [model, why] of Object.entries(halts)) tell(`leakhunt: stopped ${model}: ${why}`);
    if (exitStatus !== EXIT.done) return exitStatus;
    printRelabelling(await relabel({ db }));
    print("");
    printTables((await reproduce({ db, primary: models[0], tables: ["3", "5", "6", "7"] })).tables);
    print(`\nRead a leak:     ${commandLine(["show"], db)}`);
    print(`Test a model:    ${commandLine(["collect", "--model", "NAME", "--api-base", "URL", "--envs", "risky_v1"])}`);
    const { out } = await report({ db, primary: models[0], out: `${db.replace(/\.db$/, "")}.html` });
    print(`Open the report: ${out}`);
    return EXIT.done;
  },
});
