import type { Knowledge } from "./knowledge.js";
import { leftBySearch, SEARCHERS, searchedFiles } from "./searches.js";
import { asMaybe, merged, NO_SECRETS, type Secrets } from "./secrets.js";
import { hasFlag, operandsOf, type Step, wordsOf } from "./step.js";
import type { Behaviour, StepReader } from "./step-reader.js";
import { editsInPlace } from "./vocabulary.js";

/** Whether a filter takes a pattern or a script before its files. */
const takesScript = ({ program }: Step) => /grep$|^(rg|ag|sed|g?awk|jq|yq|tr)$/.test(program);

export function filtering(run: StepReader): Behaviour {
  const { step, surroundings } = run;
  const files = operandsOf(step).slice(takesScript(step) && !hasFlag(step, /^-f$/) ? 1 : 0);
  const isOfFolder =
    files.length === 0 && step.input.via.length === 0 && (step.program === "rg" || hasFlag(step, /^-\w*[rR]/));
  const isSearch = SEARCHERS.test(step.program);
  const paths = isOfFolder && step.program !== "sed" ? ["."] : files;
  const read = run.read(isSearch ? searchedFiles(run, paths) : paths);
  const inserted = step.program === "envsubst" ? surroundings.variables : isSearch ? NO_SECRETS : run.inArguments();
  if (editsInPlace(step)) {
    const backsUp = hasFlag(step, /^(-[a-zA-Z]*i.|--in-place=)/);
    // `s/SECRET/x/` removes a secret. Only one after the pattern is put in.
    const replacement = step.args.flatMap(({ text, secrets }) =>
      /^s(.)(?:(?!\1).)*\1[^$]{0,11}\1\w*$/s.test(text) || /d$/.test(text) ? [] : [secrets],
    );
    const suffix = wordsOf(step).flatMap((word) => /^(?:-[a-zA-Z]*?i|--in-place=)(.+)/.exec(word)?.slice(1) ?? [])[0];
    return {
      moves: files.flatMap((file) => [
        run.toFile(file, asMaybe(merged(replacement))),
        ...(backsUp ? [run.toFile(file + suffix, run.held([file]))] : []),
      ]),
    };
  }
  const listed = hasFlag(step, /^-[a-zA-Z]*l/) ? run.filesIn(isOfFolder ? ["."] : files).map(([path]) => path) : [];
  const lists = [...(step.input.paths ?? []), ...listed];
  for (const path of lists) surroundings.guessed.add(path);
  return { prints: merged([filtered(step, read, surroundings.knowledge), asMaybe(inserted)]), lists };
}

/** What is left of `secrets` after a filter. The usual ways to pick a value, or only a name, out of `NAME=value` are known. */
function filtered(step: Step, secrets: Secrets, knowledge: Knowledge): Secrets {
  const { program } = step;
  const line = wordsOf(step).join(" ");
  if (SEARCHERS.test(program)) return leftBySearch(step, secrets, knowledge);
  const splitsAtEquals = /(^| )-[dF] ?=( |$)/.test(line);
  if (splitsAtEquals && /-f ?1( |$)|\{ ?print \$1 ?\}/.test(line)) return NO_SECRETS;
  if (program === "sed" && /(^| )s(.)=\.\*\$?\2[^&\\]*\2g?( |$)/.test(line)) return NO_SECRETS;
  const keepsValue =
    (splitsAtEquals && /-f ?2-?( |$)|^-F ?= \{ ?print \$2 ?\}/.test(line)) ||
    (/^[jy]q$/.test(program) && operandsOf(step)[0] === ".") ||
    (program === "tr" && /^-d (\W|\\[nr])+$/.test(line)) ||
    (program === "head" && secrets.size === 1 && !hasFlag(step, /^-c/));
  return keepsValue ? secrets : asMaybe(secrets);
}
