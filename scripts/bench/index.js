// Prints every speed and memory figure beside its baseline, from one seeded run. docs/benchmarks.md holds its output.
// Name parts to run only those: npm run bench -- help harness
import { cpus } from "node:os";
import { workFolder } from "../support/run-cli.js";

const PARTS = ["help", "harness", "grid", "suites", "agents", "guard", "scan", "traces", "page"];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are: ${PARTS.join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model.trim()}, Node ${process.version}.\n`);
console.log("| What | Measured | Baseline | Target | Met |\n|---|---|---|---|---|");
for (const part of chosen) await (await import(`./${part}.js`)).measure(workFolder());
