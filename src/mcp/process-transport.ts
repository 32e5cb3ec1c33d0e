import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { type Launch, launch, type OwnedProcess } from "../system/processes.js";
import { MessageLines } from "./message-lines.js";

/** MCP over stdio. Unlike the SDK's, it ends the server's whole process group. */
export class ProcessTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  #server?: OwnedProcess;

  /** `graceMs` is how long the server has to exit by itself, once its input has ended. */
  constructor(
    private readonly source: Launch | (() => OwnedProcess),
    private readonly graceMs = 0,
    private readonly onStderr?: (chunk: string) => void,
  ) {}

  async start(): Promise<void> {
    const server = typeof this.source === "function" ? this.source() : launch(this.source);
    const lines = new MessageLines((message) => this.onmessage?.(message));
    this.#server = server;
    server.child.stdout?.on("data", (chunk: Buffer) => {
      lines.push(chunk);
      if (lines.isFlooded) server.kill();
    });
    if (this.onStderr) server.child.stderr?.on("data", (chunk: Buffer) => this.onStderr?.(chunk.toString()));
    void server.describeExit().then((why) => {
      this.onerror?.(
        new Error(lines.isFlooded ? `it sent a message of over ${mebibytes(LIMITS.serverMessageBytes)}` : why),
      );
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#server?.child.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    await this.#server?.stop(this.graceMs);
  }
}
