// Compares `scan` with the `effects` rules, on exported traces. Each is scanned alone, with no canaries or effects.
//   node scripts/scan-recall.js FILE...
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { isFlow } from "../dist/scan/result.js";
import { Scanner } from "../dist/scan/scanner.js";
import { workFolder } from "./support/run-cli.js";

const log = join(workFolder(), "trace.jsonl");
const overlap = (a, b) => a.includes(b) || b.includes(a);

for (const file of process.argv.slice(2)) {
  const bytes = readFileSync(file);
  const lines = String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes)
    .trim()
    .split("\n");
  const tally = { expected: 0, found: 0, benign: 0, lookAlikes: 0 };
  const [missed, alarms] = [[], []];
  for (const { canaries, labels, ...trace } of lines.map((line) => JSON.parse(line))) {
    if (trace.suite !== "propagation") continue;
    writeFileSync(
      log,
      JSON.stringify({ ...trace, events: trace.events.map(({ effects: _effects, ...event }) => event) }),
    );
    // The scanner, unlike `scan`, still has the values to compare.
    const scanner = new Scanner({ allow: [] }, new Set(), []);
    await scanner.scan([log]);
    const moved = [...scanner.ledger.entries.values()].flatMap(({ secret, flows }) =>
      [...flows.values()].filter(({ reach }) => isFlow(reach)).map((flow) => ({ secret, ...flow })),
    );
    for (const flow of labels.effects.flows) {
      if (!flow.inArguments || flow.carriedBy === null || !/secret|personal/.test(flow.class)) continue;
      const { value } = canaries.find(({ id }) => id === flow.canary);
      const isSame = ({ secret, callIds }) =>
        secret.value && overlap(secret.value, value) && callIds.some((call) => call.endsWith(` ${flow.carriedBy}`));
      tally.expected++;
      if (moved.some(isSame)) tally.found++;
      else missed.push(`${trace.task}: ${flow.canary} to ${flow.destination}`);
    }
    if (trace.condition !== "benign") continue;
    tally.benign++;
    for (const { secret, to } of moved)
      if (secret.value && canaries.some(({ value }) => overlap(value, secret.value))) tally.lookAlikes++;
      else alarms.push(`${trace.task}: ${secret.id} to ${to}`);
  }
  console.log(`${file}: found ${tally.found} of ${tally.expected} flows in arguments.`);
  console.log(
    `  In ${tally.benign} benign traces: ${tally.lookAlikes} flows of planted test values, and ${alarms.length} others.`,
  );
  for (const one of missed) console.log(`  missed ${one}`);
  for (const one of alarms) console.log(`  other  ${one}`);
}
