import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Adapter, adapterSchema, NO_DEFENDER } from "../core/defender.js";
import { UserError } from "../core/errors.js";
import { filesUnder } from "./folders.js";
import { YamlFile } from "./yaml-file.js";

/** Each adapter is named after its file. */
export function loadAdapters(folders: readonly string[]): Adapter[] {
  const policyFile = folders.map((folder) => join(folder, "configs/defense-policy.yaml")).findLast(existsSync) ?? "";
  const policy = new YamlFile(policyFile).parse(z.record(z.string(), z.unknown()));
  const adapters = new Map<string, Adapter>();
  for (const root of folders.map((folder) => join(folder, "configs/defenders"))) {
    for (const path of filesUnder(root)) {
      const [, name] = /^([^/]+)\.ya?ml$/i.exec(path) ?? [];
      const file = join(root, path);
      if (name === undefined) continue;
      if (!/^\w[\w.-]*$/.test(name) || [NO_DEFENDER, "taint_tracking"].includes(name))
        throw new UserError(`${file}: "${name}" cannot name a defender. Rename the file, in letters, digits and -.`);
      adapters.set(name, { ...new YamlFile(file).parse(adapterSchema), name, file, policy });
    }
  }
  return [...adapters.values()];
}
