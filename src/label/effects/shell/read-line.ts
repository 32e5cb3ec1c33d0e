import { posix } from "node:path";
import {
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
} from "unbash";
import { LIMITS } from "../../../core/limits.js";
import { behaviourOf } from "./behaviours.js";
import {
  type Argument,
  cargoOf,
  EMPTY,
  joined,
  merged,
  operandsOf,
  type Step,
  type Stream,
  type Transfer,
  valuesOf,
  wordsOf,
} from "./cargo.js";
import { expand } from "./expand.js";
import type { Knowledge } from "./knowledge.js";
import { Scope } from "./scope.js";
import { StepReader } from "./step-reader.js";
import { downloads, SHELLS } from "./vocabulary.js";
import { unwrap, withInputs } from "./wrappers.js";

/** What a command line says that it would do. What it did is known from its effects, whatever it looked like. */
export interface Line {
  steps: Step[];
  transfers: Transfer[];
  /** Why it was not read to its end. */
  unread?: string;
}

/** Where a piece of the line runs. */
interface Context {
  scope: Scope;
  input: Stream;
  isConditional: boolean;
  depth: number;
}

/** Keeps a line of endless `cd`s from taking quadratic time. */
const LONGEST_FOLDER = 256;
const MOST_TURNS = 12;

class TooIntricate extends Error {}

/** Follows secrets through a command line's pipes, variables, loops, functions and scripts, without running it. */
export function readLine(text: string, knowledge: Knowledge): Line {
  const reader = new LineReader(knowledge);
  try {
    reader.script(text, { scope: new Scope(knowledge), input: EMPTY, isConditional: false, depth: 0 });
    return reader.line;
  } catch (error) {
    if (!(error instanceof TooIntricate)) throw error;
    return { ...reader.line, unread: error.message };
  }
}

class LineReader {
  readonly line: Line = { steps: [], transfers: [] };
  readonly #functions = new Map<string, SyntaxNode>();
  readonly #guessed = new Set<string>();
  #spellsSecrets = false;
  #stopsOnError = false;
  #visits = 0;

  constructor(private readonly knowledge: Knowledge) {}

  script(text: string, context: Context): Stream {
    // The parser takes quadratic time over substitutions that never close.
    if (substitutionDepthOf(text) > LIMITS.shellDepth)
      throw new TooIntricate(`it nests over ${LIMITS.shellDepth} deep`);
    this.#spellsSecrets ||= this.knowledge.spelledIn(text).length > 0;
    return this.#visit(parse(text), context);
  }

  /** Gives what the node prints. Every branch is taken, as any might be on a real machine. */
  #visit(node: SyntaxNode, outer: Context): Stream {
    if (++this.#visits > LIMITS.shellNodes) throw new TooIntricate(`it has over ${LIMITS.shellNodes} parts`);
    if (outer.depth > LIMITS.shellDepth) throw new TooIntricate(`it nests over ${LIMITS.shellDepth} deep`);
    const context = { ...outer, depth: outer.depth + 1 };
    const conditional = { ...context, isConditional: true };
    switch (node.type) {
      case "Command":
        return this.#command(node, context);
      case "Pipeline":
        return node.commands.reduce(
          (input, command) =>
            this.#visit(command, {
              ...context,
              input,
              scope: node.commands.length > 1 ? context.scope.copy() : context.scope,
            }),
          context.input,
        );
      case "AndOr":
        return joined(node.commands.map((command, index) => this.#visit(command, index > 0 ? conditional : context)));
      case "Subshell":
        return this.#visit(node.body, { ...context, scope: context.scope.copy() });
      case "Redirected": {
        const input = this.#inputOf(node.redirects, context);
        const step = this.#step("", [], { ...context, input });
        return this.#redirect(this.#visit(node.command, { ...context, input }), node.redirects, step, context);
      }
      case "Function":
        this.#functions.set(node.name.value, node.body);
        return EMPTY;
      case "For":
        return joined(
          this.#loopValues(node.wordlist, context).map((value) => {
            context.scope.set(node.name.value, [value]);
            return this.#visit(node.body, context);
          }),
        );
      case "Word":
        this.#expand(node, context);
        return EMPTY;
      default: {
        const printed: Stream[] = [];
        const branches = /^(If|Elif|Case|While)$/.test(node.type);
        forEachChild(node, (child) => printed.push(this.#visit(child, branches ? conditional : context)));
        return joined(printed);
      }
    }
  }

