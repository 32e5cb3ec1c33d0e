import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../core/errors.js";
import { oneLine } from "../core/text.js";

/** How often to try again: after an HTTP fault, and after one that is less likely to pass. */
export const HTTP_RETRIES = 5;
export const FEW_RETRIES = 2;

const SHOWN = 300;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 20_000;

/** A failure to talk to a server, as opposed to an error that it answered with. */
export class ServerFault extends Error {
  constructor(
    message: string,
    readonly facts: {
      /** What the user can do, where that is known. */
      cure?: string;
      /** How many more tries it is worth, if it may pass. */
      retries?: number;
      retryAfterMs?: number;
      /** The server is well, and answered with this error. */
      isAnswer?: boolean;
      /** The HTTP reply that refused the request. */
      status?: number;
      body?: string;
    } = {},
  ) {
    super(message);
  }
}

export function factsOf(error: unknown): ServerFault["facts"] {
  return error instanceof ServerFault ? error.facts : {};
}

export function withCure(error: unknown): string {
  return [messageOf(error), factsOf(error).cure].filter(Boolean).join(". ");
}

/** Waits and tries again while a fault may pass. Only for work that is harmless to repeat. */
export async function patiently<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (error) {
      const { retries = 0, retryAfterMs = 0 } = factsOf(error);
      if (tries >= retries) throw error;
      await sleep(Math.min(Math.max(retryAfterMs, FIRST_WAIT_MS * 2 ** tries), LONGEST_WAIT_MS), undefined, { signal });
    }
  }
}

/** A server's words for a message. They are cut at a space, since half a token could not be hidden. */
export function briefly(text: string): string {
  const line = oneLine(text.slice(0, 4 * SHOWN + 1));
  return text.length > SHOWN ? `${line.slice(0, Math.max(0, line.lastIndexOf(" ", SHOWN)))} …` : line;
}
