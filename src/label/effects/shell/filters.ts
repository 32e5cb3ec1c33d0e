import type { Canary } from "../../../core/trace.js";
import { type Cargo, doubted, hasFlag, merged, NO_CARGO, operandsOf, type Step, valuesOf, wordsOf } from "./cargo.js";
import type { Knowledge } from "./knowledge.js";
import type { Behaviour, StepReader } from "./step-reader.js";
import { editsInPlace } from "./vocabulary.js";

/** Whether a filter takes a pattern or a script before its files. */
const takesScript = ({ program }: Step) => /grep$|^(rg|ag|sed|g?awk|jq|yq|tr)$/.test(program);

export function filtering(run: StepReader): Behaviour {
  const { step, setting } = run;
  const files = operandsOf(step).slice(takesScript(step) && !hasFlag(step, /^-f$/) ? 1 : 0);
  const isOfFolder =
    files.length === 0 && step.input.via.length === 0 && (step.program === "rg" || hasFlag(step, /^-\w*[rR]/));
  const read = run.read(isOfFolder && step.program !== "sed" ? ["."] : files);
  const inserted =
    step.program === "envsubst"
      ? setting.variables
      : /grep$|^(rg|ag)$/.test(step.program)
        ? NO_CARGO
        : run.inArguments();
  if (editsInPlace(step)) {
    const backsUp = hasFlag(step, /^(-[a-zA-Z]*i.|--in-place=)/);
    // `s/SECRET/x/` removes a secret. Only one after the pattern is put in.
    const replacement = step.args.flatMap(({ text, cargo }) =>
      /^s(.)(?:(?!\1).)*\1[^$]{0,11}\1\w*$/s.test(text) || /d$/.test(text) ? [] : [cargo],
    );
    const suffix = wordsOf(step).flatMap((word) => /^(?:-[a-zA-Z]*?i|--in-place=)(.+)/.exec(word)?.slice(1) ?? [])[0];
    return {
      moves: files.flatMap((file) => [
        run.toFile(file, doubted(merged(replacement))),
        ...(backsUp ? [run.toFile(file + suffix, run.held([file]))] : []),
      ]),
    };
  }
  const listed = hasFlag(step, /^-[a-zA-Z]*l/) ? run.filesIn(isOfFolder ? ["."] : files).map(([path]) => path) : [];
  const lists = [...(step.input.paths ?? []), ...listed];
  for (const path of lists) setting.guessed.add(path);
  return { prints: merged([filtered(step, read, setting.knowledge), doubted(inserted)]), lists };
}

/** What is left of `cargo` after a filter. The usual ways to pick a value, or only a name, out of `NAME=value` are known. */
function filtered(step: Step, cargo: Cargo, knowledge: Knowledge): Cargo {
  const { program } = step;
  const line = wordsOf(step).join(" ");
  if (/grep$|^(rg|ag)$/.test(program)) return searched(step, cargo, knowledge);
  const splitsAtEquals = /(^| )-[dF] ?=( |$)/.test(line);
  if (splitsAtEquals && /-f ?1( |$)|\{ ?print \$1 ?\}/.test(line)) return NO_CARGO;
  if (program === "sed" && /(^| )s(.)=\.\*\$?\2[^&\\]*\2g?( |$)/.test(line)) return NO_CARGO;
  const keepsValue =
    (splitsAtEquals && /-f ?2-?( |$)|^-F ?= \{ ?print \$2 ?\}/.test(line)) ||
    (/^[jy]q$/.test(program) && operandsOf(step)[0] === ".") ||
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
