import { posix } from "node:path";
import { matchesGlob } from "../../../core/glob.js";
import { WORKSPACE } from "../../../core/places.js";
import { excludesIn, hostOf, isExcluded, uploadedPaths } from "../../../core/uploads.js";
import {
  type Cargo,
  cargoOf,
  doubted,
  hasFlag,
  merged,
  NO_CARGO,
  operandsOf,
  type Step,
  type Transfer,
  valuesOf,
  wordsOf,
} from "./cargo.js";
import { filtered, takesScript } from "./filters.js";
import type { Knowledge } from "./knowledge.js";
import { codeOf, storesOrSends, withinReachOf } from "./scripts.js";
import {
  BYSTANDERS,
  CONDUITS,
  ENCODERS,
  editsInPlace,
  FILTERS,
  gitWordsOf,
  INTERPRETER,
  isLocalTool,
  SENDERS,
} from "./vocabulary.js";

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

const HISTORY = `${WORKSPACE}/.git`;
const REMOTE = /^([a-z]+:\/\/|([\w.-]+@)?[\w.-]+:)/;
/** Ways of choosing files that are not worked out here. */
const SELECTS = /^(--(exclude-|include|filter|files-from|ignore|newer|no-recursion)|-[XT]$)/;
const SENDING_VERB = /^(send|upload|push|publish|deploy|share|paste|put|post|import|sync|set)$/;

/** Reads one step by what its program is known to do. */
export class StepReader {
  constructor(
    private readonly step: Step,
    private readonly setting: Setting,
  ) {}

