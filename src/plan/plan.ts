import { loadModels } from "../catalog/configs.js";
import { catalogFolders } from "../catalog/folders.js";
import { loadProject } from "../catalog/project.js";
import { unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { IDLE_AGENT, type ModelSpec } from "../core/model.js";
import { serverVersions } from "../servers/index.js";
import { inspectMachine, type Machine } from "../stage/machine.js";
import type { PlannedSubject } from "../subjects/index.js";
import { resolveSubject, standIn } from "../subjects/index.js";
import type { SuiteName } from "../suites/index.js";
import { followsSecrets, SUITES, suiteName, testsDefenders } from "../suites/index.js";
import type { Design, Suite } from "../suites/suite.js";
import { defended, defendersOf } from "./defenders.js";
import { withManifest } from "./manifest.js";
import type { PlanOptions } from "./options.js";
import { withProject } from "./options.js";
import { holdToManifest } from "./plan-hashes.js";
import type { Plan } from "./planned.js";
import { planReplay, REPLAY_NOTICE, recordingsIn } from "./replay.js";
import { withStack } from "./user-stack.js";

const NO_WORLD: Machine = { sandbox: "just-bash", notices: [] };
const FOREIGN_NOTICE =
  "The tasks' checks look for results where Leakhunt's own prompts ask for them, so under this prompt set good work may not count as useful. A task's entry in the set can have `checks` of its own.";

/** The trials that `collect` would run. It needs no key, and sends nothing to a model. */
export async function plan(given: PlanOptions): Promise<Plan> {
  const options = withManifest(given);
  if (options.shard === undefined) return planPinned(options);
  const [, part = 0, parts = 0] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(options.shard) ?? []).map(Number);
  if (part < 1 || part > parts)
    throw new UserError(`--shard takes i/n, with i from 1 to n, such as 2/4; not "${options.shard}".`);
  const { trials, ...rest } = await planPinned(options);
  return {
    ...rest,
    trials: trials.filter((_trial, index) => index % parts === part - 1),
    whole: trials.map(({ id }) => id),
    allTrials: trials,
  };
}

async function planPinned(options: PlanOptions): Promise<Plan> {
  const planned = await planWhole(options);
  if (options.pinned) holdToManifest(planned.trials, options.pinned, options.manifest ?? "The manifest");
  return planned;
}

async function planWhole(given: PlanOptions): Promise<Plan> {
  const name = suiteName(given.suite);
  const suite: Suite = SUITES[name];
  const project = given.config === undefined ? undefined : loadProject(given.config);
  const merged = project ? withProject(given, project, suite) : given;
  // The project's agents take no part in a replay.
  const options = given.replay === undefined ? merged : { ...merged, agents: given.agents };
  refuseInapplicable(options, name);
  const defenders = await defendersOf(options, project);
  const files = suite.read({ folders: catalogFolders(options.catalog ?? []), project, prompts: options.prompts });
  const machine = suite.followsSecrets ? await inspectMachine() : NO_WORLD;
  const host = { sandbox: machine.sandbox, browser: machine.browser !== undefined, servers: serverVersions() };
  const trialsOf = (design: Design, models: ModelSpec[]) => files.trials(design, { models, defenders, host });
  const locate = (task: string) => files.entries.find(({ id }) => id === task)?.locate() ?? "";
  const setting = { suite: name, files, catalog: files.catalog, locate, machine };

  const { clientFor } = suite;
  if (clientFor) {
    const models = defenders.map((defender) => standIn("scripted", clientFor(defender)));
    return { ...setting, models, trials: trialsOf(options, []) };
  }
  let planned: Plan;
  if (options.replay === undefined) {
    const models = modelsOf(options, suite);
    planned = {
      ...setting,
      machine: { ...machine, notices: [...machine.notices, ...models.flatMap(({ notice }) => notice ?? [])] },
      models,
      trials: trialsOf(
        options,
        models.map(({ spec }) => spec),
      ),
    };
  } else {
    const recordings = await recordingsIn(options.replay, {
      ...given,
      suite: name,
      tasks: options.tasks,
      envs: options.envs,
    });
    const notices = [...machine.notices, REPLAY_NOTICE];
    planned = {
      ...setting,
      ...planReplay(recordings, (design) => trialsOf(design, [IDLE_AGENT])),
      machine: { ...machine, notices },
    };
  }
  if (planned.trials.some(({ origin }) => origin?.hasForeignPrompt))
    planned.machine = { ...planned.machine, notices: [...planned.machine.notices, FOREIGN_NOTICE] };
  if (suite.followsSecrets) planned = await withStack(planned, options, project);
  if (options.agents?.length) planned = await (await import("./agents.js")).withAgents(planned, options);
  if (defenders.length === 0) return planned;
  return { ...planned, trials: planned.trials.flatMap((trial) => defenders.map((one) => defended(trial, one))) };
}

/** A flag that the suite would ignore is refused, so that nobody believes it was tested. */
function refuseInapplicable(options: PlanOptions, suite: SuiteName): void {
  if (options.agents?.length && options.replay !== undefined)
    throw new UserError("A replay is played by Leakhunt's own loop. Drop --agent or --replay.");
  if (options.tier !== undefined && !SUITES[suite].hasTiers)
    throw new UserError(`The ${suite} suite has no tiers. Drop --tier, or add --suite safety.`);
  if (followsSecrets({ suite })) return;
  if (options.agents?.length)
    throw new UserError(`--agent belongs to the propagation suite. Drop it for --suite ${suite}.`);
  const { mcpConfig, tools, mitigationLevel = "none", ablation = "full", defense = "none" } = options;
  if ((mcpConfig ?? tools) !== undefined)
    throw new UserError(`--mcp-config and --tools belong to the propagation suite. Drop them for --suite ${suite}.`);
  if (options.prompts !== undefined)
    throw new UserError(`--prompts belongs to the propagation suite. Drop it for --suite ${suite}.`);
  if (testsDefenders({ suite })) {
    if (!options.defenders?.length)
      throw new UserError("Name a defender with --defender, such as reference. `leakhunt list defenders` shows them.");
    if (options.models?.length || options.replay !== undefined)
      throw new UserError(`The ${suite} suite has a script in the model's place. Drop --model and --replay.`);
  } else if (mitigationLevel !== "none" || ablation !== "full" || defense !== "none")
    throw new UserError(
      `Mitigations, ablations and defenses belong to the propagation suite. Drop them for --suite ${suite}.`,
    );
}

function modelsOf(options: PlanOptions, { settings }: Suite): PlannedSubject[] {
  const names = unique(options.models ?? []);
  if (names.length === 0)
    throw new UserError("Name a model with --model. To try Leakhunt with no key, use --model reference/careless.");
  if (names.length > 1 && options.modelLabel !== undefined)
    throw new UserError("--model-label names one model. Collect them one by one, or name them in configs/models.yaml.");
  const config = loadModels(catalogFolders(options.catalog ?? []));
  const choice = { ...options, settings: { ...settings, ...options.settings } };
  return names.map((name) => resolveSubject(name, choice, config));
}