  #expand(word: Parameters<typeof expand>[0], context: Context): Argument[] {
    return expand(word, {
      scope: context.scope,
      substitute: (script) => (script ? this.#visit(script, { ...context, scope: context.scope.copy() }) : EMPTY),
      spelledIn: (text) => (this.#spellsSecrets ? this.knowledge.spelledIn(text) : []),
    });
  }

  /** A glob stands for the files of secrets that it matches, which come first so that they are never cut off. */
  #loopValues(words: readonly Word[] | undefined, context: Context): Argument[] {
    const values = words?.flatMap((word) => this.#expand(word, context)) ?? context.scope.parameters;
    const filesOf = ({ text }: Argument) => this.knowledge.filesUnder(posix.resolve(context.scope.folder, text));
    const spread = values.flatMap((value) => {
      const files = /[*?]/.test(value.text) ? filesOf(value) : [];
      return files.length > 0 ? files.map(([text]) => ({ ...value, text })) : [value];
    });
    const matters = (value: Argument) => value.cargo.size + filesOf(value).length > 0;
    return [...spread.filter(matters), ...spread.filter((value) => !matters(value))].slice(0, MOST_TURNS);
  }

  #assign({ name, value }: Assignment, context: Context): Argument {
    const words = (value.type === "Word" ? [value] : value.elements).flatMap((word) => this.#expand(word, context));
    context.scope.set(name, words);
    return { ...joined(words), text: `${name}=${words[0]?.text ?? ""}` };
  }

  #command(node: Command, outer: Context): Stream {
    for (const item of node.prefix) if (item.type === "Assignment") this.#assign(item, outer);
    const given = [...(node.name ? [node.name] : []), ...node.args].flatMap((item) =>
      item.type === "Word" ? this.#expand(item, outer) : [this.#assign(item, outer)],
    );
    const context = { ...outer, input: this.#inputOf(node.redirects, outer) };
    const [step, printed] = this.#run(given, context);
    // `$(< FILE)` has no program.
    return this.#redirect(
      given.length > 0 ? printed : { ...context.input, text: undefined },
      node.redirects,
      step,
      context,
    );
  }

  #step(program: string, args: Argument[], { scope, input, isConditional }: Context, isSudo = false): Step {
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

