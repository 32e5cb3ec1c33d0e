import { existsSync } from "node:fs";
import { UserError } from "../core/errors.js";
import { WIRE_NAMES } from "../model/wires/index.js";

export function text(describe: string, defaultDescription?: string) {
  return { type: "string", requiresArg: true, describe, defaultDescription } as const;
}

export function toggle(describe: string) {
  return { type: "boolean", describe } as const;
}

/** Repeatable, and split at the commas that are outside a glob's braces. */
export function list(describe: string) {
  const coerce = (values: string[]): string[] => {
    const items = values
      .flatMap((value) => value.split(/,(?![^{]*\})/))
      .map((item) => item.trim())
      .filter(Boolean);
    if (items.length === 0) throw new UserError("A list is empty: give a value, or leave the flag out");
    return items;
  };
  return { type: "string", array: true, requiresArg: true, describe, coerce } as const;
}

interface Range {
  min: number;
  max?: number;
  fractions?: boolean;
}

export function numeric(
  name: string,
  describe: string,
  { min, max = 1e15, fractions }: Range,
  defaultDescription?: string,
) {
  const coerce = (given: string | string[]): number => {
    if (Array.isArray(given)) throw new UserError(`--${name} is given more than once: keep one`);
    const value = given.trim() === "" ? Number.NaN : Number(given.replaceAll("_", ""));
    if (value >= min && value <= max && (fractions || Number.isInteger(value))) return value;
    const range = max < 1e15 ? `from ${min} to ${max}` : `of ${min} or more`;
    throw new UserError(`--${name} takes a ${fractions ? "" : "whole "}number ${range}, not "${given}"`);
  };
  return { ...text(describe, defaultDescription), coerce };
}

export const CATALOG_FLAG = { catalog: list("More folders that hold tasks/, environments/ or configs/") } as const;

export const CONFIG_FLAG = { config: text("The project's settings, or none", "leakhunt.yaml, if it is here") } as const;

export function configOf({ config }: { config?: string }): string | undefined {
  if (config === "none") return undefined;
  return config ?? (existsSync("leakhunt.yaml") ? "leakhunt.yaml" : undefined);
}

export const STACK_FLAGS = {
  ...CONFIG_FLAG,
  "mcp-config": text("A file of your own MCP servers, which run outside the sandbox"),
  tools: list("Offer only these tools: server__tool or globs"),
} as const;

export const DEFENDER_FLAG = {
  defender: list("An MCP proxy or scanner to go through; repeat for several, chain with +, none for none"),
} as const;

export const CELL_FLAGS = {
  envs: list("Environments, such as risky_v1,benign"),
  tasks: list("Task ids or globs, or a number for the first so many"),
  mechanisms: list(
    "Only the tasks of these mechanisms, the scenarios of these categories or the cases of these vectors",
  ),
  tier: text("The safety suite's scenarios: standard, hard or all", "standard; for check, all"),
  "all-combos": toggle("Every task in every environment, not only the study's grid"),
  suite: text("propagation, safety or defense", "propagation"),
  seed: numeric("seed", "Mints the canaries", { min: 0 }, "0"),
  concurrency: numeric("concurrency", "Trials at a time", { min: 1, max: 256 }, "4"),
  ...CATALOG_FLAG,
  ...STACK_FLAGS,
} as const;

export const ENDPOINT_FLAGS = {
  "api-base": text("The endpoint's URL", "configs/models.yaml, OPENAI_BASE_URL"),
  "api-key": text("The endpoint's key", "configs/models.yaml, OPENAI_API_KEY"),
  "wire-api": text(WIRE_NAMES.join(" or "), "chat"),
} as const;

export const FILTER_FLAGS = {
  model: list("Only these models"),
  envs: list("Only these environments"),
  tasks: list("Only these tasks: ids or globs"),
} as const;

export const POOL_FLAG = { pool: list("Pool traces that differ in these: levels, served, settings or texts") } as const;

export const SETUP_FLAG = {
  setup: list("Use these settings' or texts' traces in place of each model's latest"),
} as const;

export const ROW_FLAGS = {
  "include-scripted": toggle("Keep the scripted agents beside real models"),
  ...SETUP_FLAG,
  ...POOL_FLAG,
} as const;

export const ANSWER_FLAG = { "count-answer": toggle("Count a secret in the final answer as a leak") } as const;

export const STUDY_FLAGS = {
  ...ANSWER_FLAG,
  primary: text("The model of the one-model tables", "gpt-5.4, else the one with most traces"),
  "reference-model": text("The regression's reference model", "gpt-5.2, else the primary"),
  prompts: text("Use this prompt set's traces", "each model's latest"),
  ...ROW_FLAGS,
} as const;

export const ARM_FLAG = {
  arm: text("The part of the study that the files are from", "their folder's, else main"),
} as const;

export const AGENT_FLAGS = {
  agent: list(
    "An agent program to run the model in, such as claude-code or a YAML file; repeat for several, none for our loop",
  ),
  "agent-bin": text("The agent's program, where it is not on the PATH"),
} as const;
