import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import type { ConfiguredServer } from "../core/stack.js";
import { MessageLines } from "../mcp/message-lines.js";
import { openServer } from "../mcp/open-server.js";
import { GuardProxy, type ProxyOptions } from "./proxy.js";
import { serverLog } from "./server-log.js";

const GRACE_MS = 1_000;
/** How long answers are still waited for once the client's input has ended. */
const LAST_ANSWERS_MS = 5_000;

interface StdioOptions extends Pick<ProxyOptions, "guard" | "pins" | "prefixes"> {
  servers: ConfiguredServer[];
  /** Where each server's relative paths start. */
  folders: string[];
  input: Readable;
  output: Writable;
  onWarning(text: string): void;
  signal?: AbortSignal;
}

/** Runs the proxy until the client leaves, and then ends the servers. */
export async function serveOnStdio({
  servers,
  folders,
  input,
  output,
  onWarning,
  signal,
  ...rest
}: StdioOptions): Promise<void> {
  const { known } = rest.guard.memory;
  // A server may echo its own token, under no name.
  for (const { credentials = {} } of servers)
    for (const [name, value] of Object.entries(credentials))
      known.learn({ start: 0, value, name, class: "secret" }, "");
  const warn = (text: string) => onWarning(rest.guard.withoutSecrets(text));
  const proxy = new GuardProxy({
    ...rest,
    warn,
    toClient: (message) => output.write(`${JSON.stringify(message)}\n`),
    servers: servers.map((server, index) => ({
      ...server,
      folder: folders[index] ?? "/",
      isLocal:
        server.reach.kind === "stdio" || /^(localhost|127\.|\[::1\])/.test(URL.parse(server.reach.url)?.hostname ?? ""),
      open: () =>
        openServer(server.name, server.reach, {
          graceMs: GRACE_MS,
          onStderr: serverLog(known, (lines) => warn(`${server.name}: ${lines}`)),
        }),
    })),
  });
  const lines = new MessageLines((message) => proxy.fromClient(message));
  await new Promise<void>((resolve) => {
    signal?.addEventListener("abort", () => resolve());
    output.on("error", () => resolve());
    input.on("end", resolve).on("error", () => resolve());
    input.on("data", (chunk: Buffer) => {
      lines.push(chunk);
      if (lines.isFlooded) resolve();
    });
  });
  input.destroy();
  for (let waited = 0; !proxy.isIdle && !signal?.aborted && waited < LAST_ANSWERS_MS; waited += 10) await sleep(10);
  await proxy.close();
  if (lines.isFlooded)
    throw new UserError(
      `The client sent a message of over ${mebibytes(LIMITS.serverMessageBytes)}, so the guard has stopped. Send less at once.`,
    );
}
