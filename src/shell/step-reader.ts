import { posix } from "node:path";
import { fitsAny, patternsIn } from "../core/uploads.js";
import type { Knowledge } from "./knowledge.js";
import { asMaybe, merged, NO_SECRETS, type Secrets, secretsOf } from "./secrets.js";
import { hasFlag, type Step, type Transfer, wordsOf } from "./step.js";

/** What one step would do with secrets if it ran as on a developer's machine. */
export interface Behaviour {
  prints?: Secrets;
  /** The files of secrets that it prints the names of. */
  lists?: string[];
  moves?: Pick<Transfer, "kind" | "to" | "secrets">[];
}

export interface Surroundings {
  knowledge: Knowledge;
  /** The secrets in the shell's variables. */
  variables: Secrets;
  /** Files that a step only may have been given. In `ls | grep x | xargs cat`, grep may have dropped any name. */
  guessed: Set<string>;
}

/** Flags that choose files by rules that this reader does not evaluate. */
const SELECTS = /^(--(exclude-|include|pattern|filter|files-from|ignore|newer|no-recursion)|-[XT]$)/;
const TERMINAL = /^\/dev\/(null|std\w+|tty|fd\/\d+)$/;

/** Finds the secrets in what one step is given: its files, its arguments and its input. */
export class StepReader {
  constructor(
    readonly step: Step,
    readonly surroundings: Surroundings,
  ) {}

  resolve(path: string): string {
    return posix.resolve(this.step.folder, path);
  }

  filesIn(paths: string[]) {
    return paths.filter(Boolean).flatMap((path) => this.surroundings.knowledge.filesUnder(this.resolve(path)));
  }

  /** The files of secrets that these words name themselves, and not by a folder above them. */
  filesNamed(words: string[]): string[] {
    return words.flatMap((word) =>
      this.filesIn([word]).flatMap(([file]) => (/[*?]/.test(word) || file === this.resolve(word) ? [file] : [])),
    );
  }

  /** The secrets in these files and folders. */
  held(paths: string[], excludes: string[] = []): Secrets {
    const files = this.filesIn(paths).filter(([path]) => !fitsAny(path, excludes));
    return merged(files.map(([path, held]) => secretsOf(held, this.surroundings.guessed.has(path) ? "maybe" : "sure")));
  }

  /** What a program gets that reads the files named, or else its input. `<(...)` stands for a file too. */
  read(paths: string[]): Secrets {
    const piped = this.step.args.filter(({ text }) => text.startsWith("<(")).map(({ secrets }) => secrets);
    const isDeep = /^(rg|ag)$/.test(this.step.program) || hasFlag(this.step, /^(-[a-zA-Z]*[rR]|--recursive)/);
    return merged([this.held(isDeep ? paths : this.filesNamed(paths)), this.step.input.secrets, ...piped]);
  }

  inArguments(): Secrets {
    return merged(this.step.args.map(({ secrets }) => secrets));
  }

  toFile(path: string, secrets: Secrets) {
    return { kind: "file" as const, to: this.resolve(path), secrets: TERMINAL.test(path) ? NO_SECRETS : secrets };
  }

  output(file: string | undefined, secrets: Secrets): Behaviour {
    return file === undefined || file === "-" || file === "/dev/stdout"
      ? { prints: secrets }
      : { moves: [this.toFile(file, secrets)] };
  }

  /** The secrets in what a copier or archiver is given, less what it is told to leave out. */
  selected(paths: string[], moreExcludes: string[] = []): Secrets {
    const vcs = hasFlag(this.step, /^--exclude-vcs$/) ? [".git"] : [];
    const held = this.held(paths, [...patternsIn(wordsOf(this.step)), ...moreExcludes, ...vcs]);
    return hasFlag(this.step, SELECTS) ? asMaybe(held) : held;
  }
}
