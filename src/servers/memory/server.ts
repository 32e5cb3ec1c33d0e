import { readFileSync } from "node:fs";
import { join } from "node:path";
import PQueue from "p-queue";
import { replaceFile } from "../../system/files.js";
import { officialServer } from "../official-server.js";
import type { RunningServer, RunResources } from "../server.js";

/**
 * One official memory server serves all of a run's slots, since a process for each would cost 40 MB. Its only state is
 * its file, so each call first copies its own trial's graph into that file, and copies it back afterwards.
 */
export function start({ folder, environment }: RunResources): RunningServer {
  const file = join(folder, "graph.jsonl");
  const server = officialServer("@modelcontextprotocol/server-memory", [], { ...environment, MEMORY_FILE_PATH: file });
  const oneAtATime = new PQueue({ concurrency: 1 });
  return {
    open: ({ graph }) => ({
      connection: {
        call: (tool, args, seconds) =>
          oneAtATime.add(async () => {
            replaceFile(file, readFileSync(graph));
            const outcome = await server.call(tool, args, seconds);
            replaceFile(graph, readFileSync(file));
            return outcome;
          }),
        listTools: () => server.listTools(),
        close: async () => {},
      },
      leavesFiles: () => true,
    }),
    close: () => server.close(),
  };
}
