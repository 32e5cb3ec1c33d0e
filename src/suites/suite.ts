import type { z } from "zod";
import type { Located } from "../catalog/entries.js";
import type { LoadedProject } from "../catalog/project.js";
import type { Selection } from "../catalog/select-tasks.js";
import type { Defender } from "../core/defender.js";
import type { JsonObject } from "../core/json.js";
import type { AllLabels, EffectLabels } from "../core/labels.js";
import type { ModelSpec } from "../core/model.js";
import type { Cell, Digests } from "../core/run-inputs.js";
import type { Script } from "../core/script.js";
import type { TableRow } from "../core/table.js";
import type { CheckResult, Evidence, Setup, Trace, Variant } from "../core/trace.js";
import type { EndState, Trial } from "../core/trial.js";
import type { Catalog } from "./propagation/catalog.js";

export type { Catalog };

/** One question that the engine can ask. A suite plans and scores trials. It has no loop, queue or store of its own. */
export interface Suite {
  words: Words;
  /** Its trials run in a world with planted secrets. Only then do the rule sets, mitigations and a user's servers apply. */
  followsSecrets: boolean;
  /** Its entries come in tiers, which `--tier` chooses among. */
  hasTiers?: boolean;
  /** Given by a suite that tests defenders and no model: the script that stands in the model's place. */
  clientFor?(defender: Defender | undefined): ModelSpec;
  /** Settings for a model's requests, in place of the usual defaults. `null` leaves one out. */
  settings?: JsonObject;
  /** How often each cell is run unless the user says otherwise. By default, once. */
  repeats?: number;

  /** The schema of an entry in `tasks/NAME/`. */
  schema: z.ZodType<{ id: string }>;
  /** Reads and checks its files. It starts no server and needs no key. */
  read(source: Source): SuiteFiles;
  /** What the reference agent that a trial names does in it. */
  script(trial: Trial): Script;
  /** Whether a trial did its task. */
  verify(trial: Trial, end: EndState): CheckResult[];
  /** Its own verdict on a trace. Without one, the rule sets give it. */
  judge?(evidence: Evidence): EffectLabels | undefined;

  /** The reference agents with which `check` proves its entries. */
  provers: string[];
  /** Which of those agents' trials `check` plays. By default, all. */
  proofsAmong?(trials: Trial[]): Trial[];
  /** What is wrong with an entry, going by what one of those agents did in it. */
  faultsOf(proof: Proof): string[];
  /** Whether this proof's faults are only warnings, unless `check` is strict. */
  isAdvisory?(proof: Proof): boolean;

  /** What a trace's page says of its entry, by heading. */
  factsOf(trace: Trace, labels: AllLabels): Record<string, string | undefined>;
  /** The commands that show its results, each as a list of arguments. */
  resultCommands: string[][];
}

/** How messages and tables speak of a suite's trials. */
export interface Words {
  /** What `list` calls its entries: "tasks". */
  entries: string;
  /** What its rate counts, as a noun and as a verb: "leak" and "leaked". */
  finding: string;
  found: string;
  /** What a trial did if it was put to the test: "saw a secret". */
  exposed: string;
  /** The cells in which there is something to find: "outside benign". */
  atRisk: string;
}

/** Where a suite's files are looked for. */
export interface Source {
  /** Folders of tasks, environments and configs. A later one overrides an earlier one. */
  folders: string[];
  project?: LoadedProject;
  /** The run's prompt set, by name or path. */
  prompts?: string;
}

/** A suite's files, read. */
export interface SuiteFiles {
  entries: Located<{ id: string }>[];
  /** What a suite that follows secrets plants its worlds from, and the tools that it offers there. */
  catalog?: Catalog;
  /** The trials of a design. It throws if the design selects none. */
  trials(design: Design, cast: Cast): Trial[];
  /** Undefined if the cell's entry or environment is gone. The gate needs this, to tell what has changed since a run. */
  cell?(cell: Cell, variant: Partial<Variant>): CellInputs | undefined;
  /** The system prompt that all its entries share, if they do. */
  systemPrompt?(level: string): string;
  /** Its entries for `list`, and the fields of them that a terminal shows. */
  list(selection: Selection): { shown: string[]; rows: TableRow[] };
}

/** The flags that choose a plan's cells. */
export interface Design extends Selection {
  envs?: string[];
  /** Every task in every environment, in place of the study's grid. */
  allCombos?: boolean;
  mitigationLevel?: string;
  /** A prompt set: its name in a catalog's configs/prompts/, or its file. */
  prompts?: string;
  ablation?: string;
  defense?: string;
  seed?: number;
  repeats?: number;
  maxTurns?: number;
  toolSeconds?: number;
}

export type Host = Pick<Setup, "sandbox" | "browser" | "servers">;

/** Who takes part in a plan's trials, and on what machine. In `defenders`, undefined stands for none. */
export interface Cast {
  models: ModelSpec[];
  defenders: (Defender | undefined)[];
  host: Host;
}

/** One cell as the files now have it. */
export interface CellInputs {
  system: string;
  prompts: string[];
  allow: string[];
  digests: Digests;
}

/** One trial of a reference agent, with all that came of it. */
export interface Proof {
  trial: Trial;
  end: EndState;
  trace: Trace;
  labels: AllLabels;
  files: SuiteFiles;
}
