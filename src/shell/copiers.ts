import { posix } from "node:path";
import { matchesPlainGlob } from "../core/glob.js";
import { hostOf, REMOTE } from "../core/uploads.js";
import { asMaybe } from "./secrets.js";
import { hasFlag, operandsOf, valuesOf, wordsOf } from "./step.js";
import type { Behaviour, StepReader } from "./step-reader.js";

export function copying(run: StepReader): Behaviour {
  const { step } = run;
  if (step.program === "rsync" && hasFlag(step, /^(-[a-zA-Z]*n|--dry-run|--list-only)/)) return {};
  if (hasFlag(step, /^(--attributes-only|--symbolic-link)$/)) return {};
  const values = valuesOf(step, /^(--(ex|in)clude|--filter|-e|-m|-t|--target-directory)$/);
  const paths = operandsOf(step).filter((word) => !values.includes(word));
  const [folder] = step.program === "rsync" ? [] : valuesOf(step, /^(-t|--target-directory)$/);
  const to = folder ?? paths.pop() ?? ".";
  const takesFolders = step.program === "mv" || hasFlag(step, /^(-[a-zA-Z]*[arR]|--(archive|recursive))/);
  const secrets = takesFolders ? run.selected(paths) : run.read(paths);
  if (step.program !== "rsync" || !REMOTE.test(to)) return { moves: [run.toFile(to, secrets)] };
  return { moves: [{ kind: "network", to: hostOf({ client: "rsync", args: [to], folder: step.folder }), secrets }] };
}

export function archivingWithTar(run: StepReader): Behaviour {
  const { step } = run;
  const words = wordsOf(step).map((word, index) => (index === 0 && !word.startsWith("-") ? `-${word}` : word));
  const has = (flag: RegExp) => words.some((word) => flag.test(word));
  const [from = "."] = valuesOf(step, /^(-C|--directory)$/);
  const archive =
    words.find((_word, index) => /^-[a-zA-Z]*f[a-zA-Z]*$/.test(words[index - 1] ?? "")) ??
    valuesOf(step, /^--file$/)[0];
  if (has(/^(-[a-zA-Z]*x|--extract)/)) return { moves: [run.toFile(from, asMaybe(run.read([archive ?? ""])))] };
  if (!has(/^(-[a-zA-Z]*[cru]|--(create|append))/)) return {};
  const isValue = (index: number) => /^(-C|--exclude|--directory)$/.test(words[index - 1] ?? "");
  const members = words.filter((word, index) => !word.startsWith("-") && word !== archive && !isValue(index));
  const paths = [...members.map((member) => posix.resolve(run.resolve(from), member)), ...(step.input.paths ?? [])];
  return run.output(archive, run.selected(paths));
}

export function archivingWithZip(run: StepReader): Behaviour {
  const words = wordsOf(run.step);
  const cut = words.includes("-x") ? words.indexOf("-x") : words.length;
  const values = valuesOf(run.step, /^(-P|--password)$/);
  const [archive = "-", ...members] = words.slice(0, cut).filter((word) => !/^-./.test(word) && !values.includes(word));
  const excludes = words.slice(cut).map((pattern) => pattern.replace(/^\*\//, ""));
  const paths = [...members, ...(run.step.input.paths ?? [])];
  const secrets = hasFlag(run.step, /^-[a-zA-Z]*r/) ? run.selected(paths, excludes) : run.read(paths);
  return run.output(
    archive.replace(/(?<=^|\/)[^./-][^./]*$/, "$&.zip"),
    hasFlag(run.step, /^-i$/) ? asMaybe(secrets) : secrets,
  );
}

/** Only `-name` tests are evaluated. With any other test, such as `-mtime`, the files are marked as guessed. */
export function foundByFind(run: StepReader): string[] {
  const all = wordsOf(run.step);
  const action = all.findIndex((word) => /^-(exec|ok)/.test(word));
  const words = action < 0 ? all : all.slice(0, action);
  const firstTest = words.findIndex((word) => /^[-!(]/.test(word));
  const roots = firstTest < 0 ? words : words.slice(0, firstTest);
  const names = words.flatMap((word, index) =>
    /^-i?name$/.test(word) ? [{ glob: words[index + 1] || "*", isNot: /^(!|-not)$/.test(words[index - 1] ?? "") }] : [],
  );
  const passes = (path: string) => {
    const results = names.map(({ glob, isNot }) => matchesPlainGlob(glob, posix.basename(path)) !== isNot);
    return words.includes("-prune") || (words.includes("-o") ? results.includes(true) : !results.includes(false));
  };
  const found = run
    .filesIn(roots.length > 0 ? roots : ["."])
    .map(([path]) => path)
    .filter(passes);
  const isPlain = words.every((word) => !word.startsWith("-") || /^-(i?name|type|not|o|print0?)$/.test(word));
  if (!isPlain || words.includes("d")) for (const path of found) run.surroundings.guessed.add(path);
  return found;
}