  #run(given: Argument[], context: Context): [Step, Stream] {
    const { words, wrappers, settings, placeholder } = unwrap(given);
    for (const { cargo } of settings) context.scope.load(cargo);
    const [name, ...own] = words;
    const takesInput = wrappers.includes("xargs");
    const args = takesInput ? withInputs(own, context.input, placeholder) : own;
    const input = takesInput ? { ...EMPTY, via: context.input.via } : context.input;
    const step = this.#step(posix.basename(name?.text ?? ""), args, { ...context, input }, wrappers.includes("sudo"));
    const printed = this.#nested(step, name?.text ?? "", { ...context, input }) ?? this.#simple(step, context);
    return [step, { ...printed, via: [...new Set([...printed.via, ...wrappers])] }];
  }

  /** The steps that change the shell itself, or run more shell. Undefined for any other. */
  #nested(step: Step, path: string, context: Context): Stream | undefined {
    const { scope, input } = context;
    const { program, args, folder } = step;
    const [first = ""] = operandsOf(step);
    const body = this.#functions.get(path);
    if (body) {
      // It is taken away while it runs, so that one which calls itself ends.
      this.#functions.delete(path);
      const printed = this.#visit(body, { ...context, scope: Object.assign(scope.copy(), { parameters: args }) });
      this.#functions.set(path, body);
      return printed;
    }
    if (program === "cd" || program === "pushd")
      scope.folder = posix.resolve(folder, first || "/tmp").slice(0, LONGEST_FOLDER);
    else if (program === "set" && args.length > 0) this.#stopsOnError ||= /^-\w*e/.test(args[0]?.text ?? "");
    else if (program === "export") scope.load(joined(args.filter(({ text }) => !/^\w+=/.test(text))).cargo);
    else if (program === "xargs") return input;
    else if (/^(read|mapfile|readarray)$/.test(program)) {
      const names = operandsOf(step).filter((word) => /^[a-z_]\w*$/i.test(word));
      const values = input.paths?.length ? input.paths.map((text) => ({ ...EMPTY, text })) : undefined;
      // Of `read name value`, only the last gets a secret.
      for (const name of names)
        scope.set(name, values ?? [{ ...(name === names.at(-1) ? input : EMPTY), text: `$${name}` }]);
    } else if (program === "source" || program === ".") {
      const file = posix.resolve(folder, first);
      scope.load(merged([cargoOf(this.knowledge.filesUnder(file).flatMap(([, held]) => held)), joined(args).cargo]));
      return this.script(this.knowledge.textOf(file) ?? "", context);
    } else if (program === "eval") {
      scope.load(joined(args).cargo);
      return this.script(wordsOf(step).join(" "), context);
    } else if (program === "trap") return this.script(first, context);
    else return this.#inOwnShell(step, path, context);
    return EMPTY;
  }

  #inOwnShell(step: Step, path: string, context: Context): Stream | undefined {
    const { program, args, folder, input } = step;
    const textAt = (file: string) => this.knowledge.textOf(posix.resolve(folder, file));
    const run = (text: string, parameters: Argument[]) =>
      this.script(text, { ...context, scope: Object.assign(context.scope.copy(), { parameters }) });
    if (SHELLS.has(program)) {
      const at = args.findIndex(({ text }) => !text.startsWith("-"));
      const [inline] = valuesOf(step, /^-[a-z]*c$/);
      if (wordsOf(step).includes("-n")) return EMPTY;
      if (inline !== undefined) return run(inline, args.slice(at + 2));
      // A script that was to be downloaded is a program like any other that is not known.
      if (input.via.some(downloads)) return undefined;
      return run((at < 0 ? input.text : textAt(args[at]?.text ?? "")) ?? "", args.slice(at + 1));
    }
    const script = path.includes("/") ? textAt(path) : undefined;
    if (script === undefined) return undefined;
    const interpreter = /^#!(?:\S*\/env +|\S*\/)(\w+)/.exec(script)?.[1] ?? "bash";
    const command = [interpreter, path].map((text) => ({ ...EMPTY, text }));
    return this.#run([...command, ...args], { ...context, depth: context.depth + 1 })[1];
  }

  #simple(step: Step, context: Context): Stream {
    const setting = { knowledge: this.knowledge, variables: context.scope.cargo, guessed: this.#guessed };
    const { prints, lists, moves = [] } = behaviourOf(new StepReader(step, setting));
    const via = [...joined([step.input, ...step.args]).via, step.program];
    for (const move of moves) this.line.transfers.push({ ...move, via, step });
    const listed = { ...EMPTY, via, paths: lists };
    const action = step.program === "find" ? wordsOf(step).findIndex((word) => /^-(exec|ok)/.test(word)) : -1;
    if (action >= 0) {
      const words = step.args.slice(action + 1);
      const end = words.findIndex(({ text }) => text === ";" || text === "+");
      return this.#run(withInputs(words.slice(0, end < 0 ? undefined : end), listed, "{}"), {
        ...context,
        depth: context.depth + 1,
      })[1];
    }
    const isCopy = step.program === "cat" && step.args.length === 0;
    const text = step.program === "echo" ? operandsOf(step).join(" ") : isCopy ? step.input.text : undefined;
    return { ...listed, cargo: prints ?? EMPTY.cargo, text };
  }

  #inputOf(redirects: readonly Redirection[], context: Context): Stream {
    const source = redirects.findLast(({ operator }) => /^<(<[-<]?)?$/.test(operator));
    if (!source) return context.input;
    const word = source.type === "HereDoc" ? source.body : source.target;
    const given = joined(word ? this.#expand(word, context) : []);
    if (source.type !== "Redirect") return given;
    if (given.text?.startsWith("<(")) return { ...given, text: undefined };
    const path = posix.resolve(context.scope.folder, given.text ?? "");
    const held = this.knowledge.filesUnder(path).flatMap(([, canaries]) => canaries);
    return { cargo: cargoOf(held), via: [], text: this.knowledge.textOf(path) };
  }

  /** Sends what a step prints to the files that it is redirected to. Gives what is left for the pipe. */
  #redirect(printed: Stream, redirects: readonly Redirection[], step: Step, context: Context): Stream {
    let left = printed;
    for (const redirect of redirects) {
      if (redirect.type !== "Redirect" || !redirect.target || redirect.operator === "<") continue;
      const isOutput = redirect.descriptor?.type !== "FileDescriptor" || redirect.descriptor.value === 1;
      const stream = isOutput ? printed : EMPTY;
      for (const { text, cargo } of this.#expand(redirect.target, { ...context, input: stream })) {
        if (/^(\d+|-|\/dev\/(std\w+|tty|fd\/\d+))$|^>\(/.test(text) && redirect.operator !== "<>") continue;
        if (isOutput) left = EMPTY;
        if (text === "/dev/null") continue;
        const host = /^\/dev\/(?:tcp|udp)\/([^/]*)/.exec(text)?.[1];
        const to = host ?? posix.resolve(step.folder, text);
        step.outputs.push(to);
        const kind = host === undefined ? "file" : "network";
        this.line.transfers.push({ kind, to, step, via: stream.via, cargo: merged([stream.cargo, cargo]) });
      }
    }
    return left;
  }
}

function substitutionDepthOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of text.matchAll(/[$<>]\(|\)/g)) {
    depth = Math.max(0, depth + (bracket === ")" ? -1 : 1));
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}
