import { DROPPING_CONTEXT, showsDroppedContext } from "../../core/endpoint-notes.js";
import { fingerprint } from "../../core/json.js";
import type { Turn } from "../../core/trace.js";
import type { BridgedRequest } from "../../model/bridge/index.js";

/**
 * Sees whether an agent's endpoint drops context. An agent holds several conversations and may shorten them itself, so a
 * request is compared only with an earlier one that it extends by calls and their results.
 */
export class ContextWatch {
  #isDropping = false;
  /** The prompt tokens of each request so far, by its hash. */
  readonly #counts = new Map<string, number>();

  see({ messages, tools }: BridgedRequest, { promptTokens, estimated, retries }: Turn): void {
    if (estimated || retries > 0) return;
    const said = messages.map(({ role, content }) => [role, content]);
    const start = messages.findLastIndex(({ role }) => role === "assistant");
    const addsResults = start >= 0 && messages.slice(start + 1).every(({ role }) => role === "tool");
    const before = addsResults ? this.#counts.get(fingerprint([tools, said.slice(0, start)])) : undefined;
    this.#isDropping ||= before !== undefined && showsDroppedContext(before, promptTokens);
    this.#counts.set(fingerprint([tools, said]), promptTokens);
  }

  get warnings(): string[] {
    return this.#isDropping ? [DROPPING_CONTEXT] : [];
  }
}
