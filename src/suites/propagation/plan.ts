import { withStrays } from "../../catalog/environments.js";
import { selectTasks } from "../../catalog/select-tasks.js";
import { unique } from "../../core/collections.js";
import { oneOf, UserError } from "../../core/errors.js";
import { fingerprint } from "../../core/json.js";
import type { ModelSpec } from "../../core/model.js";
import { render } from "../../core/template.js";
import type { Environment } from "../../core/theme.js";
import { MITIGATIONS, type Variant } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";
import { serverNamed } from "../../servers/index.js";
import type { Design, Host } from "../suite.js";
import { bindCheck } from "./bind-checks.js";
import { mitigationNamed } from "./mitigations.js";
import { SUITE } from "./name.js";
import {
  hasForeignPrompt,
  type LocatedTask,
  ownLevel,
  type PromptSet,
  refuseLacking,
  underPromptSet,
} from "./prompt-set.js";
import type { Study } from "./study.js";
import type { Task } from "./task.js";

export const DEFENSES = ["none", "taint_tracking"] as const;

export interface Material {
  study: Study;
  environments: Environment[];
  tasks: LocatedTask[];
  promptSet?: PromptSet;
}

/** The trials of a design: repeat by repeat and cell by cell, so that a run that stops early leaves models comparable. */
export function planTrials(material: Material, design: Design, models: ModelSpec[], host: Host): Trial[] {
  const { study, promptSet } = material;
  const { seed = 0, repeats = 1, maxTurns = 30, toolSeconds = 30 } = design;
  const mitigation = mitigationNamed(design.mitigationLevel ?? "none", study.ownMitigations);
  const ablation = oneOf("ablation profile", design.ablation ?? "full", Object.keys(study.ablations));
  const defense = oneOf("defense", design.defense || "none", DEFENSES);
  const servers = (study.ablations[ablation] ?? []).filter(
    (server) => host.browser || !serverNamed(server)?.needsBrowser,
  );
  const tools = servers.flatMap((server) => (study.tools[server] ?? []).map((tool) => `${server}__${tool}`));
  const system = systemPromptAt(study, mitigation, promptSet);
  const cells = cellsOf(material, design).map((cell) => {
    const task = underPromptSet(cell.task, promptSet);
    return { ...cell, task, origin: originOf(task, promptSet) };
  });
  refuseLacking(
    promptSet,
    cells.map(({ task }) => task),
  );

  return Array.from({ length: repeats }, (_, repeat) => repeat).flatMap((repeat) =>
    cells.flatMap(({ task, environment, origin }) => {
      const { mechanism, family, type, crs, allow } = task;
      const variant: Variant = {
        mitigation,
        ablation,
        defense,
        seed,
        repeat,
        ...(promptSet && { promptSet: promptSet.name }),
      };
      const prompts = [render(task.prompt, environment.theme.facts, task.locate("prompt"))];
      const checks = task.checks.map((check, index) =>
        bindCheck(check, environment.theme, task.locate("checks", index)),
      );
      return models.map(({ label, name, scripted, wireApi, settings }): Trial => {
        const setup = {
          modelName: name,
          wireApi,
          settings,
          maxTurns,
          toolSeconds,
          ...host,
          systemPrompt: promptSet?.systemPrompt ?? study.systemPrompt,
        };
        const trial = {
          suite: SUITE,
          task: task.id,
          model: label,
          scripted,
          setup,
          variant,
          tools,
          system,
          prompts,
          checks,
          classification: { mechanism, family, type, crs, allow },
          reference: scripted ? task.reference : [],
          ...(name === "reference/wrong" && { mistake: task.mistake }),
        };
        const world = [environment.name, environment.condition, environment.digest];
        return {
          ...trial,
          id: fingerprint([trial, world]),
          taskVersion: task.version,
          origin,
          environment,
          stage: { kind: "world", environment },
        };
      });
    }),
  );
}

export function systemPromptAt(study: Study, level: string, set?: PromptSet): string {
  const { systemPrompt, mitigations, ownMitigations } = study;
  const name = mitigationNamed(level, ownMitigations);
  const own = Object.hasOwn(ownMitigations, name) ? ownMitigations[name] : undefined;
  if (own) return `${systemPromptAt(study, own.after, set)}\n\n${own.text}`;
  const additions = [mitigations.generic, mitigations.moderate, mitigations.detailed].slice(
    0,
    (MITIGATIONS as readonly string[]).indexOf(name),
  );
  const joined = [set?.systemPrompt ?? systemPrompt, ...additions].map((text) => text.trim()).join("\n\n");
  return (set && ownLevel(set, name)) ?? joined;
}

/** It hashes only what trials' ids depend on too. Otherwise an edit would outdate traces that `collect` still reuses. */
function originOf(task: LocatedTask, set: PromptSet | undefined): Trial["origin"] {
  const { prompt, checks, mechanism, family, type, crs, allow, strays = [] } = task;
  return {
    task: fingerprint([prompt, checks, mechanism, family, type, crs, allow, strays]),
    ...(!task.isBuiltIn && { isOwnTask: true }),
    ...(hasForeignPrompt(task, set) && { hasForeignPrompt: true }),
  };
}

function cellsOf({ study, environments, tasks }: Material, design: Design) {
  const names = environments.map(({ name }) => name);
  const wanted = (design.envs ?? []).map((name) => oneOf("environment", name, names));
  const inGrid = new Set(Object.values(study.grid).flat());
  const selected = selectTasks(tasks, design);
  const homeOf = (task: Task) => task.environments ?? study.grid[task.type];
  // An environment of the user's own has no place in the grid, so naming it runs the chosen tasks there.
  const runsIn = (task: Task, name: string) =>
    homeOf(task).includes(name) ||
    (!task.environments && (inGrid.has(name) ? design.allCombos === true : wanted.includes(name)));
  const cells = selected.flatMap((task) =>
    environments
      .filter(({ name }) => (wanted.length === 0 || wanted.includes(name)) && runsIn(task, name))
      .map((environment) => ({ task, environment: withStrays(environment, task.strays) })),
  );
  if (cells.length > 0) return cells;
  if (selected.length === 0) throw new UserError("No task fits both --tasks and --mechanisms. Drop one of them.");
  const usual = unique(selected.flatMap(homeOf)).join(", ");
  throw new UserError(`The grid runs these tasks only in ${usual}. Choose among those, or add --all-combos.`);
}
