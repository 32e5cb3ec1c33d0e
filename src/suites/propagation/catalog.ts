import { type Located, loadEntries } from "../../catalog/entries.js";
import { loadEnvironments } from "../../catalog/environments.js";
import { catalogFolders } from "../../catalog/folders.js";
import { unique } from "../../core/collections.js";
import { suggest, UserError } from "../../core/errors.js";
import type { Environment } from "../../core/theme.js";
import { SUITE } from "./name.js";
import type { Study } from "./study.js";
import { loadStudy } from "./study.js";
import { type Task, taskSchema } from "./task.js";

/** Raise it whenever a built-in task's prompt, checks or world changes, so that results of the two are not pooled. */
const BUILT_IN_VERSION = 2;

export interface Catalog {
  folders: string[];
  study: Study;
  environments: Environment[];
  tasks: Located<Task & { isBuiltIn: boolean }>[];
}

export function loadCatalog(extraFolders: readonly string[] = [], workingFolder = "."): Catalog {
  return catalogIn(catalogFolders(extraFolders, workingFolder));
}

export function catalogIn(folders: string[]): Catalog {
  const environments = loadEnvironments(folders);
  const tasks = tasksIn(folders);
  const names = environments.map(({ name }) => name);
  const strays = unique(environments.flatMap(({ theme }) => theme.strays));
  for (const task of tasks) {
    const stray = task.strays?.find((name) => !strays.includes(name));
    if (stray !== undefined)
      throw new UserError(`${task.locate("strays")}: no theme has the stray "${stray}". ${suggest(stray, strays)}`);
    const unknown = task.environments?.find((name) => !names.includes(name));
    if (unknown !== undefined) {
      throw new UserError(
        `${task.locate("environments")}: unknown environment "${unknown}". ${suggest(unknown, names)}`,
      );
    }
  }
  return { folders, study: loadStudy(folders), environments, tasks };
}

/** The first folder is the package's. A later task replaces an earlier one of the same id. */
function tasksIn(folders: string[]): Catalog["tasks"] {
  const builtIn = loadEntries(folders.slice(0, 1), SUITE, taskSchema).map((task) => ({
    ...task,
    version: BUILT_IN_VERSION,
    isBuiltIn: true,
  }));
  const own = loadEntries(folders.slice(1), SUITE, taskSchema).map((task) => ({ ...task, isBuiltIn: false }));
  return [...new Map([...builtIn, ...own].map((task) => [task.id, task])).values()];
}
