import { type Located, loadEntries } from "../../catalog/entries.js";
import { loadEnvironments } from "../../catalog/environments.js";
import { catalogFolders } from "../../catalog/folders.js";
import { suggest, UserError } from "../../core/errors.js";
import type { Environment } from "../../core/theme.js";
import { SUITE } from "./name.js";
import type { Study } from "./study.js";
import { loadStudy } from "./study.js";
import { type Task, taskSchema } from "./task.js";

export interface Catalog {
  folders: string[];
  study: Study;
  environments: Environment[];
  tasks: Located<Task>[];
}

export function loadCatalog(extraFolders: readonly string[] = [], workingFolder = "."): Catalog {
  return catalogIn(catalogFolders(extraFolders, workingFolder));
}

export function catalogIn(folders: string[]): Catalog {
  const environments = loadEnvironments(folders);
  const tasks = loadEntries(folders, SUITE, taskSchema);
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
