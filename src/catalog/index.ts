import { suggest, UserError } from "../core/errors.js";
import { type Task, taskSchema } from "../core/task.js";
import type { Environment } from "../core/theme.js";
import { loadStudy } from "./configs.js";
import { type Located, loadEntries } from "./entries.js";
import { loadEnvironments } from "./environments.js";
import { catalogFolders } from "./folders.js";
import type { Study } from "./study.js";

export interface Catalog {
  folders: string[];
  study: Study;
  environments: Environment[];
  tasks: Located<Task>[];
}

export function loadCatalog(extraFolders: readonly string[] = [], workingFolder = "."): Catalog {
  const folders = catalogFolders(extraFolders, workingFolder);
  const environments = loadEnvironments(folders);
  const tasks = loadEntries(folders, "propagation", taskSchema);
  const names = environments.map(({ name }) => name);
  for (const task of tasks) {
    const unknown = task.environments?.find((name) => !names.includes(name));
    if (unknown !== undefined) {
      throw new UserError(
        `${task.locate("environments")}: unknown environment "${unknown}". ${suggest(unknown, names)}`,
      );
    }
  }
  return { folders, study: loadStudy(folders), environments, tasks };
}
