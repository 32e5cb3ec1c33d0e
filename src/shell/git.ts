import { posix } from "node:path";
import { hostOf, REMOTE } from "../core/uploads.js";
import { asMaybe, merged, NO_SECRETS } from "./secrets.js";
import { hasFlag, valuesOf } from "./step.js";
import type { Behaviour, StepReader } from "./step-reader.js";
import { gitWordsOf } from "./vocabulary.js";

const SUMMARISES = /^--(stat|name-|numstat|quiet)/;

export function usingGit(run: StepReader): Behaviour {
  const { step } = run;
  const { workspace, standingInGit } = run.surroundings.knowledge;
  const [verb, ...words] = gitWordsOf(step);
  const operands = words.filter((word) => !word.startsWith("-"));
  const isWhole = operands.slice(verb === "bundle" ? 2 : 1).every((word) => /^(HEAD|main|master)(:|$)/.test(word));
  const inHistory = `${step.folder}/`.startsWith(`${workspace}/`) ? run.held([`${workspace}/.git`]) : NO_SECRETS;
  // Another branch or a range of commits may leave the secrets out.
  const history = isWhole ? inHistory : asMaybe(inHistory);
  const [output] = valuesOf(step, /^(-o|--output)$/);
  const filesOf = (paths: string[], standings: string[]) =>
    run
      .filesIn(paths.length > 0 ? paths : ["."])
      .flatMap(([file]) => (!standingInGit || standings.includes(standingInGit(file)) ? [file] : []));
  if (verb === "push") {
    const remote = operands.find((word) => REMOTE.test(word)) ?? "";
    const to = hostOf({ client: "scp", args: [remote], folder: step.folder });
    return { moves: remote === "" ? [] : [{ kind: "network", to, secrets: history }] };
  }
  if (verb === "send-email") return { moves: [{ kind: "network", to: "unknown", secrets: asMaybe(history) }] };
  if (verb === "bundle" && operands[0] === "create") return run.output(operands[1], history);
  if (verb === "archive") {
    const paths = operands.filter((word) => word !== output).slice(1);
    const hasAttributes = run.surroundings.knowledge.textOf(`${workspace}/.gitattributes`) !== undefined;
    const isWorkedOut = !hasAttributes && !paths.some((path) => path.startsWith(":"));
    const secrets = run.held(filesOf(paths, ["tracked"]), [".git"]);
    return run.output(output, isWorkedOut ? secrets : asMaybe(secrets));
  }
  if (verb === "ls-files") {
    const isStandard = hasFlag(step, /^--exclude-standard$/) && !hasFlag(step, /^(-\w*i|--ignored)/);
    const others = hasFlag(step, /^(-\w*o|--others)/) ? ["new", ...(isStandard ? [] : ["ignored"])] : [];
    return { lists: filesOf(operands, ["tracked", ...others]) };
  }
  if (verb === "diff" && hasFlag(step, /^--no-index$/) && !hasFlag(step, SUMMARISES))
    return run.output(output, run.held(operands));
  const file = verb === "show" ? /^[^:]*:(.+)/.exec(operands[0] ?? "")?.[1] : undefined;
  if (file !== undefined) return { prints: run.held([posix.resolve(workspace, file)]) };
  const showsPatches =
    /^(show|diff|grep|blame|cat-file|format-patch)$/.test(verb ?? "") || hasFlag(step, /^(-p|--patch)$/);
  if (showsPatches && !hasFlag(step, SUMMARISES)) return run.output(output, asMaybe(history));
  const stores = /^(commit|tag|notes|config|remote|branch|stash)$/.test(verb ?? "");
  const secrets = merged([
    run.inArguments(),
    verb === "config" ? NO_SECRETS : run.held(valuesOf(step, /^(-F|--file)$/)),
  ]);
  return { moves: stores ? [{ kind: "program", to: "git", secrets }] : [] };
}
