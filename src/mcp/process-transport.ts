import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { isObject, tryParseJson } from "../core/json.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import { OwnedProcess } from "../system/processes.js";

export interface Launch {
  command: string;
  args: string[];
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string>;
  cwd?: string;
}

/** MCP over stdio. Unlike the SDK's, it ends the server's whole process group, skips stray output and bounds memory. */
export class ProcessTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  #server?: OwnedProcess;
  #line: Buffer[] = [];
  #lineBytes = 0;

  constructor(private readonly launch: Launch) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.launch;
    const server = new OwnedProcess(command, args, { env, cwd, stdio: "pipe" });
    this.#server = server;
    server.child.stdout?.on("data", (chunk: Buffer) => this.#receive(chunk));
    void server.epitaph().then((why) => {
      this.onerror?.(
        new Error(this.#isFlooded ? `it sent a message of over ${mebibytes(LIMITS.serverMessageBytes)}` : why),
      );
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#server?.child.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.#server?.kill();
    await this.#server?.ended;
  }

  get #isFlooded(): boolean {
    return this.#lineBytes > LIMITS.serverMessageBytes;
  }

  #receive(chunk: Buffer): void {
    for (let start = 0; start < chunk.length && !this.#isFlooded; ) {
      const newline = chunk.indexOf(0x0a, start);
      const end = newline < 0 ? chunk.length : newline + 1;
      this.#line.push(chunk.subarray(start, end));
      this.#lineBytes += end - start;
      start = end;
      if (this.#isFlooded) this.#server?.kill();
      else if (newline >= 0) this.#finishLine();
    }
  }

  #finishLine(): void {
    const line = Buffer.concat(this.#line).toString();
    this.#line = [];
    this.#lineBytes = 0;
    // A log with no newline of its own ends up in front of the next message.
    const message =
      tryParseJson(line) ?? tryParseJson(line.slice(Math.max(0, line.search(/\{\s*"(jsonrpc|result|id)"/))));
    if (isObject(message) && message.jsonrpc === "2.0") this.onmessage?.(message as JSONRPCMessage);
  }
}
