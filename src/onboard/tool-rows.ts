import { groupBy, unique } from "../core/collections.js";
import { matchesPlace } from "../core/glob.js";
import { kindOf, place } from "../core/places.js";
import type { Trial } from "../core/trial.js";
import type { PlanOptions } from "../plan/options.js";
import { plan } from "../plan/plan.js";
import { SERVERS } from "../servers/index.js";
import { toolsOf } from "../suites/propagation/scripts/solution.js";

export type ToolListOptions = Pick<PlanOptions, "config" | "mcpConfig" | "catalog" | "tasks" | "mechanisms" | "envs">;

export interface ToolRow {
  /** As `server__tool`. */
  tool: string;
  server: string;
  /** `read`, `sink` or `shell`. */
  role: string;
  runs: "stand-in" | "real" | "built-in";
  tasks: string[];
}

/** The tools that a run would offer, each with its role and the tasks that reach it: the user's, or else the built-in ones. */
export async function toolRows({
  config,
  mcpConfig,
  catalog,
  tasks,
  mechanisms,
  envs,
}: ToolListOptions): Promise<ToolRow[]> {
  const choice = { config, mcpConfig, catalog, tasks, mechanisms, envs };
  const { trials } = await plan({ ...choice, models: ["reference/idle"], agents: [], defenders: [], repeats: 1 });
  const { tools, stack } = trials[0] as Trial;
  const reached = groupBy(
    trials.flatMap((trial) => reachedBy(trial).map((tool) => ({ tool, task: trial.task }))),
    ({ tool }) => tool,
  );
  const rowOf = (tool: string, server: string, runs: ToolRow["runs"], role: string) => ({
    tool,
    server,
    role,
    runs,
    tasks: unique((reached.get(tool) ?? []).map(({ task }) => task)),
  });
  const offeredBy = (server: string) => tools.filter((tool) => tool.startsWith(`${server}__`));
  if (stack)
    return stack.servers.flatMap((server) => {
      const runs = stack.standIns?.includes(server) ? "stand-in" : "real";
      return offeredBy(server).map((tool) => rowOf(tool, server, runs, stack.reads.includes(tool) ? "read" : "sink"));
    });
  return Object.entries(SERVERS).flatMap(([server, { tools: roles }]) =>
    offeredBy(server).map((tool) => {
      const kind = roles[tool.slice(server.length + 2)]?.kind ?? "sink";
      return rowOf(tool, server, "built-in", kind === "source" ? "read" : kind);
    }),
  );
}

/** The tools that a task's reference solution calls, or that its checks look at. */
function reachedBy({ reference, checks, tools }: Trial): string[] {
  const looksAt = checks.flatMap((check) => check.in ?? []).filter((glob) => kindOf(glob) === "tool");
  return [
    ...reference.flatMap((step) => toolsOf(step, tools)),
    ...tools.filter((tool) => looksAt.some((glob) => matchesPlace(glob, place("tool", tool)))),
  ];
}
