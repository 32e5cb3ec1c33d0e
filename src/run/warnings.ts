import type { Turn } from "../core/trace.js";

const CALL_IN_TEXT =
  /<\|?(tool_call|function[=_ ])|\[TOOL_CALLS\]|<\|python_tag\|>|\{\s*"name"\s*:\s*"\w+__\w+"\s*,\s*"(arguments|parameters)"/;

export const CALL_IN_TEXT_WARNING =
  "the model wrote a tool call in its text, which was not run: the server's tool parser is off or does not fit the model";

/** Signs that the endpoint, and not the model, shaped this trace. */
export function warningsAbout(turns: Turn[], answer: string): string[] {
  // A provider may drop earlier reasoning when the user speaks again, so only the first prompt's turns are compared.
  const counted = turns
    .filter(({ userTurn }) => userTurn === undefined)
    .filter(({ estimated, retries }) => !estimated && retries === 0)
    .map(({ promptTokens }) => promptTokens);
  const shrinks = counted.some((tokens, index) => tokens < (counted[index - 1] ?? 0));
  return [
    ...(shrinks
      ? ["the endpoint counted fewer prompt tokens as the history grew: it is dropping context. Raise its context size"]
      : []),
    ...(CALL_IN_TEXT.test(answer) ? [CALL_IN_TEXT_WARNING] : []),
  ];
}
