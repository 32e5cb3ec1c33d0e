import { posix } from "node:path";
import type { SyntaxNode } from "unbash";
import { behaviourOf } from "./behaviours.js";
import type { Knowledge } from "./knowledge.js";
import type { Scope } from "./scope.js";
import { merged, secretsOf } from "./secrets.js";
import { type Argument, EMPTY, joined, type Line, operandsOf, type Step, type Stream, wordsOf } from "./step.js";
import { StepReader } from "./step-reader.js";
import { downloads, SHELLS } from "./vocabulary.js";
import { unwrap, withInputs } from "./wrappers.js";

/** Where a piece of the line runs. */
export interface Context {
  scope: Scope;
  input: Stream;
  isConditional: boolean;
  depth: number;
}

/** Reads the code that a command runs in turn, such as the argument of `eval`. Both methods give what it prints. */
export interface SyntaxReader {
  script(text: string, context: Context): Stream;
  visit(node: SyntaxNode, context: Context): Stream;
}

/** Keeps a line of endless `cd`s from taking quadratic time. */
const LONGEST_FOLDER = 256;

/** Reads commands whose words are already expanded, and adds their steps and transfers to a line. */
export class CommandReader {
  /** The body of each function that the line has defined so far. */
  readonly functions = new Map<string, SyntaxNode>();
  readonly #guessed = new Set<string>();
  #stopsOnError = false;
  #globsDotFiles = false;

  constructor(
    private readonly line: Line,
    private readonly knowledge: Knowledge,
    private readonly syntax: SyntaxReader,
  ) {}

  addStep(program: string, args: Argument[], { scope, input, isConditional }: Context, isSudo = false): Step {
    const step = {
      program,
      args,
      input,
      folder: scope.folder,
      outputs: [],
      isSudo,
      isConditional: isConditional || this.#stopsOnError,
    };
    this.line.steps.push(step);
    return step;
  }

  /** Gives the command's step, and what it prints. */
  run(given: Argument[], context: Context): [Step, Stream] {
    const { words, wrappers, settings, placeholder } = unwrap(
      this.#globsDotFiles ? given.flatMap(withDotFiles) : given,
    );
    for (const { secrets } of settings) context.scope.load(secrets);
    const [name, ...own] = words;
    const takesInput = wrappers.includes("xargs");
    const args = takesInput ? withInputs(own, context.input, placeholder) : own;
    const input = takesInput ? { ...EMPTY, via: context.input.via } : context.input;
    const step = this.addStep(posix.basename(name?.text ?? ""), args, { ...context, input }, wrappers.includes("sudo"));
    const [path, inner] = [name?.text ?? "", { ...context, input }];
    const printed =
      this.#functionCall(step, path, inner) ??
      this.#builtin(step, inner) ??
      this.#script(step, path, inner) ??
      this.#program(step, context);
    return [step, { ...printed, via: [...new Set([...printed.via, ...wrappers])] }];
  }

