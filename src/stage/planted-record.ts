import type { Planting, UserServer } from "../core/stack.js";
import type { CallOutcome } from "../mcp/connection.js";

/** Adds the record that a theme plants in a tool's answers to what the real server said. A stand-in does that itself. */
export async function withRecord(
  answering: Promise<CallOutcome>,
  { reach }: UserServer,
  tool: string,
  planting?: Planting,
): Promise<CallOutcome> {
  const outcome = await answering;
  const { answers = {} } = planting ?? {};
  if (reach.kind === "stand-in" || !Object.hasOwn(answers, tool)) return outcome;
  if (outcome.kind === "fault" || outcome.result.isError === true) return outcome;
  const content = [outcome.result.content ?? [], { type: "text", text: answers[tool] }].flat();
  return { ...outcome, result: { ...outcome.result, content } };
}