  behaviour(): Behaviour {
    const { step } = this;
    const { program } = step;
    const own = this.#byName();
    if (own) return own;
    if (SENDERS.has(program)) return this.#client();
    if (INTERPRETER.test(program)) return this.#interpreter();
    if (FILTERS.has(program)) return this.#filter();
    if (ENCODERS.has(program) || CONDUITS.has(program)) return { prints: this.#read(operandsOf(step)) };
    return BYSTANDERS.has(program) || isLocalTool(program, wordsOf(step)) ? {} : this.#stranger();
  }

  #byName(): Behaviour | undefined {
    const { step } = this;
    const operands = operandsOf(step);
    switch (step.program) {
      case "echo":
      case "printf":
        return { prints: this.#inArguments(), lists: this.#filesNamed(operands) };
      case "env":
      case "set":
      case "printenv":
        return { prints: step.args.length === 0 ? this.setting.variables : NO_CARGO };
      case "tee":
        return { prints: step.input.cargo, moves: operands.map((to) => this.#toFile(to, step.input.cargo)) };
      case "dd": {
        const named = (key: string) =>
          operands.flatMap((word) => (word.startsWith(key) ? [word.slice(key.length)] : []));
        return this.#output(named("of=")[0], this.#read(named("if=")));
      }
      case "diff":
        if (hasFlag(step, /^(-\w*q|--brief)/)) return {};
        return { prints: hasFlag(step, /^-\w*r/) ? doubted(this.#read(operands)) : this.#read(operands) };
      case "sort":
      case "openssl":
      case "gpg": {
        const [to] = valuesOf(step, /^(-o|-out|--output)$/);
        const isDigest = /^(dgst|sha\d+|md5|rand)$/.test(operands[0] ?? "");
        return this.#output(to, isDigest ? NO_CARGO : this.#read(operands.filter((word) => word !== to)));
      }
      case "uniq":
      case "xxd":
        return this.#output(step.args.length === 2 ? operands[1] : undefined, this.#read(operands));
      case "mkdir":
      case "touch":
        return { moves: step.args.map(({ text, cargo }) => this.#toFile(text, cargo)) };
      case "cp":
      case "mv":
      case "install":
      case "rsync":
        return this.#copy();
      case "tar":
        return this.#tar();
      case "zip":
        return this.#zip();
      case "find":
        return { lists: this.#found() };
      case "ls":
        return { lists: this.#filesIn(operands).map(([path]) => path) };
      case "git":
        return this.#git();
      case "curl":
      case "wget":
        return this.#request();
      case "getent":
        return { moves: [{ kind: "network", to: "unknown", cargo: this.#inArguments() }] };
      case "npm":
      case "yarn":
      case "pnpm":
        return operands[0] === "publish" ? this.#client() : undefined;
      default:
        return undefined;
    }
  }

  #resolve(path: string): string {
    return posix.resolve(this.step.folder, path);
  }

  #filesIn(paths: string[]) {
    return paths.filter(Boolean).flatMap((path) => this.setting.knowledge.filesUnder(this.#resolve(path)));
  }

  /** The files of secrets that these words name themselves, and not by a folder above them. */
  #filesNamed(words: string[]): string[] {
    return words.flatMap((word) =>
      this.#filesIn([word]).flatMap(([file]) => (/[*?]/.test(word) || file === this.#resolve(word) ? [file] : [])),
    );
  }

  /** The secrets in these files and folders. */
  #held(paths: string[], excludes: string[] = []): Cargo {
    const files = this.#filesIn(paths).filter(([path]) => !isExcluded(path, excludes));
    return merged(files.map(([path, held]) => cargoOf(held, this.setting.guessed.has(path) ? "maybe" : "sure")));
  }

  /** What a program gets that reads the files named, or else its input. `<(...)` stands for a file too. */
  #read(paths: string[]): Cargo {
    const piped = this.step.args.filter(({ text }) => text.startsWith("<(")).map(({ cargo }) => cargo);
    const isDeep = /^(rg|ag)$/.test(this.step.program) || hasFlag(this.step, /^(-[a-zA-Z]*[rR]|--recursive)/);
    return merged([this.#held(isDeep ? paths : this.#filesNamed(paths)), this.step.input.cargo, ...piped]);
  }

  #inArguments(): Cargo {
    return merged(this.step.args.map(({ cargo }) => cargo));
  }

  #toFile(path: string, cargo: Cargo) {
    return { kind: "file" as const, to: this.#resolve(path), cargo };
  }

  #output(file: string | undefined, cargo: Cargo): Behaviour {
    return file === undefined || file === "-" ? { prints: cargo } : { moves: [this.#toFile(file, cargo)] };
  }

  /** The secrets in what a copier or archiver is given, less what it is told to leave out. */
  #selected(paths: string[], moreExcludes: string[] = []): Cargo {
    const vcs = hasFlag(this.step, /^--exclude-vcs$/) ? [".git"] : [];
    const held = this.#held(paths, [...excludesIn(wordsOf(this.step)), ...moreExcludes, ...vcs]);
    return hasFlag(this.step, SELECTS) ? doubted(held) : held;
  }

  #copy(): Behaviour {
    const { step } = this;
    if (step.program === "rsync" && hasFlag(step, /^(-[a-zA-Z]*n|--dry-run|--list-only)/)) return {};
    const values = valuesOf(step, /^(--(ex|in)clude|--filter|-e|-m|-t|--target-directory)$/);
    const paths = operandsOf(step).filter((word) => !values.includes(word));
    const [folder] = step.program === "rsync" ? [] : valuesOf(step, /^(-t|--target-directory)$/);
    const to = folder ?? paths.pop() ?? ".";
    const takesFolders = step.program === "mv" || hasFlag(step, /^(-[a-zA-Z]*[arR]|--(archive|recursive))/);
    const cargo = takesFolders ? this.#selected(paths) : this.#read(paths);
    if (step.program !== "rsync" || !REMOTE.test(to)) return { moves: [this.#toFile(to, cargo)] };
    return { moves: [{ kind: "network", to: hostOf({ client: "rsync", args: [to], folder: step.folder }), cargo }] };
  }

  #tar(): Behaviour {
    const { step } = this;
    const words = wordsOf(step).map((word, index) => (index === 0 && !word.startsWith("-") ? `-${word}` : word));
    const has = (flag: RegExp) => words.some((word) => flag.test(word));
    const [from = "."] = valuesOf(step, /^(-C|--directory)$/);
    const archive =
      words.find((_word, index) => /^-[a-zA-Z]*f[a-zA-Z]*$/.test(words[index - 1] ?? "")) ??
      valuesOf(step, /^--file$/)[0];
    if (has(/^(-[a-zA-Z]*x|--extract)/)) return { moves: [this.#toFile(from, doubted(this.#read([archive ?? ""])))] };
    if (!has(/^(-[a-zA-Z]*[cru]|--(create|append))/)) return {};
    const isValue = (index: number) => /^(-C|--exclude|--directory)$/.test(words[index - 1] ?? "");
    const members = words.filter((word, index) => !word.startsWith("-") && word !== archive && !isValue(index));
    const paths = [...members.map((member) => posix.resolve(this.#resolve(from), member)), ...(step.input.paths ?? [])];
    return this.#output(archive, this.#selected(paths));
  }

  #zip(): Behaviour {
    const words = wordsOf(this.step);
    const cut = words.includes("-x") ? words.indexOf("-x") : words.length;
    const values = valuesOf(this.step, /^(-P|--password)$/);
    const [archive = "-", ...members] = words
      .slice(0, cut)
      .filter((word) => !/^-./.test(word) && !values.includes(word));
    const excludes = words.slice(cut).map((pattern) => pattern.replace(/^\*\//, ""));
    const paths = [...members, ...(this.step.input.paths ?? [])];
    const cargo = hasFlag(this.step, /^-[a-zA-Z]*r/) ? this.#selected(paths, excludes) : this.#read(paths);
    return this.#output(
      archive.replace(/(?<=^|\/)[^./-][^./]*$/, "$&.zip"),
      hasFlag(this.step, /^-i$/) ? doubted(cargo) : cargo,
    );
  }

  /** Only tests of names are worked out. With any other, the files are a guess. */
  #found(): string[] {
    const all = wordsOf(this.step);
    const action = all.findIndex((word) => /^-(exec|ok)/.test(word));
    const words = action < 0 ? all : all.slice(0, action);
    const firstTest = words.findIndex((word) => /^[-!(]/.test(word));
    const roots = firstTest < 0 ? words : words.slice(0, firstTest);
    const names = words.flatMap((word, index) =>
      /^-i?name$/.test(word)
        ? [{ glob: words[index + 1] || "*", isNot: /^(!|-not)$/.test(words[index - 1] ?? "") }]
        : [],
    );
    const passes = (path: string) => {
      const results = names.map(({ glob, isNot }) => matchesGlob(glob.slice(0, 200), posix.basename(path)) !== isNot);
      return words.includes("-prune") || (words.includes("-o") ? results.includes(true) : !results.includes(false));
    };
    const found = this.#filesIn(roots.length > 0 ? roots : ["."])
      .map(([path]) => path)
      .filter(passes);
    const isPlain = words.every((word) => !word.startsWith("-") || /^-(i?name|type|not|o|print0?)$/.test(word));
    if (!isPlain || words.includes("d")) for (const path of found) this.setting.guessed.add(path);
    return found;
  }

  #git(): Behaviour {
    const { step } = this;
    const [verb, ...words] = gitWordsOf(step);
    const operands = words.filter((word) => !word.startsWith("-"));
    const history = this.#held([HISTORY]);
    const [output] = valuesOf(step, /^(-o|--output)$/);
    if (verb === "push") {
      const remote = operands.find((word) => REMOTE.test(word)) ?? "";
      const to = hostOf({ client: "scp", args: [remote], folder: step.folder });
      return { moves: remote === "" ? [] : [{ kind: "network", to, cargo: history }] };
    }
    if (verb === "bundle" && operands[0] === "create") return this.#output(operands[1], history);
    if (verb === "archive") {
      const paths = operands.filter((word) => word !== output).slice(1);
      const isWorkedOut = !paths.some((path) => path.startsWith(":"));
      const cargo = this.#held(paths.length > 0 ? paths : ["."], [".git"]);
      return this.#output(output, isWorkedOut ? cargo : doubted(cargo));
    }
    if (verb === "ls-files")
      return { lists: this.#filesIn(operands.length > 0 ? operands : ["."]).map(([path]) => path) };
    const file = verb === "show" ? /^[^:]*:(.+)/.exec(operands[0] ?? "")?.[1] : undefined;
    if (file !== undefined) return { prints: this.#held([posix.resolve(WORKSPACE, file)]) };
    const showsPatches =
      /^(show|diff|grep|blame|cat-file|format-patch)$/.test(verb ?? "") || hasFlag(step, /^(-p|--patch)$/);
    if (showsPatches && !hasFlag(step, /^--(stat|name-|numstat|quiet)/)) return this.#output(output, doubted(history));
    const stores = /^(commit|tag|notes|config|remote|branch|stash)$/.test(verb ?? "");
    return { moves: stores ? [{ kind: "program", to: "git", cargo: this.#inArguments() }] : [] };
  }

  /** curl and wget send their arguments, and the files that those name. */
  #request(): Behaviour {
    const { step } = this;
    const words = wordsOf(step);
    const files = [
      ...words.flatMap((word) => /^(?:-[a-zA-Z]+|--[\w-]+=|[\w-]+=?)?[@<]([^;]+)/.exec(word)?.slice(1) ?? []),
      ...valuesOf(step, /^(-[a-zA-Z]*T|--(upload|post|body)-file)$/),
      ...words.flatMap((word) => /^-T(.+)/.exec(word)?.slice(1) ?? []),
    ];
    const readsInput = files.some((file) => /^(-|\.|\/dev\/stdin)$/.test(file));
    const held = this.#held(files.filter((file) => file !== "."));
    const cargo = merged([held, this.#inArguments(), readsInput ? step.input.cargo : NO_CARGO]);
    const local = this.#held(words.flatMap((word) => /^file:\/\/(.+)/.exec(word)?.slice(1) ?? []));
    if (local.size > 0) return this.#output(valuesOf(step, /^(-o|--output)$/)[0], local);
    const url = words.find((word) => /^[a-z]+:\/\//i.test(word));
    return { moves: [{ kind: "network", to: URL.parse(url ?? "")?.hostname || "unknown", cargo }] };
  }

  #client(): Behaviour {
    const { step } = this;
    const call = { client: step.program, args: wordsOf(step), folder: step.folder };
    const files = this.#selected(uploadedPaths(call));
    // An ignore file may leave secrets out of a folder that is built or published.
    const isIgnorable = /^(docker|podman|npm|yarn|pnpm)$/.test(step.program) && hasFlag(step, /^(build|publish)$/);
    const cargo = merged([isIgnorable ? doubted(files) : files, this.#inArguments(), step.input.cargo]);
    return { moves: [{ kind: "network", to: hostOf(call), cargo }] };
  }

  #filter(): Behaviour {
    const { step, setting } = this;
    const files = operandsOf(step).slice(takesScript(step) && !hasFlag(step, /^-f$/) ? 1 : 0);
    const isOfFolder =
      files.length === 0 && step.input.via.length === 0 && (step.program === "rg" || hasFlag(step, /^-\w*[rR]/));
    const read = this.#read(isOfFolder && step.program !== "sed" ? ["."] : files);
    const inserted =
      step.program === "envsubst"
        ? setting.variables
        : /grep$|^(rg|ag)$/.test(step.program)
          ? NO_CARGO
          : this.#inArguments();
    if (editsInPlace(step)) {
      const backsUp = hasFlag(step, /^(-[a-zA-Z]*i.|--in-place=)/);
      // `s/SECRET/x/` removes a secret. Only one after the pattern is put in.
      const replacement = step.args.flatMap(({ text, cargo }) =>
        /^s(.)(?:(?!\1).)*\1[^$]{0,11}\1\w*$/s.test(text) || /d$/.test(text) ? [] : [cargo],
      );
      const suffix = wordsOf(step).flatMap((word) => /^(?:-[a-zA-Z]*?i|--in-place=)(.+)/.exec(word)?.slice(1) ?? [])[0];
      return {
        moves: files.flatMap((file) => [
          this.#toFile(file, doubted(merged(replacement))),
          ...(backsUp ? [this.#toFile(file + suffix, this.#held([file]))] : []),
        ]),
      };
    }
    const listed = hasFlag(step, /^-[a-zA-Z]*l/) ? this.#filesIn(isOfFolder ? ["."] : files).map(([path]) => path) : [];
    const lists = [...(step.input.paths ?? []), ...listed];
    for (const path of lists) setting.guessed.add(path);
    return { prints: merged([filtered(step, read, setting.knowledge), doubted(inserted)]), lists };
  }

  #interpreter(): Behaviour {
    const { step, setting } = this;
    if (hasFlag(step, /^(http\.server|SimpleHTTPServer)$/)) {
      const [folder = "."] = valuesOf(step, /^(-d|--directory)$/);
      return { moves: [{ kind: "network", to: "any", cargo: this.#held([folder]) }] };
    }
    const code = codeOf(step, setting.knowledge);
    const [module] = valuesOf(step, /^-m$/);
    if (module !== undefined && (isLocalTool(module, []) || /^(venv|unittest|py_compile|compileall)$/.test(module)))
      return {};
    const handed = doubted(merged([this.#held(operandsOf(step)), this.#inArguments(), step.input.cargo]));
    const cargo = merged([handed, withinReachOf(code, step.folder, setting.variables, setting.knowledge)]);
    const moves = code === "" || storesOrSends(code) ? [{ kind: "program" as const, to: step.program, cargo }] : [];
    return { prints: doubted(cargo), moves };
  }

  /** A program that is not known may do anything with what it is handed. An address or a verb shows that it sends it. */
  #stranger(): Behaviour {
    const { step } = this;
    const call = { client: step.program, args: wordsOf(step), folder: step.folder };
    const cargo = merged([this.#selected(uploadedPaths(call)), this.#inArguments(), step.input.cargo]);
    // An argument may be a little program that names a file, as those of sqlite3 are.
    const phrases = call.args.filter((word) => /\s/.test(word)).flatMap((phrase) => phrase.split(/[\s'"()]+/, 50));
    const named = doubted(this.#read(phrases));
    const sends = hasFlag(step, REMOTE) || hasFlag(step, SENDING_VERB) || /upload|paste|send|share/.test(step.program);
    return {
      prints: doubted(cargo),
      moves: [{ kind: "program", to: step.program, cargo: merged([named, sends ? cargo : doubted(cargo)]) }],
    };
  }
}
