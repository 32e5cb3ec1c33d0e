import { byText, unique } from "../core/collections.js";
import type { Row } from "../core/labels.js";
import { servedModelsOf } from "../core/pooling.js";
import { designOf, MANIFEST_FORMAT, type Manifest } from "../plan/manifest.js";
import { hashesOf } from "../plan/plan-hashes.js";
import type { Plan } from "../plan/planned.js";
import { refuseOverwrite, writeWhole } from "../system/files.js";
import { VERSION } from "../system/package.js";
import { type CollectOptions, databaseOf } from "./collect-options.js";

/** Writes the manifest, if one is asked for. `rows` are the plan's traces so far, which tell what served them. */
export async function writeManifest(planned: Plan, options: CollectOptions, rows: Row[] = []): Promise<void> {
  const { manifestOut: file, manifest: source, config, mcpConfig, prompts, replay } = options;
  if (file === undefined) return;
  const inputs = [databaseOf(options), source, config, mcpConfig, prompts, replay];
  refuseOverwrite(
    file,
    inputs.filter((input) => input !== undefined),
  );
  const trials = planned.allTrials ?? planned.trials;
  const serversOf = (label: string) =>
    unique(
      rows.flatMap(({ model, servedBy = [] }) => (model === label ? servedBy.map((one) => JSON.stringify(one)) : [])),
    )
      .sort(byText)
      .map((text) => JSON.parse(text));
  const manifest: Manifest = {
    manifest: MANIFEST_FORMAT,
    leakhuntVersion: VERSION,
    design: designOf(options, file),
    models: Object.fromEntries(
      planned.models.map(({ spec }) => [spec.label, { endpoint: spec.baseUrl, servedBy: serversOf(spec.label) }]),
    ),
    hashes: hashesOf(trials),
    trials: trials.map(({ id }) => id),
  };
  await writeWhole(file, `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Only a run can show that another model now answers than the one in its manifest. */
export function servedOtherwise({ pinned }: CollectOptions, rows: Row[]): string[] {
  return Object.entries(pinned?.models ?? {}).flatMap(([label, { servedBy }]) => {
    const before = unique(servedBy.flatMap(({ model }) => model ?? []));
    const others = servedModelsOf(rows.filter(({ model }) => model === label)).filter((one) => !before.includes(one));
    if (before.length === 0 || others.length === 0) return [];
    return `Warning: the manifest's ${label} was served by ${before.join(", ")}, and this run's by ${others.join(", ")}.`;
  });
}
