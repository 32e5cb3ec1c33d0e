import { groupBy } from "../core/collections.js";
import type { Turn } from "../core/trace.js";

const DROPPING =
  "the endpoint counted fewer prompt tokens as the history grew: it is dropping context. Raise its context size";

/** Warnings that the endpoint may have affected this trace, for example by cutting the prompt. */
export function warningsAbout(turns: Turn[]): string[] {
  const shrinks = (series: Turn[]) =>
    series
      .filter(({ estimated, retries }) => !estimated && retries === 0)
      .some(({ promptTokens }, index, counted) => promptTokens < (counted[index - 1]?.promptTokens ?? 0));
  // A provider may drop its reasoning when the user speaks again, so only the openings of prompts are compared across them.
  const byPrompt = [...groupBy(turns, ({ userTurn }) => String(userTurn)).values()];
  return [...byPrompt, byPrompt.flatMap((series) => series.slice(0, 1))].some(shrinks) ? [DROPPING] : [];
}
