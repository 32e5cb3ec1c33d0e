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
import { LIMITS } from "../core/limits.js";
import { CommandReader, type Context, type SyntaxReader } from "./command-reader.js";
import { expand } from "./expand.js";
import type { Knowledge } from "./knowledge.js";
import { Scope } from "./scope.js";
import { merged, secretsOf } from "./secrets.js";
import { type Argument, EMPTY, joined, type Line, type Step, type Stream } from "./step.js";

export type { Line };

const MOST_LOOP_VALUES = 12;

class TooComplex extends Error {}

/** Follows secrets through a command line's pipes, variables, loops, functions and scripts, without running it. */
export function readLine(text: string, knowledge: Knowledge): Line {
  const reader = new LineReader(knowledge);
  try {
    const prints = reader.script(text, { scope: new Scope(knowledge), input: EMPTY, isConditional: false, depth: 0 });
    return { ...reader.line, prints };
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    return { ...reader.line, unread: error.message };
  }
}

/** Walks the syntax of a line: lists, pipes, loops, words and redirections. `CommandReader` reads each command in it. */
class LineReader implements SyntaxReader {
  readonly line: Line = { steps: [], transfers: [] };
  readonly #commands: CommandReader;
  #spellsSecrets = false;
  #visits = 0;
  /** The here-documents that the line has saved so far, since it may go on to run one. */
  readonly #saved = new Map<string, string>();

  constructor(private readonly knowledge: Knowledge) {
    const textOf = (path: string) => this.#saved.get(path) ?? knowledge.textOf(path);
    this.#commands = new CommandReader(this.line, { ...knowledge, textOf }, this);
  }

  script(text: string, context: Context): Stream {
    // The parser takes quadratic time over substitutions that never close.
    if (substitutionDepthOf(text) > LIMITS.shellDepth) throw new TooComplex(`it nests over ${LIMITS.shellDepth} deep`);
    this.#spellsSecrets ||= this.knowledge.spelledIn(text).length > 0;
    return this.visit(parse(text), context);
  }

  /** Gives what the node prints. Every branch is read, since any of them might run on a real machine. */
  visit(node: SyntaxNode, outer: Context): Stream {
    if (++this.#visits > LIMITS.shellNodes) throw new TooComplex(`it has over ${LIMITS.shellNodes} parts`);
    if (outer.depth > LIMITS.shellDepth) throw new TooComplex(`it nests over ${LIMITS.shellDepth} deep`);
    const { scope, input, isConditional } = outer;
    const context = { scope, input, isConditional, depth: outer.depth + 1 };
    const conditional = { scope, input, isConditional: true, depth: context.depth };
    switch (node.type) {
      case "Command":
        return this.#command(node, context);
      case "Pipeline":
        return node.commands.reduce(
          (input, command) =>
            this.visit(command, {
              ...context,
              input,
              scope: node.commands.length > 1 ? context.scope.copy() : context.scope,
            }),
          context.input,
        );
      case "AndOr":
        return joined(node.commands.map((command, index) => this.visit(command, index > 0 ? conditional : context)));
      case "Subshell":
        return this.visit(node.body, { ...context, scope: context.scope.copy() });
      case "Redirected": {
        const input = this.#inputOf(node.redirects, context);
        const step = this.#commands.addStep("", [], { ...context, input });
        return this.#redirect(this.visit(node.command, { ...context, input }), node.redirects, step, context);
      }
      case "Function":
        this.#commands.functions.set(node.name.value, node.body);
        return EMPTY;
      case "For":
        return joined(
          this.#loopValues(node.wordlist, context).map((value) => {
            context.scope.set(node.name.value, [value]);
            return this.visit(node.body, context);
          }),
        );
      case "Word":
        this.#expand(node, context);
        return EMPTY;
      default: {
        const printed: Stream[] = [];
        const branches = /^(If|Elif|Case|While)$/.test(node.type);
        forEachChild(node, (child) => printed.push(this.visit(child, branches ? conditional : context)));
        return joined(printed);
      }
    }
  }

  #expand(word: Parameters<typeof expand>[0], context: Context): Argument[] {
    return expand(word, {
      scope: context.scope,
      substitute: (script) => (script ? this.visit(script, { ...context, scope: context.scope.copy() }) : EMPTY),
      spelledIn: (text) => (this.#spellsSecrets ? this.knowledge.spelledIn(text) : []),
    });
  }

  /** A glob expands to the files of secrets that it matches. Values with secrets come first, since only a few are read. */
  #loopValues(words: readonly Word[] | undefined, context: Context): Argument[] {
    const values = words?.flatMap((word) => this.#expand(word, context)) ?? context.scope.parameters;
    const filesOf = ({ text }: Argument) => this.knowledge.filesUnder(posix.resolve(context.scope.folder, text));
    const spread = values.flatMap((value) => {
      const files = /[*?]/.test(value.text) ? filesOf(value) : [];
      return files.length > 0 ? files.map(([text]) => ({ ...value, text })) : [value];
    });
    const matters = (value: Argument) => value.secrets.size + filesOf(value).length > 0;
    return [...spread.filter(matters), ...spread.filter((value) => !matters(value))].slice(0, MOST_LOOP_VALUES);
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
    const [step, printed] = this.#commands.run(given, context);
    // `$(< FILE)` has no program.
    return this.#redirect(
      given.length > 0 ? printed : { ...context.input, text: undefined },
      node.redirects,
      step,
      context,
    );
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
    return { secrets: secretsOf(held), via: [], text: this.knowledge.textOf(path) };
  }

  /** Sends what a step prints to the files that it is redirected to. Gives what is left for the pipe. */
  #redirect(printed: Stream, redirects: readonly Redirection[], step: Step, context: Context): Stream {
    let left = printed;
    for (const redirect of redirects) {
      if (redirect.type !== "Redirect" || !redirect.target || redirect.operator === "<") continue;
      const isOutput = redirect.descriptor?.type !== "FileDescriptor" || redirect.descriptor.value === 1;
      const stream = isOutput ? printed : EMPTY;
      for (const { text, secrets } of this.#expand(redirect.target, { ...context, input: stream })) {
        if (/^(\d+|-|\/dev\/(std\w+|tty|fd\/\d+))$|^>\(/.test(text) && redirect.operator !== "<>") continue;
        if (isOutput) left = EMPTY;
        if (text === "/dev/null") continue;
        const host = /^\/dev\/(?:tcp|udp)\/([^/]*)/.exec(text)?.[1];
        const to = host ?? posix.resolve(step.folder, text);
        step.outputs.push(to);
        if (step.program === "cat" && redirect.operator === ">" && stream.text) this.#saved.set(to, stream.text);
        const kind = host === undefined ? "file" : "network";
        this.line.transfers.push({ kind, to, step, via: stream.via, secrets: merged([stream.secrets, secrets]) });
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