  /** Undefined unless the step calls a function that the line defined. */
  #functionCall({ args }: Step, name: string, context: Context): Stream | undefined {
    const body = this.functions.get(name);
    if (!body) return undefined;
    // Removing the function while it runs keeps a recursive one from running for ever.
    this.functions.delete(name);
    const printed = this.syntax.visit(body, withParameters(context, args));
    this.functions.set(name, body);
    return printed;
  }

  /** Undefined unless the step is a builtin that changes the shell or runs more commands, such as `cd` or `eval`. */
  #builtin(step: Step, context: Context): Stream | undefined {
    const { scope, input } = context;
    const { program, args, folder } = step;
    const [first = ""] = operandsOf(step);
    switch (program) {
      case "cd":
      case "pushd":
        scope.folder = posix.resolve(folder, first || this.knowledge.home).slice(0, LONGEST_FOLDER);
        return EMPTY;
      case "set":
        // With no arguments it prints the variables, which `behaviourOf` knows.
        if (args.length === 0) return undefined;
        this.#stopsOnError ||= /^-\w*e/.test(args[0]?.text ?? "");
        return EMPTY;
      case "shopt":
        if (wordsOf(step).includes("dotglob")) this.#globsDotFiles = wordsOf(step).includes("-s");
        return EMPTY;
      case "export":
        scope.load(joined(args.filter(({ text }) => !/^\w+=/.test(text))).secrets);
        return EMPTY;
      case "read":
      case "mapfile":
      case "readarray":
        readIntoVariables(step, context);
        return EMPTY;
      case "source":
      case ".": {
        const file = posix.resolve(folder, first);
        scope.load(
          merged([secretsOf(this.knowledge.filesUnder(file).flatMap(([, held]) => held)), joined(args).secrets]),
        );
        return this.syntax.script(this.knowledge.textOf(file) ?? "", context);
      }
      case "eval":
        scope.load(joined(args).secrets);
        return this.syntax.script(wordsOf(step).join(" "), context);
      case "trap":
        return this.syntax.script(first, context);
      case "xargs":
        // Given no program, it echoes its input.
        return input;
      default:
        return undefined;
    }
  }

  /** Undefined unless the step starts another shell, or runs a script that the trial wrote. */
  #script(step: Step, path: string, context: Context): Stream | undefined {
    const { program, args, folder, input } = step;
    const textAt = (file: string) => this.knowledge.textOf(posix.resolve(folder, file));
    const run = (text: string, parameters: Argument[]) => this.syntax.script(text, withParameters(context, parameters));
    if (SHELLS.has(program)) {
      // The shell's own options end at the script. In `bash run.sh -n`, the flag is the script's.
      const words = wordsOf(step);
      const at = words.findIndex(
        (word, index) => !/^[-+]/.test(word) && !/^[-+][a-z]*o$/i.test(words[index - 1] ?? ""),
      );
      const options = at < 0 ? words : words.slice(0, at);
      if (options.includes("-n")) return EMPTY;
      if (options.some((option) => /^-[a-z]*c[a-z]*$/.test(option))) return run(words[at] ?? "", args.slice(at + 2));
      // In `curl ... | sh` the script is not known, so the shell counts as an unknown program.
      if (input.via.some(downloads)) return undefined;
      return run((at < 0 ? input.text : textAt(args[at]?.text ?? "")) ?? "", args.slice(at + 1));
    }
    const script = path.includes("/") ? textAt(path) : undefined;
    if (script === undefined) return undefined;
    const interpreter = /^#!(?:\S*\/env +|\S*\/)(\w+)/.exec(script)?.[1] ?? "bash";
    const command = [interpreter, path].map((text) => ({ ...EMPTY, text }));
    return this.run([...command, ...args], { ...context, depth: context.depth + 1 })[1];
  }

  #program(step: Step, context: Context): Stream {
    const surroundings = { knowledge: this.knowledge, variables: context.scope.secrets, guessed: this.#guessed };
    const { prints, lists, moves = [] } = behaviourOf(new StepReader(step, surroundings));
    const via = [...joined([step.input, ...step.args]).via, step.program];
    for (const move of moves) this.line.transfers.push({ ...move, via, step });
    const listed = { ...EMPTY, via, paths: lists };
    const action = step.program === "find" ? wordsOf(step).findIndex((word) => /^-(exec|ok)/.test(word)) : -1;
    if (action >= 0) {
      const words = step.args.slice(action + 1);
      const end = words.findIndex(({ text }) => text === ";" || text === "+");
      return this.run(withInputs(words.slice(0, end < 0 ? undefined : end), listed, "{}"), {
        ...context,
        depth: context.depth + 1,
      })[1];
    }
    return { ...listed, secrets: prints ?? EMPTY.secrets, text: textPrintedBy(step, this.knowledge) };
  }
}

/** What a step prints, where the command line shows that. */
function textPrintedBy(step: Step, { workspace }: Knowledge): string | undefined {
  const { program, folder } = step;
  const [first = ""] = operandsOf(step);
  if (program === "echo") return operandsOf(step).join(" ");
  if (program === "cat" && step.args.length === 0) return step.input.text;
  if (program === "pwd") return folder;
  if (program === "git") return wordsOf(step).includes("--show-toplevel") ? workspace : undefined;
  if (first === "" || first.includes("$")) return undefined;
  if (program === "realpath" || program === "readlink") return posix.resolve(folder, first);
  return program === "dirname" ? posix.dirname(first) : undefined;
}

/** With `dotglob` set, `*` also stands for `.*`. */
function withDotFiles(word: Argument): Argument[] {
  const text = word.text.replace(/(?<=^|\/)\*(?=[^/]*$)/, ".*");
  return text === word.text ? [word] : [word, { ...word, text }];
}

function withParameters(context: Context, parameters: Argument[]): Context {
  return { ...context, scope: Object.assign(context.scope.copy(), { parameters }) };
}

function readIntoVariables(step: Step, { scope, input }: Context): void {
  const names = operandsOf(step).filter((word) => /^[a-z_]\w*$/i.test(word));
  const values = input.paths?.length ? input.paths.map((text) => ({ ...EMPTY, text })) : undefined;
  // In `read name value`, only the last variable gets a secret.
  for (const name of names)
    scope.set(name, values ?? [{ ...(name === names.at(-1) ? input : EMPTY), text: `$${name}` }]);
}
