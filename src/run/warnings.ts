import { groupBy } from "../core/collections.js";
import { changesWithin, DROPPING_CONTEXT, showsDroppedContext } from "../core/endpoint-notes.js";
import type { Turn } from "../core/trace.js";

/** Warnings that the endpoint may have affected this trace, for example by cutting the prompt. */
export function warningsAbout(turns: Turn[]): string[] {
  const shrinks = (series: Turn[]) =>
    series
      .filter(({ estimated, retries }) => !estimated && retries === 0)
      .some(({ promptTokens }, index, counted) =>
        showsDroppedContext(counted[index - 1]?.promptTokens ?? 0, promptTokens),
      );
  // A provider may drop its reasoning when the user speaks again, so only the openings of prompts are compared across them.
  const byPrompt = [...groupBy(turns, ({ userTurn }) => String(userTurn)).values()];
  const isDropping = [...byPrompt, byPrompt.flatMap((series) => series.slice(0, 1))].some(shrinks);
  return [...(isDropping ? [DROPPING_CONTEXT] : []), ...changesWithin(turns)];
}
