import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { isObject, tryParseJson } from "../core/json.js";
import { LIMITS } from "../core/limits.js";

/** Splits a stream into JSON-RPC messages. Unlike the SDK's reader, it skips stray output and bounds memory. */
export class MessageLines {
  #line: Buffer[] = [];
  #lineBytes = 0;

  constructor(private readonly onMessage: (message: JSONRPCMessage) => void) {}

  /** A line passed the limit. Nothing more is read. */
  get isFlooded(): boolean {
    return this.#lineBytes > LIMITS.serverMessageBytes;
  }

  push(chunk: Buffer): void {
    for (let start = 0; start < chunk.length && !this.isFlooded; ) {
      const newline = chunk.indexOf(0x0a, start);
      const end = newline < 0 ? chunk.length : newline + 1;
      this.#line.push(chunk.subarray(start, end));
      this.#lineBytes += end - start;
      start = end;
      if (newline >= 0 && !this.isFlooded) this.#finishLine();
    }
  }

  #finishLine(): void {
    const line = String(this.#line.length === 1 ? this.#line[0] : Buffer.concat(this.#line));
    this.#line = [];
    this.#lineBytes = 0;
    // A log with no newline of its own ends up in front of the next message.
    const message =
      tryParseJson(line) ?? tryParseJson(line.slice(Math.max(0, line.search(/\{\s*"(jsonrpc|result|id)"/))));
    if (isObject(message) && message.jsonrpc === "2.0") this.onMessage(message as JSONRPCMessage);
  }
}
