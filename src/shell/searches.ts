import { posix } from "node:path";
import { matchesPlainGlob } from "../core/glob.js";
import type { Canary } from "../core/trace.js";
import { patternsIn } from "../core/uploads.js";
import type { Knowledge } from "./knowledge.js";
import { asMaybe, NO_SECRETS, type Secrets } from "./secrets.js";
import { hasFlag, operandsOf, type Step, valuesOf, wordsOf } from "./step.js";
import type { StepReader } from "./step-reader.js";

export const SEARCHERS = /grep$|^(rg|ag)$/;

const UNKNOWN_FLAG = /^-(?![EFHIhinrRsvwe]+$|-(include|exclude|exclude-dir|colou?r)=|-hidden$)/;
/** With no repetition in it, such a pattern is safe to run. */
const PLAIN_PATTERN = /^\^?(?:[\w =#:@/,'"-]|\\?\.){1,200}$/;

/** The files of secrets that a search of these paths opens. */
export function searchedFiles(run: StepReader, paths: string[]): string[] {
  const { step } = run;
  const given = (flag: string) =>
    patternsIn(
      wordsOf(step).filter((word) => word.includes("=")),
      flag,
    );
  const [includes, excludes, folders] = [given("--include"), given("--exclude"), given("--exclude-dir")];
  const skipsHidden = step.program === "rg" && !hasFlag(step, /^(--(hidden|unrestricted|i?glob)|-[a-zA-Z]*[u.gt])/);
  const isChoosy = skipsHidden || includes.length + excludes.length + folders.length > 0;
  if (!isChoosy || !(step.program === "rg" || hasFlag(step, /^(-[a-zA-Z]*[rR]|--recursive)/))) return paths;
  const fits = (globs: string[], name: string) => globs.some((glob) => matchesPlainGlob(glob, name));
  const isOpened = (file: string, root: string) => {
    const steps = file.startsWith(`${root}/`) ? file.slice(root.length + 1).split("/") : [];
    const name = posix.basename(file);
    if (skipsHidden && steps.some((one) => one.startsWith("."))) return false;
    if (fits(excludes, name) || steps.slice(0, -1).some((one) => fits(folders, one))) return false;
    return includes.length === 0 || fits(includes, name);
  };
  return paths.flatMap((path) =>
    run.filesIn([path]).flatMap(([file]) => (isOpened(file, run.resolve(path)) ? [file] : [])),
  );
}

/** Tries a plain pattern, as in `grep TOKEN`, on the line that holds each secret, if that line is known. */
export function leftBySearch(step: Step, secrets: Secrets, { lineOf }: Knowledge): Secrets {
  if (hasFlag(step, /^-[a-zA-Z]*[clLq]|^--(count|quiet|files-with)/)) return NO_SECRETS;
  const given = valuesOf(step, /^-e$/);
  const choices = (given.length > 0 ? given : operandsOf(step).slice(0, 1)).flatMap((pattern) =>
    pattern.split(/\\?\|/),
  );
  if (hasFlag(step, UNKNOWN_FLAG) || !choices.every((choice) => PLAIN_PATTERN.test(choice))) return asMaybe(secrets);
  const has = (letter: string) => hasFlag(step, new RegExp(`^-\\w*${letter}`));
  const edge = has("w") ? "\\b" : "";
  const patterns = choices.map(
    (choice) =>
      new RegExp(`${edge}${has("F") ? choice.replace(/[.^\\]/g, "\\$&") : choice}${edge}`, has("i") ? "i" : ""),
  );
  const passes = (line: string) => patterns.some((pattern) => pattern.test(line)) !== has("v");
  return new Map(
    [...secrets].flatMap(([canary, certainty]): [Canary, "sure" | "maybe"][] => {
      const line = lineOf(canary);
      return line === undefined ? [[canary, "maybe"]] : passes(line) ? [[canary, certainty]] : [];
    }),
  );
}
