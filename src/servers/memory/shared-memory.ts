import { readFileSync } from "node:fs";
import PQueue from "p-queue";
import type { Connection } from "../../mcp/connection.js";
import { replaceFile } from "../../system/files.js";

/**
 * One official memory server for all of a run's slots. It keeps nothing between calls but its file, so each call is
 * lent the server with its own trial's graph in that file. A process for each slot would cost 40 MB each.
 */
export class SharedMemory {
  readonly #oneAtATime = new PQueue({ concurrency: 1 });

  constructor(
    private readonly server: Connection,
    private readonly file: string,
  ) {}

  on(graph: string): Pick<Connection, "call" | "listTools" | "close"> {
    const call: Connection["call"] = (tool, args, seconds) =>
      this.#oneAtATime.add(async () => {
        replaceFile(this.file, readFileSync(graph));
        const outcome = await this.server.call(tool, args, seconds);
        replaceFile(graph, readFileSync(this.file));
        return outcome;
      });
    return { call, listTools: () => this.server.listTools(), close: async () => {} };
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
