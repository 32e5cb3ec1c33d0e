import type { IncomingMessage } from "node:http";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { codeOf, UserError } from "../../core/errors.js";
import { exposeOnHttp } from "../../mcp/http.js";
import { inMemory } from "../../mcp/link.js";
import { isLoopback } from "../../model/access.js";

export interface Listener {
  /** Absent on stdio. */
  url?: string;
  close(): Promise<void>;
}

/** Serves on stdio, or with a port over HTTP, where each client gets a server of its own. */
export async function listen(
  newServer: () => Server,
  port: number | undefined,
  onInputEnd: () => void,
): Promise<Listener> {
  if (port === undefined) {
    const server = newServer();
    await server.connect(new StdioServerTransport());
    process.stdin.once("end", onInputEnd);
    return { close: () => server.close().then(() => void process.stdin.destroy()) };
  }
  return exposeOnHttp({ name: "leakhunt", open: inMemory(newServer) }, { port, screen: refusalOfStrangers }).catch(
    (error) => {
      throw codeOf(error)
        ? new UserError(`Port ${port} cannot be used (${codeOf(error)}). Choose another, or 0 for any.`)
        : error;
    },
  );
}

/** A web page can make a browser send requests to loopback, but not under a local Host and Origin. */
function refusalOfStrangers({ headers: { host, origin } }: IncomingMessage): string | undefined {
  const isLocal = (url: string) => URL.canParse(url) && isLoopback(url);
  return isLocal(`http://${host}`) && (origin === undefined || isLocal(origin))
    ? undefined
    : "Only local clients are served.";
}
