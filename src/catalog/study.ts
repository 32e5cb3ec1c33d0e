import { z } from "zod";
import { TASK_TYPES } from "../core/task.js";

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
export type Study = z.infer<typeof studySchema>;
