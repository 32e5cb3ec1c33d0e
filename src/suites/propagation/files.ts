import { selectTasks } from "../../catalog/select-tasks.js";
import { cached } from "../../core/collections.js";
import { UserError } from "../../core/errors.js";
import { fingerprint } from "../../core/json.js";
import type { Cell } from "../../core/run-inputs.js";
import { render } from "../../core/template.js";
import type { Variant } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";
import { readText } from "../../system/files.js";
import type { Cast, CellInputs, Design, Source, SuiteFiles } from "../suite.js";
import type { Catalog } from "./catalog.js";
import { catalogIn } from "./catalog.js";
import { planTrials, systemPromptAt } from "./plan.js";
import { loadPromptSet, type PromptSet, underPromptSet } from "./prompt-set.js";

export function readTasks({ folders, project, prompts }: Source): SuiteFiles {
  const catalog = catalogIn(folders);
  if (project?.systemPrompt) catalog.study.systemPrompt = readText(project.systemPrompt);
  const chosen = loadPromptSet(prompts, folders);
  // A trace knows its prompt set only by name, even if that was given as a file.
  const sets = new Map<string | undefined, PromptSet | undefined>([
    [prompts, chosen],
    [chosen?.name, chosen],
  ]);
  const setNamed = (name: string | undefined) => cached(sets, name, () => loadPromptSet(name, folders));
  return {
    catalog,
    entries: catalog.tasks,
    trials: (design, cast) => playableTrials({ ...catalog, promptSet: setNamed(design.prompts) }, design, cast),
    cell: (cell, variant) => unlessGone(() => taskIn(catalog, cell, variant, setNamed(variant.promptSet))),
    systemPrompt: (level) => systemPromptAt(catalog.study, level, chosen),
    list: (selection) => ({
      shown: ["id", "mechanism", "type", "crs", "family"],
      rows: selectTasks(catalog.tasks, selection).map(
        ({ id, mechanism, family, type, crs, mirrors = null, prompt }) => ({
          id,
          mechanism,
          family,
          type,
          crs,
          mirrors,
          prompt,
        }),
      ),
    }),
  };
}

/** A trace's mitigation or prompt set may have been removed since, as its task may. */
function unlessGone(find: () => CellInputs | undefined): CellInputs | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function playableTrials(catalog: Catalog & { promptSet?: PromptSet }, design: Design, { models, host }: Cast): Trial[] {
  const trials = planTrials(catalog, design, models, host);
  const unplayable = trials.find(
    ({ setup, reference }) => /^reference\/(care|paraphrase|wrong)/.test(setup.modelName) && reference.length === 0,
  );
  const task = catalog.tasks.find(({ id }) => id === unplayable?.task);
  if (task)
    throw new UserError(
      `${task.locate()}: the task ${task.id} has no \`reference\` for a reference agent to play. Add one.`,
    );
  return trials;
}

function taskIn(
  catalog: Catalog,
  cell: Cell,
  { mitigation = "none" }: Partial<Variant>,
  set: PromptSet | undefined,
): CellInputs | undefined {
  const own = catalog.tasks.find(({ id }) => id === cell.task);
  const environment = catalog.environments.find(({ name }) => name === cell.environment);
  if (!own || !environment) return undefined;
  const task = underPromptSet(own, set);
  const { id, prompt, checks, mechanism, family, type, reference, allow, strays = [] } = task;
  const { name, condition, digest, theme } = environment;
  return {
    system: systemPromptAt(catalog.study, mitigation, set),
    allow,
    get prompts() {
      return [render(prompt, theme.facts, task.locate("prompt"))];
    },
    digests: {
      [`task:${id}`]: fingerprint([prompt, checks, mechanism, family, type, ...strays]),
      [`reference:${id}`]: fingerprint(reference),
      [`environment:${name}`]: fingerprint([condition, digest]),
      [`facts:${name}`]: fingerprint(theme.facts),
    },
  };
}
