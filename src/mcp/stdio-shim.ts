import { writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { shellQuote } from "../core/text.js";
import { findProgram } from "../system/programs.js";
import { type Listening, listen } from "../system/sockets.js";
import { type Link, relay } from "./link.js";
import { MessageLines } from "./message-lines.js";

const NODE_PIPE =
  "const s = require('net').connect(process.argv[1]); process.stdin.pipe(s).pipe(process.stdout); s.on('close', () => process.exit())";

/**
 * A real proxy starts its upstreams itself. This writes a program to `command` that is such an upstream: it joins its
 * stdio to `link` through a Unix socket, which works from another network namespace too.
 */
export async function exposeOnStdio(link: Link, command: string, socket: string): Promise<Listening> {
  const socat = findProgram("socat");
  const pipe = socat ? [socat, "-t0", "-", `UNIX-CONNECT:${socket}`] : [process.execPath, "-e", NODE_PIPE, socket];
  writeFileSync(command, `#!/bin/sh\nexec ${pipe.map(shellQuote).join(" ")}\n`, { mode: 0o755 });
  return listen(
    createServer((peer) => void relay(socketTransport(peer), link).catch(() => peer.destroy())),
    socket,
  );
}

function socketTransport(socket: Socket): Transport {
  const lines = new MessageLines((message) => transport.onmessage?.(message));
  const transport: Transport = {
    async start() {
      if (socket.destroyed) transport.onclose?.();
      socket.on("data", (chunk: Buffer) => lines.push(chunk)).on("close", () => transport.onclose?.());
    },
    send: async (message) => void socket.write(`${JSON.stringify(message)}\n`),
    close: async () => void socket.end(),
  };
  return transport;
}
