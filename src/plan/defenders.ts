import { loadAdapters } from "../catalog/defenders.js";
import { catalogFolders } from "../catalog/folders.js";
import { type Adapter, type Defender, serves } from "../core/defender.js";
import { UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import type { Project } from "../core/project.js";
import type { Trial } from "../core/trial.js";
import { resolveDefender } from "../stage/defenders/resolve.js";
import type { PlanOptions } from "./options.js";

/** Undefined stands for `none`. */
export async function defendersOf(
  { defenders = [], catalog = [] }: PlanOptions,
  project?: Project,
): Promise<(Defender | undefined)[]> {
  // A trial has a workspace of its own, so the project's mounts do not apply.
  const { mounts: _mounts, ...guard } = project?.guard ?? {};
  const withSettings = (adapter: Adapter) =>
    project?.guard ? { ...adapter, policy: { ...adapter.policy, guard } } : adapter;
  const adapters = defenders.length > 0 ? loadAdapters(catalogFolders(catalog)).map(withSettings) : [];
  const resolved = await Promise.all(defenders.map((name) => resolveDefender(name, adapters)));
  return [...new Map(resolved.map((defender) => [defender?.facts.name, defender])).values()];
}

export function defended(trial: Trial, defender: Defender | undefined): Trial {
  if (!defender) return trial;
  const { facts, chain, digest } = defender;
  if (trial.variant.defense !== "none") throw new UserError("--defense and --defender do not go together. Drop one.");
  if (!chain.some((adapter) => serves(adapter, {})))
    throw new UserError(`${facts.name} only scans files, so it cannot stand before a model. Use --suite defense.`);
  const variant = { ...trial.variant, defense: facts.name };
  return { ...trial, id: fingerprint([trial.id, facts.name, digest]), variant, defender };
}
