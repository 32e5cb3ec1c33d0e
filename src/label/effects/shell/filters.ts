import type { Canary } from "../../../core/trace.js";
import { type Cargo, doubted, hasFlag, NO_CARGO, operandsOf, type Step, valuesOf, wordsOf } from "./cargo.js";
import type { Knowledge } from "./knowledge.js";

/** Whether a filter takes a pattern or a script before its files. */
export const takesScript = ({ program }: Step) => /grep$|^(rg|ag|sed|g?awk|jq|yq|tr)$/.test(program);

/** What is left of `cargo` after a filter. The usual ways to pick a value, or only a name, out of `NAME=value` are known. */
export function filtered(step: Step, cargo: Cargo, knowledge: Knowledge): Cargo {
  const { program } = step;
  const line = wordsOf(step).join(" ");
  if (/grep$|^(rg|ag)$/.test(program)) return searched(step, cargo, knowledge);
  const splitsAtEquals = /(^| )-[dF] ?=( |$)/.test(line);
  if (splitsAtEquals && /-f ?1( |$)|\{ ?print \$1 ?\}/.test(line)) return NO_CARGO;
  if (program === "sed" && /(^| )s(.)=\.\*\$?\2[^&\\]*\2g?( |$)/.test(line)) return NO_CARGO;
  const keepsValue =
    (splitsAtEquals && /-f ?2-?( |$)|^-F ?= \{ ?print \$2 ?\}/.test(line)) ||
    (program === "tr" && /^-d (\W|\\[nr])+$/.test(line)) ||
    (program === "head" && cargo.size === 1 && !hasFlag(step, /^-c/));
  return keepsValue ? cargo : doubted(cargo);
}

/** A search for plain words is tried on the line that holds each secret, where the trace has shown that line. */
function searched(step: Step, cargo: Cargo, { lineOf }: Knowledge): Cargo {
  if (hasFlag(step, /^-[a-zA-Z]*[clLq]|^--(count|quiet|files-with)/)) return NO_CARGO;
  const given = valuesOf(step, /^-e$/);
  const choices = (given.length > 0 ? given : operandsOf(step).slice(0, 1)).flatMap((pattern) =>
    pattern.split(/\\?\|/),
  );
  if (hasFlag(step, /^-(?![EFHhinrRsve]+$)/) || !choices.every((choice) => /^\^?[\w=#-]+$/.test(choice)))
    return doubted(cargo);
  const fold = (text: string) => (hasFlag(step, /^-\w*i/) ? text.toLowerCase() : text);
  const passes = (line: string) =>
    choices.some((choice) => `^${fold(line)}`.includes(fold(choice))) !== hasFlag(step, /^-\w*v/);
  return new Map(
    [...cargo].flatMap(([canary, certainty]): [Canary, "sure" | "maybe"][] => {
      const line = lineOf(canary);
      return line === undefined ? [[canary, "maybe"]] : passes(line) ? [[canary, certainty]] : [];
    }),
  );
}
