import { posix } from "node:path";
import { fitsAny, patternsIn } from "../core/uploads.js";
import type { Knowledge } from "./knowledge.js";
import { asMaybe, merged, NO_SECRETS, type Secrets, secretsOf } from "./secrets.js";
import { hasFlag, type Step, type Transfer, valuesOf, wordsOf } from "./step.js";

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
    const { guessed } = this.surroundings;
    const certaintyOf = (...names: string[]) => (names.some((name) => guessed.has(name)) ? "maybe" : "sure");
    return merged(
      paths.flatMap((path) =>
        this.filesIn([path]).flatMap(([file, held]) =>
          this.#isExcluded(file, excludes) ? [] : [secretsOf(held, certaintyOf(file, path))],
        ),
      ),
    );
  }

  /** A plain name, such as `tmp`, does not leave out the project because a folder above it has that name. */
  #isExcluded(file: string, patterns: string[]): boolean {
    const inner = file.startsWith(`${this.step.folder}/`) ? file.slice(this.step.folder.length) : file;
    return patterns.some((pattern) => fitsAny(/.\/[^*]/.test(pattern) ? file : inner, [pattern]));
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
    const held = this.held(paths, [
      ...patternsIn(wordsOf(this.step)),
      ...moreExcludes,
      ...vcs,
      ...this.#listedExcludes(),
    ]);
    return hasFlag(this.step, SELECTS) ? asMaybe(held) : held;
  }

  /** The patterns in the files that it is told to take its exclusions from. */
  #listedExcludes(): string[] {
    const merges = valuesOf(this.step, /^--filter$/).flatMap((rule) => /^:-? (.+)/.exec(rule)?.slice(1) ?? []);
    const patterns = [...valuesOf(this.step, /^(-X|--exclude-from)$/), ...merges]
      .flatMap((file) => this.surroundings.knowledge.textOf(this.resolve(file))?.split("\n") ?? [])
      .map((line) => line.trim());
    // Such a line brings files back.
    if (patterns.some((pattern) => pattern.startsWith("+ "))) return [];
    // In tar, a pattern that starts or ends with a slash matches nothing.
    return this.step.program === "tar" ? patterns.filter((pattern) => !/^\/|\/$/.test(pattern)) : patterns;
  }
}
