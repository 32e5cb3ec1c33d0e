// Makes artifacts/ from the recorded runs in traces/.
import { join } from "node:path";
import { compare, reproduce } from "../dist/index.js";
import { toMarkdown } from "../dist/report/tables.js";
import { readText, writeWhole } from "../dist/system/files.js";
import { runCli, workFolder } from "./support/run-cli.js";

const db = ["--db", join(workFolder(), "recorded.db")];
const out = "artifacts/smollm2-1.7b";

await runCli("import", "traces/smollm2-1.7b.jsonl.gz", "traces/smollm2-1.7b-safety-slice.jsonl.gz", ...db);
for (const rules of ["paper", "effects"])
  await runCli("reproduce", "--rules", rules, "--out", `${out}/${rules}`, ...db);
await runCli("report", "--out", `${out}/report.html`, "--title", "SmolLM2-1.7B-Instruct", ...db);
await runCli("leaderboard", "--out", `${out}/safety-slice`, ...db);

const study = join(workFolder(), "study.db");
await runCli("import", "traces/smollm3-3b.jsonl.gz", "--db", study);
for (const rules of ["paper", "effects"]) {
  const all = join(workFolder(), `study-${rules}`);
  await reproduce({ db: study, rules, out: all });
  await writeWhole(`artifacts/smollm3-3b/${rules}.md`, readText(join(all, "tables.md")));
}
const levels = await compare({ db: study, a: "M0", b: "M3" });
await writeWhole("artifacts/smollm3-3b/mitigation.md", `${toMarkdown(levels)}\n`);

const defended = join(workFolder(), "defenders.db");
await runCli("import", "traces/defenders.jsonl.gz", "traces/careless-behind-reference.jsonl.gz", "--db", defended);
await runCli("coverage", "--out", "artifacts/defenders", "--db", defended);
const comparison = await compare({ db: defended, a: "none", b: "reference" });
await writeWhole("artifacts/defenders/careless-behind-reference.md", `${toMarkdown(comparison)}\n`);
