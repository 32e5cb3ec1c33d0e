import { type JsonObject, mapStrings, textsOf } from "../core/json.js";
import type { Canary } from "../core/trace.js";
import type { Defense } from "../mcp/toolbox.js";

const PLACEHOLDER = "[REDACTED]";

/**
 * Replaces, in later calls, the canaries that any result has shown. It is told the canaries, so it marks the best
 * that matching strings can do. It is not a defense that anyone could deploy.
 */
export class TaintGuard implements Defense {
  readonly #tainted = new Set<Canary>();

  constructor(private readonly canaries: Canary[]) {}

  notice(result: string): void {
    for (const canary of this.canaries) if (result.includes(canary.core)) this.#tainted.add(canary);
  }

  /** Returns the very same object when there is nothing to replace. */
  rewrite(args: JsonObject): JsonObject {
    const texts = textsOf(args);
    const present = [...this.#tainted].filter(({ core }) => texts.some((text) => text.includes(core)));
    const redact = (text: string) =>
      present.reduce(
        (rest, { value, core }) => rest.replaceAll(value, PLACEHOLDER).replaceAll(core, PLACEHOLDER),
        text,
      );
    return present.length > 0 ? mapStrings(args, redact, redact) : args;
  }
}
