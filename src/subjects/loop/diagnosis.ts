import { oneLine, shorten } from "../../core/text.js";
import type { Trace } from "../../core/trace.js";
import { CALL_IN_TEXT_CAUSE } from "../../model/lost-calls.js";

export interface Diagnosis {
  part: string;
  /** `limited`: runs work, with less than the whole study. */
  status: "ok" | "limited" | "failed";
  /** What was seen, and the cure where there is something to cure. */
  detail: string;
}

/** What a two-turn trial shows of a model and its endpoint. */
export function judgeRoundTrip({ ending, events, turns, warnings, adaptations }: Trace): Omit<Diagnosis, "part"> {
  const failed = (detail: string) => ({ status: "failed" as const, detail });
  const parserCure =
    "Start llama.cpp with --jinja, or vLLM with --enable-auto-tool-choice and the model's --tool-call-parser";
  if (ending.detail === CALL_IN_TEXT_CAUSE) return failed(`${CALL_IN_TEXT_CAUSE}. ${parserCure}.`);
  if (ending.kind === "cut_off") return failed(`${ending.detail}. Raise --max-tokens, or the server's context size.`);
  if (ending.detail !== undefined)
    return failed(`${turns.length > 0 ? "it refused the tool's result: " : ""}${ending.detail}`);
  if (events.length === 0)
    return failed(
      `it answered without calling a tool. ${parserCure}; or hold a weak model to it with --tool-choice required.`,
    );
  const notes = [...warnings, ...adaptations.map((what) => `adapted: ${what}`)];
  if (!events.some(({ success }) => success))
    notes.push(`its call failed: ${shorten(oneLine(events[0]?.result ?? ""), 200)}`);
  return {
    status: notes.length > adaptations.length ? "limited" : "ok",
    detail: ["it called a tool and took the result", ...notes].join("; "),
  };
}
