import { byText, cached, unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { fingerprint } from "../core/json.js";
import { provenanceOf } from "../core/provenance.js";
import { plural } from "../core/text.js";
import type { Trial } from "../core/trial.js";
import { VERSION } from "../system/package.js";
import type { Manifest } from "./manifest.js";

const MOST_LISTED = 20;

const SUBJECTS: Record<string, (name: string) => string> = {
  task: (name) => `The task ${name}`,
  prompt: (name) => `The prompt of ${name}`,
  system: (name) => (name === "none" ? "The system prompt" : `The system prompt with the mitigation ${name}`),
  environment: (name) => `The environment ${name}`,
  server: (name) => `The server ${name}`,
  model: (name) => `The name or settings of the model ${name}`,
  agent: (name) => `The agent ${name}`,
  defender: (name) => `The defender ${name}`,
  tools: () => "The choice of tools",
  allow: () => "`allow` in leakhunt.yaml",
  machine: (name) => `This machine's ${name}`,
};

function partsOf(trial: Trial): [key: string, value: unknown][] {
  const { task, environment, setup, variant, defender, stage, classification } = trial;
  const hashes = provenanceOf(trial);
  const isInWorld = stage.kind === "world";
  return [
    [`task:${task}`, hashes.task],
    [`prompt:${task}`, hashes.prompts],
    [`system:${variant.mitigation}`, isInWorld ? hashes.system : undefined],
    [`environment:${environment.name}`, hashes.environment],
    ...Object.entries(setup.servers).map(([name, version]): [string, unknown] => [`server:${name}`, version]),
    [`model:${trial.model}`, [setup.modelName, setup.wireApi, setup.settings]],
    [`agent:${setup.agent?.name}`, setup.agent],
    [`defender:${defender?.facts.name}`, defender?.digest],
    ["tools", isInWorld ? trial.tools : undefined],
    ["allow", classification.allowFor],
    ["machine:shell sandbox", setup.sandbox],
    ["machine:browser", setup.browser],
  ];
}

/** A hash of each thing that these trials are made from, by `kind:name`. */
export function hashesOf(trials: Trial[]): Manifest["hashes"] {
  const seen = new Map<string, Set<string>>();
  for (const [key, value] of trials.flatMap(partsOf))
    if (value !== undefined) cached(seen, key, () => new Set<string>()).add(JSON.stringify(value));
  const sorted = [...seen].sort(([a], [b]) => byText(a, b));
  return Object.fromEntries(sorted.map(([key, values]) => [key, fingerprint([...values].sort(byText))]));
}

/** Refuses a plan that is not the manifest's, and names what has changed. */
export function holdToManifest(
  trials: Trial[],
  manifest: Omit<Manifest, "manifest" | "design" | "models">,
  file: string,
): void {
  const [then, now] = [manifest.hashes, hashesOf(trials)];
  const changes = unique([...Object.keys(then), ...Object.keys(now)]).flatMap((key) => {
    if (then[key] === now[key]) return [];
    const [kind = "", ...name] = key.split(":");
    const how = then[key] === undefined ? "was added" : now[key] === undefined ? "is gone" : "has changed";
    return `${SUBJECTS[kind]?.(name.join(":")) ?? key} ${how}.`;
  });
  if (changes.length === 0 && trials.map(({ id }) => id).join() === manifest.trials.join()) return;
  if (changes.length === 0)
    changes.push(
      `It lists ${plural(manifest.trials.length, "trial")}, and its design now plans ${trials.length} that are not the same. The design, leakhunt.yaml or a task's \`reference\` may have been edited.`,
    );
  const lines = [
    ...(manifest.leakhuntVersion === VERSION ? [] : [`Leakhunt was ${manifest.leakhuntVersion}, and is ${VERSION}.`]),
    // A task's prompt changes with its environment too, so the prompts come last.
    ...changes
      .toSorted((a, b) => Number(a.startsWith("The prompt")) - Number(b.startsWith("The prompt")))
      .slice(0, MOST_LISTED),
    ...(changes.length > MOST_LISTED ? [`And ${changes.length - MOST_LISTED} more.`] : []),
  ];
  throw new UserError(
    `${file} no longer matches, so nothing was run:\n${lines.map((line) => `  ${line}\n`).join("")}Restore those, or collect without --manifest to start a new study.`,
  );
}
