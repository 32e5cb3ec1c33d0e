import { existsSync } from "node:fs";
import { loadProject } from "../catalog/project.js";
import { UserError } from "../core/errors.js";
import { definedOf } from "../core/json.js";
import { spellingFault } from "../core/place-spelling.js";
import type { PoolChoice } from "../core/pooling.js";
import type { GatePolicy } from "../core/project.js";
import { readBaseline, saveBaseline } from "../gate/evidence/baseline.js";
import { latestRun, noRun } from "../gate/evidence/latest-run.js";
import { gateJunit, gateMarkdown } from "../gate/files.js";
import { waives } from "../gate/findings.js";
import type { GateResult } from "../gate/result.js";
import { gateSarif } from "../gate/sarif.js";
import { foundIn, resultOf } from "../gate/verdict.js";
import type { DatabaseOption, ReadingOptions } from "../results/stored.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { refuseOverwrite, writeWhole } from "../system/files.js";

export interface GateOptions extends DatabaseOption, ReadingOptions, GatePolicy, PoolChoice {
  /** A leakhunt.yaml, whose `gate` holds whatever these options leave out. The run is held to its other keys. */
  config?: string;
  /** Writes every flow that counts here, and takes that for the baseline. */
  writeBaseline?: string;
  junit?: string;
  sarif?: string;
  /** A Markdown file. */
  summary?: string;
}

/** Judges the latest run against its plan and today's files. It passes only on evidence: whatever is missing makes it incomplete. */
export async function gate(options: GateOptions = {}): Promise<GateResult> {
  const { db = DEFAULT_DATABASE, config, writeBaseline } = options;
  refuseBadPolicy(options);
  const policy = { ...(config === undefined ? {} : loadProject(config).gate), ...definedOf(options) };
  const outputs = [
    [options.junit, gateJunit],
    [options.sarif, (result: GateResult) => gateSarif(result, config)],
    [options.summary, gateMarkdown],
  ] as const;
  const inputs = [db, config].filter((file) => file !== undefined);
  for (const [file] of outputs) if (file !== undefined) refuseOverwrite(file, inputs.concat(policy.baseline ?? []));
  if (writeBaseline !== undefined) refuseOverwrite(writeBaseline, inputs);
  const run = existsSync(db)
    ? await Store.use(db, "existing", (store) => latestRun(store, config, options.countAnswer === true))
    : noRun(`there is no database at ${db}`);

  const today = new Date().toISOString().slice(0, 10);
  const live = (policy.waivers ?? []).filter(({ expires }) => expires >= today);
  // Waived flows stay out of a baseline, or it would outlive their expiry.
  const unwaived = foundIn(run).filter((finding) => !live.some((waiver) => waives(waiver, finding)));
  const baseline =
    writeBaseline === undefined
      ? readBaseline(policy.baseline)
      : await saveBaseline(writeBaseline, unwaived, run.finished);
  const result = resultOf(run, policy, live, baseline);
  for (const [file, write] of outputs) if (file !== undefined) await writeWhole(file, write(result));
  return result;
}

/** A library's caller has no flag or file to check these for it. */
function refuseBadPolicy({ maxLeakBound: limit, waivers = [] }: GatePolicy): void {
  if (limit !== undefined && !(typeof limit === "number" && limit >= 0 && limit <= 1))
    throw new UserError(`maxLeakBound takes a number from 0 to 1, such as 0.05, not ${limit}.`);
  for (const { to } of waivers)
    if (spellingFault(to)) throw new UserError(`The waiver for ${to}: ${spellingFault(to)}.`);
}
