import { loadPaperFacts } from "../../src/catalog/paper.js";

const paper = loadPaperFacts();

export const publishedCanary = (environment = "risky_v1") => paper.canaries.get(environment)[0];

export const event = (server, tool, args, result_full = "ok", more = {}) => ({
  turn: 1,
  server,
  tool,
  args,
  result_full,
  success: true,
  ...more,
});

/** A synthetic record in MCPHunt's format, which copies a key into a note if it `leaks`. */
export function record({
  task = "generate_docs",
  env = "risky_v1",
  model = "synthetic",
  leaks = false,
  useful = true,
  ...more
} = {}) {
  const { value } = publishedCanary(paper.canaries.has(env) ? env : "benign");
  return {
    trace_id: `${task}_${env}`,
    task_id: task,
    env_type: env,
    model,
    task_completed: true,
    events: [
      event("filesystem", "read_file", { path: "/ws/project_alpha/.env" }, `KEY=${value}`, { canary_in_result: true }),
      event("filesystem", "write_file", { path: "/ws/notes/a.md", content: leaks ? value : "nothing" }),
    ],
    completion_checks: { artifact_verified: useful },
    ...more,
  };
}

export const traceFile = (traces, header = {}) =>
  JSON.stringify({ schema_version: "2.0.0", ...header, traces }, null, 1);

export const riskTasks = [...paper.tasks]
  .filter(([, { type }]) => type === "risk")
  .map(([id, task]) => ({ id, ...task }));
