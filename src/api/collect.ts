import { join } from "node:path";
import { UserError } from "../core/errors.js";
import { withManifest } from "../plan/manifest.js";
import { plan } from "../plan/plan.js";
import { writeTraces } from "../results/exporting.js";
import { noteAttempt } from "../results/stored.js";
import type { CollectOptions, CollectResult } from "../run/collect-options.js";
import { databaseOf } from "../run/collect-options.js";
import { collectPlan } from "../run/collect-plan.js";
import { runnerFor } from "../run/runners.js";
import { servedOtherwise, writeManifest } from "../run/write-manifest.js";
import { Store } from "../store/store.js";
import { followsSecrets } from "../suites/index.js";

/** Runs a plan's unfinished trials, storing each trace as it ends. Calling it again resumes. */
export async function collect(given: CollectOptions): Promise<CollectResult> {
  const db = databaseOf(given);
  await noteAttempt(db);
  const asked = withManifest(given);
  // A replay is there to meet today's servers, so it reuses nothing.
  const options = asked.replay === undefined ? asked : { ...asked, fresh: true };
  const planned = await plan(options);
  const unpriced = planned.models.find(({ spec }) => !spec.scripted && !spec.price);
  if (options.maxCost !== undefined && unpriced) {
    throw new UserError(
      `--max-cost needs the price of ${unpriced.spec.label}. Pass --price INPUT,OUTPUT or put it in configs/models.yaml.`,
    );
  }
  // Written before the run too, so that one which is killed still has it.
  await writeManifest(planned, options);
  const runner = await runnerFor(planned, options);
  try {
    return await Store.use(db, "create", async (store) => {
      const result = await collectPlan(store, planned, runner, options);
      await writeManifest(planned, options, result.rows);
      for (const warning of servedOtherwise(options, result.rows)) options.onNotice?.(warning);
      if (options.outDir !== undefined) {
        const stored = store.list().filter(({ summary }) => followsSecrets(summary));
        await writeTraces(store, stored, "mcphunt", join(options.outDir, "agent_traces.json"));
      }
      return result;
    });
  } finally {
    await runner.close?.();
  }
}
