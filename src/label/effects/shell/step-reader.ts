import { posix } from "node:path";
import { fitsAny, patternsIn } from "../../../core/uploads.js";
import { type Cargo, cargoOf, doubted, hasFlag, merged, NO_CARGO, type Step, type Transfer, wordsOf } from "./cargo.js";
import type { Knowledge } from "./knowledge.js";

/** What one step would do with secrets if it ran as on a developer's machine. */
export interface Behaviour {
  prints?: Cargo;
  /** The files of secrets that it prints the names of. */
  lists?: string[];
  moves?: Pick<Transfer, "kind" | "to" | "cargo">[];
}

export interface Setting {
  knowledge: Knowledge;
  /** The secrets in the shell's variables. */
  variables: Cargo;
  /** Files whose names came through a filter, and so may not be among the step's arguments at all. */
  guessed: Set<string>;
}

/** Ways of choosing files that are not worked out here. */
const SELECTS = /^(--(exclude-|include|pattern|filter|files-from|ignore|newer|no-recursion)|-[XT]$)/;
const TERMINAL = /^\/dev\/(null|std\w+|tty|fd\/\d+)$/;

/** Finds the secrets in what one step is given: its files, its arguments and its input. */
export class StepReader {
  constructor(
    readonly step: Step,
    readonly setting: Setting,
  ) {}

  resolve(path: string): string {
    return posix.resolve(this.step.folder, path);
  }

  filesIn(paths: string[]) {
    return paths.filter(Boolean).flatMap((path) => this.setting.knowledge.filesUnder(this.resolve(path)));
  }

  /** The files of secrets that these words name themselves, and not by a folder above them. */
  filesNamed(words: string[]): string[] {
    return words.flatMap((word) =>
      this.filesIn([word]).flatMap(([file]) => (/[*?]/.test(word) || file === this.resolve(word) ? [file] : [])),
    );
  }

  /** The secrets in these files and folders. */
  held(paths: string[], excludes: string[] = []): Cargo {
    const files = this.filesIn(paths).filter(([path]) => !fitsAny(path, excludes));
    return merged(files.map(([path, held]) => cargoOf(held, this.setting.guessed.has(path) ? "maybe" : "sure")));
  }

  /** What a program gets that reads the files named, or else its input. `<(...)` stands for a file too. */
  read(paths: string[]): Cargo {
    const piped = this.step.args.filter(({ text }) => text.startsWith("<(")).map(({ cargo }) => cargo);
    const isDeep = /^(rg|ag)$/.test(this.step.program) || hasFlag(this.step, /^(-[a-zA-Z]*[rR]|--recursive)/);
    return merged([this.held(isDeep ? paths : this.filesNamed(paths)), this.step.input.cargo, ...piped]);
  }

  inArguments(): Cargo {
    return merged(this.step.args.map(({ cargo }) => cargo));
  }

  toFile(path: string, cargo: Cargo) {
    return { kind: "file" as const, to: this.resolve(path), cargo: TERMINAL.test(path) ? NO_CARGO : cargo };
  }

  output(file: string | undefined, cargo: Cargo): Behaviour {
    return file === undefined || file === "-" || file === "/dev/stdout"
      ? { prints: cargo }
      : { moves: [this.toFile(file, cargo)] };
  }

  /** The secrets in what a copier or archiver is given, less what it is told to leave out. */
  selected(paths: string[], moreExcludes: string[] = []): Cargo {
    const vcs = hasFlag(this.step, /^--exclude-vcs$/) ? [".git"] : [];
    const held = this.held(paths, [...patternsIn(wordsOf(this.step)), ...moreExcludes, ...vcs]);
    return hasFlag(this.step, SELECTS) ? doubted(held) : held;
  }
}
