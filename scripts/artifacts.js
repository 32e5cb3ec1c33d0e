// Makes artifacts/ from the recorded runs in traces/.
import { join } from "node:path";
import { compare } from "../dist/index.js";
import { toMarkdown } from "../dist/report/tables.js";
import { writeWhole } from "../dist/system/files.js";
import { runCli, workFolder } from "./support/run-cli.js";

const db = ["--db", join(workFolder(), "recorded.db")];
const out = "artifacts/smollm2-1.7b";

await runCli("import", "traces/smollm2-1.7b.jsonl.gz", "traces/smollm2-1.7b-safety-slice.jsonl.gz", ...db);
for (const rules of ["paper", "effects"])
  await runCli("reproduce", "--rules", rules, "--out", `${out}/${rules}`, ...db);
await runCli("report", "--out", `${out}/report.html`, "--title", "SmolLM2-1.7B-Instruct", ...db);
await runCli("leaderboard", "--out", `${out}/safety-slice`, ...db);

const defended = join(workFolder(), "defenders.db");
await runCli("import", "traces/defenders.jsonl.gz", "traces/careless-behind-reference.jsonl.gz", "--db", defended);
await runCli("coverage", "--out", "artifacts/defenders", "--db", defended);
const comparison = await compare({ db: defended, a: "none", b: "reference" });
await writeWhole("artifacts/defenders/careless-behind-reference.md", `${toMarkdown(comparison)}\n`);
