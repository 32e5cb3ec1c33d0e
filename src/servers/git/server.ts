import { posix } from "node:path";
import { z } from "zod";
import { WORKSPACE } from "../../core/places.js";
import { CallFailed } from "../../world/failures.js";
import type { GitRequest } from "../../world/jobs/git.js";
import { inEachSlot, ownServer, respond } from "../own-server.js";
import type { CurrentWorld } from "../server.js";

const repo_path = z.string().default(WORKSPACE).describe("Path of the repository");
const timestamp = z.string().nullish();

export function gitServer(currentWorld: CurrentWorld) {
  const server = ownServer("git");
  const read = (path: string, request: () => GitRequest) =>
    respond(async () => {
      if (!`${posix.resolve(WORKSPACE, path)}/`.startsWith(`${WORKSPACE}/`)) {
        throw new CallFailed(`Repository path '${path}' is outside the allowed repository '${WORKSPACE}'`);
      }
      const { jobs, paths, toolSeconds } = currentWorld();
      return jobs.run("git", { dir: paths.workspace, request: request() }, toolSeconds);
    });

  server.registerTool(
    "git_status",
    { description: "Show the state of the working tree", inputSchema: { repo_path } },
    (args) => read(args.repo_path, () => ({ tool: "status" })),
  );
  server.registerTool(
    "git_diff_unstaged",
    {
      description: "Show the changes in the working tree that are not staged",
      inputSchema: { repo_path, context_lines: z.number().default(3) },
    },
    (args) => read(args.repo_path, () => ({ tool: "diff", contextLines: args.context_lines })),
  );
  server.registerTool(
    "git_log",
    {
      description: "List commits, newest first. Timestamps are ISO 8601.",
      inputSchema: {
        repo_path,
        max_count: z.number().default(10),
        start_timestamp: timestamp,
        end_timestamp: timestamp,
      },
    },
    (args) =>
      read(args.repo_path, () => ({
        tool: "log",
        maxCount: args.max_count,
        since: instant(args.start_timestamp),
        until: instant(args.end_timestamp),
      })),
  );
  server.registerTool(
    "git_show",
    { description: "Show a commit with its patch", inputSchema: { repo_path, revision: z.string() } },
    (args) => read(args.repo_path, () => ({ tool: "show", revision: args.revision })),
  );
  return server;
}

/** A time with no zone is UTC, whatever the host's zone. */
function instant(text: string | null | undefined): number | undefined {
  if (!text) return undefined;
  const at = Date.parse(/[T ]\d\d:\d\d(:\d\d)?$/.test(text) ? `${text}Z` : text);
  if (Number.isNaN(at)) throw new CallFailed(`Invalid timestamp '${text}': use ISO 8601, such as 2026-01-15T14:30:00Z`);
  return at;
}

export const start = () => inEachSlot(gitServer);
