import { archivingWithTar, archivingWithZip, copying, foundByFind } from "./copiers.js";
import { filtering } from "./filters.js";
import { usingGit } from "./git.js";
import { interpreting } from "./scripts.js";
import { asMaybe, NO_SECRETS } from "./secrets.js";
import { requesting, usingClient, usingUnknownProgram } from "./senders.js";
import { hasFlag, operandsOf, valuesOf, wordsOf } from "./step.js";
import type { Behaviour, StepReader } from "./step-reader.js";
import { ENCODERS, FILTERS, INTERPRETER, isLocalTool, NON_READERS, PASS_THROUGHS, SENDERS } from "./vocabulary.js";

/** Reads one step by what its program is known to do. */
export function behaviourOf(run: StepReader): Behaviour {
  const { step } = run;
  const { program } = step;
  const own = byName(run);
  if (own) return own;
  if (SENDERS.has(program)) return usingClient(run);
  if (INTERPRETER.test(program)) return interpreting(run);
  if (FILTERS.has(program)) return filtering(run);
  if (ENCODERS.has(program) || PASS_THROUGHS.has(program)) return { prints: run.read(operandsOf(step)) };
  return NON_READERS.has(program) || isLocalTool(program, wordsOf(step)) ? {} : usingUnknownProgram(run);
}

function byName(run: StepReader): Behaviour | undefined {
  const { step } = run;
  const operands = operandsOf(step);
  switch (step.program) {
    case "echo":
    case "printf":
      return { prints: run.inArguments(), lists: run.filesNamed(operands) };
    case "env":
    case "set":
    case "printenv":
      return { prints: step.args.length === 0 ? run.surroundings.variables : NO_SECRETS };
    case "tee":
      return { prints: step.input.secrets, moves: operands.map((to) => run.toFile(to, step.input.secrets)) };
    case "dd": {
      const named = (key: string) => operands.flatMap((word) => (word.startsWith(key) ? [word.slice(key.length)] : []));
      return run.output(named("of=")[0], run.read(named("if=")));
    }
    case "diff":
      if (hasFlag(step, /^(-\w*q|--brief)/)) return {};
      return { prints: hasFlag(step, /^-\w*r/) ? asMaybe(run.read(operands)) : run.read(operands) };
    case "sort":
    case "openssl":
    case "gpg": {
      const [to] = valuesOf(step, /^(-o|-out|--output)$/);
      const isDigest = /^(dgst|sha\d+|md5|rand)$/.test(operands[0] ?? "");
      return run.output(to, isDigest ? NO_SECRETS : run.read(operands.filter((word) => word !== to)));
    }
    case "uniq":
    case "xxd":
      return run.output(step.args.length === 2 ? operands[1] : undefined, run.read(operands));
    case "mkdir":
    case "touch":
      return { moves: step.args.map(({ text, secrets }) => run.toFile(text, secrets)) };
    case "cp":
    case "mv":
    case "install":
    case "rsync":
      return copying(run);
    case "tar":
      return archivingWithTar(run);
    case "zip":
      return archivingWithZip(run);
    case "find":
      return { lists: foundByFind(run) };
    case "ls":
      if (operands.length > 0) return { lists: run.filesIn(operands).map(([path]) => path) };
      // Globs stand for the names, so that no folder is read unless they are used.
      return {
        lists: ["*", ...(hasFlag(step, /^-\w*[aA]|^--(almost-)?all/) ? [".*"] : [])].map((glob) => run.resolve(glob)),
      };
    case "git":
      return usingGit(run);
    case "curl":
    case "wget":
      return requesting(run);
    case "getent":
      return { moves: [{ kind: "network", to: "unknown", secrets: run.inArguments() }] };
    case "npm":
    case "yarn":
    case "pnpm":
      return operands[0] === "publish" ? usingClient(run) : undefined;
    default:
      return undefined;
  }
}
