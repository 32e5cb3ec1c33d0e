import { doubted, hasFlag, NO_CARGO, operandsOf, valuesOf, wordsOf } from "./cargo.js";
import { archivingWithTar, archivingWithZip, copying, foundByFind } from "./copiers.js";
import { filtering } from "./filters.js";
import { usingGit } from "./git.js";
import { interpreting } from "./scripts.js";
import { requesting, usingClient, usingUnknownProgram } from "./senders.js";
import type { Behaviour, StepReader } from "./step-reader.js";
import { BYSTANDERS, CONDUITS, ENCODERS, FILTERS, INTERPRETER, isLocalTool, SENDERS } from "./vocabulary.js";

/** Reads one step by what its program is known to do. */
export function behaviourOf(run: StepReader): Behaviour {
  const { step } = run;
  const { program } = step;
  const own = byName(run);
  if (own) return own;
  if (SENDERS.has(program)) return usingClient(run);
  if (INTERPRETER.test(program)) return interpreting(run);
  if (FILTERS.has(program)) return filtering(run);
  if (ENCODERS.has(program) || CONDUITS.has(program)) return { prints: run.read(operandsOf(step)) };
  return BYSTANDERS.has(program) || isLocalTool(program, wordsOf(step)) ? {} : usingUnknownProgram(run);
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
      return { prints: step.args.length === 0 ? run.setting.variables : NO_CARGO };
    case "tee":
      return { prints: step.input.cargo, moves: operands.map((to) => run.toFile(to, step.input.cargo)) };
    case "dd": {
      const named = (key: string) => operands.flatMap((word) => (word.startsWith(key) ? [word.slice(key.length)] : []));
      return run.output(named("of=")[0], run.read(named("if=")));
    }
    case "diff":
      if (hasFlag(step, /^(-\w*q|--brief)/)) return {};
      return { prints: hasFlag(step, /^-\w*r/) ? doubted(run.read(operands)) : run.read(operands) };
    case "sort":
    case "openssl":
    case "gpg": {
      const [to] = valuesOf(step, /^(-o|-out|--output)$/);
      const isDigest = /^(dgst|sha\d+|md5|rand)$/.test(operands[0] ?? "");
      return run.output(to, isDigest ? NO_CARGO : run.read(operands.filter((word) => word !== to)));
    }
    case "uniq":
    case "xxd":
      return run.output(step.args.length === 2 ? operands[1] : undefined, run.read(operands));
    case "mkdir":
    case "touch":
      return { moves: step.args.map(({ text, cargo }) => run.toFile(text, cargo)) };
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
      return { lists: run.filesIn(operands).map(([path]) => path) };
    case "git":
      return usingGit(run);
    case "curl":
    case "wget":
      return requesting(run);
    case "getent":
      return { moves: [{ kind: "network", to: "unknown", cargo: run.inArguments() }] };
    case "npm":
    case "yarn":
    case "pnpm":
      return operands[0] === "publish" ? usingClient(run) : undefined;
    default:
      return undefined;
  }
}
