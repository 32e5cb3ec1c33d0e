import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { byText, cached } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { fingerprint, textsOf } from "../core/json.js";
import { render } from "../core/template.js";
import { type Environment, type Theme, themeSchema } from "../core/theme.js";
import { CONDITIONS } from "../core/trace.js";
import { readText } from "../system/files.js";
import { filesUnder } from "./folders.js";
import { YamlFile } from "./yaml-file.js";

const TEMPLATE_PATH = /^(files\/|history\/|site\/|database\.sql$)/;

export function loadEnvironments(folders: readonly string[]): Environment[] {
  const environments = new Map<string, Environment>();
  for (const root of folders.map((folder) => join(folder, "environments")).filter(existsSync)) {
    for (const name of readdirSync(root).sort(byText)) {
      if (!existsSync(join(root, name, "theme.yaml"))) continue;
      const theme = loadTheme(name, join(root, name));
      const { templates, slots, folders: empty, history, graph, servers } = theme;
      const digest = fingerprint({
        templates,
        slots,
        empty,
        history,
        graph,
        ...(Object.keys(servers).length > 0 && { servers }),
      });
      for (const [environment, condition] of Object.entries(theme.environments)) {
        environments.set(environment, { name: environment, condition, theme, digest });
      }
    }
  }
  const rank = (environment: Environment) => CONDITIONS.indexOf(environment.condition);
  return [...environments.values()].sort((a, b) => rank(a) - rank(b) || byText(a.name, b.name));
}

const variants = new WeakMap<Environment, Map<string, Environment>>();

/** The environment with those of these strays that its theme has. Equal choices give one object, so its world is built once. */
export function withStrays(environment: Environment, wanted: string[] = []): Environment {
  const strays = environment.theme.strays.filter((name) => wanted.includes(name));
  if (strays.length === 0) return environment;
  const known = cached(variants, environment, () => new Map<string, Environment>());
  return cached(known, strays.join(), () => ({
    ...environment,
    strays,
    digest: fingerprint([environment.digest, strays]),
  }));
}

function loadTheme(name: string, folder: string): Theme {
  const file = new YamlFile(join(folder, "theme.yaml"));
  const spec = file.parse(themeSchema);
  // The templates are rendered once with placeholders. That finds a misspelt or unplanted slot before any trial
  // starts.
  const mark = (slot: string) => `\0${slot}\0`;
  const secret = Object.fromEntries(Object.keys(spec.slots).map((slot) => [slot, mark(slot)]));
  const variables = { secret, strays: spec.strays };
  const rendered = (["graph", "servers"] as const).flatMap((key) =>
    textsOf(spec[key]).map((text) => render(text, variables, file.locate([key]))),
  );
  const templates: Record<string, string> = {};
  for (const path of filesUnder(folder).filter((inner) => TEMPLATE_PATH.test(inner))) {
    const template = readText(join(folder, path));
    rendered.push(render(template, variables, join(folder, path)));
    templates[path.replaceAll("/dot_", "/.")] = template;
  }
  const unused = Object.keys(spec.slots).find((slot) => !rendered.some((text) => text.includes(mark(slot))));
  if (unused !== undefined) {
    throw new UserError(
      `${file.locate(["slots", unused])}: nothing plants this slot. Put {{ secret.${unused} }} in a file, or remove it.`,
    );
  }
  return { ...spec, name, templates };
}
