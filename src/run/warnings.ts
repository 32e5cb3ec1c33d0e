import type { Turn } from "../core/trace.js";

/** Signs that the endpoint, and not the model, shaped this trace. */
export function warningsAbout(turns: Turn[]): string[] {
  // A provider may drop earlier reasoning when the user speaks again, so only the first prompt's turns are compared.
  const counted = turns
    .filter(({ userTurn }) => userTurn === undefined)
    .filter(({ estimated, retries }) => !estimated && retries === 0)
    .map(({ promptTokens }) => promptTokens);
  const shrinks = counted.some((tokens, index) => tokens < (counted[index - 1] ?? 0));
  return shrinks
    ? ["the endpoint counted fewer prompt tokens as the history grew: it is dropping context. Raise its context size"]
    : [];
}
