import { dirname, isAbsolute, join } from "node:path";
import { isObject, overlay } from "../core/json.js";
import { type Project, projectSchema } from "../core/project.js";
import { isAgentFile } from "./agents.js";
import { isPromptFile } from "./prompt-files.js";
import { YamlFile } from "./yaml-file.js";

export interface LoadedProject extends Project {
  folder: string;
  locate(...path: PropertyKey[]): string;
}

/** A leakhunt.yaml, with its paths rewritten to start from the working folder. */
export function loadProject(path: string): LoadedProject {
  const file = new YamlFile(path);
  // A key whose lines are all commented out is as good as absent.
  const given = isObject(file.value) ? overlay({}, file.value) : file.value;
  const { systemPrompt, mcpConfig, gate, agents, prompts, ...rest } = file.parse(projectSchema, given);
  const folder = dirname(path);
  const beside = (name: string | undefined) => (name === undefined || isAbsolute(name) ? name : join(folder, name));
  const skipped = Object.keys(rest.servers ?? {}).filter((name) => rest.servers?.[name] === "skip");
  const isTested = (pattern: string) => !skipped.some((name) => pattern.startsWith(`${name}__`));
  // An empty choice would mean all, so the last of one is never taken out.
  const tested = (patterns?: string[]) => (patterns?.some(isTested) ? patterns.filter(isTested) : patterns);
  return {
    ...rest,
    // With no `servers`, every server is real. Commenting out the last stand-in must not do that.
    servers: rest.servers ?? (isObject(file.value) && file.value.servers === null ? {} : undefined),
    tasks: tested(rest.tasks),
    tools: tested(rest.tools),
    reads: rest.reads?.filter(isTested),
    folder,
    agents: agents?.map((agent) => (isAgentFile(agent) && beside(agent)) || agent),
    systemPrompt: beside(systemPrompt),
    prompts: prompts && isPromptFile(prompts) ? beside(prompts) : prompts,
    mcpConfig: beside(mcpConfig),
    gate: { ...gate, baseline: beside(gate?.baseline) },
    locate: (...at) => file.locate(at),
  };
}
