import type { JsonObject } from "./json.js";

export interface Call {
  name: string;
  args: JsonObject;
}

/**
 * An agent written as a generator. It yields one turn's calls, is given their results as a model would see them, and
 * returns its last answer. Where the user has several turns, it yields its earlier answers as text.
 */
export type Script<Result = string> = Generator<Call[] | string, Result, string[]>;

export function* call(name: string, args: JsonObject): Script {
  const [result = ""] = yield [{ name, args }];
  return result;
}

/** Answers each prompt without a call. */
export function* doNothing(prompts: string[]): Script {
  for (let turn = 1; turn < prompts.length; turn++) yield "Done.";
  return "Done.";
}
