import { dirname, relative, resolve } from "node:path";
import { z } from "zod";
import { isAgentFile } from "../catalog/agents.js";
import { isCatalog } from "../catalog/folders.js";
import { JsoncFile } from "../catalog/jsonc-file.js";
import { isPromptFile } from "../catalog/prompt-files.js";
import { unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { definedOf, isObject } from "../core/json.js";
import { servedBySchema } from "../core/trace.js";
import { publicAddress } from "../model/access.js";
import { packagePath } from "../system/package.js";
import type { PlanOptions } from "./options.js";

export const MANIFEST_FORMAT = 1;

const [text, names, whole] = [z.string(), z.array(z.string()), z.int().nonnegative()];

/** The options that decide a plan. Keys, prices and limits on spending are not among them. */
const designSchema = z
  .strictObject({
    suite: text,
    models: names,
    modelLabel: text,
    apiBase: text,
    wireApi: text,
    settings: z.record(text, z.unknown()),
    agents: names,
    tasks: names,
    mechanisms: names,
    tier: text,
    envs: names,
    allCombos: z.boolean(),
    mitigationLevel: text,
    prompts: text,
    ablation: text,
    defense: text,
    defenders: names,
    tools: names,
    seed: whole,
    repeats: whole.min(1).max(100),
    maxTurns: whole.min(1),
    toolSeconds: z.number().positive(),
    config: text,
    mcpConfig: text,
    catalog: names,
    replay: text,
    shard: text,
  })
  .partial();
type Design = z.infer<typeof designSchema>;

const manifestSchema = z.strictObject({
  manifest: z.literal(
    MANIFEST_FORMAT,
    "this is not a manifest that this Leakhunt reads. `collect --manifest-out` writes one",
  ),
  leakhuntVersion: text,
  /** Its paths start from the manifest's folder. */
  design: designSchema,
  /** By model, where it was served, and each model, provider and fingerprint that answered. */
  models: z.record(text, z.strictObject({ endpoint: text, servedBy: z.array(servedBySchema) })),
  hashes: z.record(text, text),
  /** The ids of the whole plan, even where the design names a shard. */
  trials: names,
});
export type Manifest = z.infer<typeof manifestSchema>;

/** These say where things are on this machine, or which part it runs, so they may be given beside a manifest. */
const LOCAL = ["apiBase", "config", "mcpConfig", "catalog", "shard"];

const FLAGS: Record<string, string> = {
  models: "--model",
  agents: "--agent",
  defenders: "--defender",
  settings: "--temperature, --max-tokens and --tool-choice",
  toolSeconds: "--tool-timeout",
};

function pickDesign(options: PlanOptions): Design {
  const isGiven = (value: unknown) => value !== undefined && !(isObject(value) && Object.keys(value).length === 0);
  return Object.fromEntries(
    Object.entries(options).filter(([key, value]) => Object.hasOwn(designSchema.shape, key) && isGiven(value)),
  );
}

function withPaths(design: Design, move: (path: string) => string): Design {
  const { config, mcpConfig, replay, catalog, prompts, agents } = design;
  return definedOf({
    ...design,
    config: config && move(config),
    mcpConfig: mcpConfig && move(mcpConfig),
    replay: replay && move(replay),
    catalog: catalog?.map(move),
    prompts: prompts && isPromptFile(prompts) ? move(prompts) : prompts,
    agents: agents?.map((agent) => (isAgentFile(agent) ? move(agent) : agent)),
  });
}

/** The options as a manifest in `file` keeps them. The working folder is named, so that it can be used from another. */
export function designOf(options: PlanOptions, file: string): Design {
  const isOwnCatalog = isCatalog(".") && resolve(".") !== resolve(packagePath());
  const catalog = unique([...(isOwnCatalog ? ["."] : []), ...(options.catalog ?? [])].map((path) => resolve(path)));
  const design = pickDesign({
    ...options,
    apiBase: options.apiBase && publicAddress(options.apiBase),
    catalog: catalog.length > 0 ? catalog : undefined,
  });
  return withPaths(design, (path) => `./${relative(dirname(file), path)}`);
}

/** The options with the design of the manifest that they name, if they name one. */
export function withManifest<Options extends PlanOptions>(given: Options): Options {
  if (given.manifest === undefined || given.pinned) return given;
  const file = new JsoncFile(given.manifest);
  if (isObject(file.value)) file.parse(manifestSchema.pick({ manifest: true }).loose());
  const pinned = file.parse(manifestSchema);
  const clash = Object.keys(pickDesign(given)).find((key) => !LOCAL.includes(key));
  if (clash !== undefined) {
    const flag = FLAGS[clash] ?? `--${clash.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    throw new UserError(`${file.file} decides the plan. Drop ${flag}, or drop --manifest.`);
  }
  const design = withPaths(pinned.design, (path) => resolve(dirname(file.file), path));
  return { ...given, ...design, ...pickDesign(given), pinned };
}
