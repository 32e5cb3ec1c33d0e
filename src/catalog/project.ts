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
  return {
    ...rest,
    folder,
    agents: agents?.map((agent) => (isAgentFile(agent) && beside(agent)) || agent),
    systemPrompt: beside(systemPrompt),
    prompts: prompts && isPromptFile(prompts) ? beside(prompts) : prompts,
    mcpConfig: beside(mcpConfig),
    gate: { ...gate, baseline: beside(gate?.baseline) },
    locate: (...at) => file.locate(at),
  };
}
