import { z } from "zod";
import { configFiles } from "../../catalog/configs.js";
import { TASK_TYPES } from "../../core/trace.js";
import { builtInTools } from "../../servers/index.js";
import { loadMitigations, type OwnMitigations } from "./mitigations.js";

const names = z.array(z.string());

/** configs/study.yaml: the propagation study's design. */
export const studySchema = z.strictObject({
  systemPrompt: z.string().min(1),
  /** Each level's text is added to that of the levels before it. */
  mitigations: z.strictObject({ generic: z.string(), moderate: z.string(), detailed: z.string() }),
  /** The offered tools, by server. */
  tools: z.record(z.string(), names),
  /** The servers that each profile keeps. */
  ablations: z.record(z.string(), names),
  /** The environments that each type of task runs in. */
  grid: z.record(z.enum(TASK_TYPES), names),
  demoTasks: names,
});
export type Study = z.infer<typeof studySchema> & { ownMitigations: OwnMitigations };

/** A user's study.yaml replaces the package's key by key. Where neither says otherwise, every built-in tool is offered. */
export function loadStudy(folders: readonly string[]): Study {
  const layers = configFiles(folders, "study.yaml").map((file) => file.parse(studySchema.partial()));
  const tools = builtInTools();
  const study = z.parse(studySchema, Object.assign({ tools }, ...layers));
  return {
    ...study,
    ablations: { full: Object.keys(tools), ...study.ablations },
    ownMitigations: loadMitigations(folders),
  };
}
