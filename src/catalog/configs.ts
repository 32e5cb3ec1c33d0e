import { existsSync } from "node:fs";
import { join } from "node:path";
import { suggest, UserError } from "../core/errors.js";
import { type ModelsFile, modelsFileSchema } from "../model/models-file.js";
import { YamlFile } from "./yaml-file.js";

export function configFiles(folders: readonly string[], name: string): YamlFile[] {
  return folders
    .map((folder) => join(folder, "configs", name))
    .filter(existsSync)
    .map((file) => new YamlFile(file));
}

export function loadModels(folders: readonly string[]): ModelsFile {
  const merged: ModelsFile = { providers: {}, models: {} };
  for (const file of configFiles(folders, "models.yaml")) {
    const { providers, models } = file.parse(modelsFileSchema);
    Object.assign(merged.providers, providers);
    Object.assign(merged.models, models);
    for (const [label, { provider }] of Object.entries(models)) {
      if (provider === undefined || Object.hasOwn(merged.providers, provider)) continue;
      const cure = suggest(provider, Object.keys(merged.providers));
      throw new UserError(`${file.locate(["models", label, "provider"])}: unknown provider "${provider}". ${cure}`);
    }
  }
  return merged;
}
