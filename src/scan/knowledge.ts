import { posix } from "node:path";
import { Matcher } from "../canary/matcher.js";
import { cached, unique } from "../core/collections.js";
import { matchesPlainGlob } from "../core/glob.js";
import { LIMITS } from "../core/limits.js";
import { kindOf, nameOf, place } from "../core/places.js";
import { shellQuote } from "../core/text.js";
import { isUnder } from "../guard/folders.js";
import { mayGo, type Policy } from "../guard/policy.js";
import { SecretColumns } from "../guard/queries.js";
import { canBeFollowed, type Secret } from "../secrets/known.js";
import type { Recogniser } from "../secrets/recogniser.js";
import type { Ledger } from "./ledger.js";

/** Stands for the working folder where a log names none. */
export const SOME_FOLDER = "/…";
/** A bare word such as `token` is more often an argument than a file, and `process.env` is code. */
const NAMES_A_FILE = /^(?!(process|import\.meta|os|self|this)\.)(.*\..*|id_\w+|kubeconfig|credentials)$/;

/** What all conversations share. */
export interface Shared {
  ledger: Ledger;
  recogniser: Recogniser;
  policy: Policy;
}

/** The secrets that a text spells out, each with what was undone to find it. */
export type Spelled = Map<Secret, string[]>;

/** What one conversation has shown so far. The disk is never asked, since the log may be another machine's. */
export class ConversationKnowledge {
  folder = SOME_FOLDER;
  readonly columns: SecretColumns;
  /** The secrets in its shell's environment, by their names there. */
  readonly variables = new Map<string, Secret>();
  /** What the agent has added to git. */
  readonly inGit = new Set<Secret>();
  /** The shell scripts that the agent wrote, by their paths. */
  readonly scripts = new Map<string, string>();
  /** Why a text could not be searched whole, if one could not. */
  unsearched: string | undefined;
  /** The secrets that the model has seen, each with the places that it was read from. */
  readonly #homes = new Map<Secret, Set<string>>();
  readonly #holdings = new Map<string, Set<Secret>>();
  /** These are too plain to be told from words, except beside their names. */
  readonly #plain: Secret[] = [];
  readonly #unindexed: Secret[] = [];
  #matcher: Matcher | undefined;

  constructor(readonly shared: Shared) {
    this.columns = new SecretColumns(shared.recogniser);
  }

  get knowsFiles(): boolean {
    return this.#holdings.size > 0;
  }

  /** The user's home, if the working folder shows it. */
  get home(): string {
    return /^\/(root|(home|Users)\/[^/]+)/.exec(this.folder)?.[0] ?? "/~";
  }

  resolve(path: string, from = this.folder): string {
    const plain = path
      .replaceAll("\\", "/")
      .replace(/^file:\/\//, "")
      .replace(/^(?=[A-Za-z]:\/)/, "/");
    return posix.resolve(
      from,
      plain.replace(/^~(?=\/|$)/, () => this.home),
    );
  }

  /** The model was shown a secret, perhaps from a place where it belongs. */
  shown(secret: Secret, home?: string): void {
    if (!this.#homes.has(secret) && this.#homes.size < LIMITS.guardSecrets)
      (canBeFollowed(secret) ? this.#unindexed : this.#plain).push(secret);
    const homes = cached(this.#homes, secret, () => new Set<string>());
    if (home === undefined) return;
    homes.add(home);
    if (kindOf(home) === "file") this.holds(nameOf(home), [secret]);
  }

  /** Assignments for the variables that a command uses, where the conversation showed a secret in one. */
  variablesOf(command: string): string {
    const names =
      this.variables.size > 0 ? unique(Array.from(command.matchAll(/\$\{?(\w+)/g), ([, name = ""]) => name)) : [];
    return names
      .flatMap((name) => {
        const secret = this.variables.get(name);
        return secret ? [`${name}=${shellQuote(secret.value)}\n`] : [];
      })
      .join("");
  }

  holds(path: string, secrets: Secret[]): void {
    const held = cached(this.#holdings, path, () => new Set<Secret>());
    for (const secret of secrets) held.add(secret);
  }

  /** A file was replaced by one that holds none of its secrets, or was shown to hold none. */
  emptied(path: string): void {
    if (this.#holdings.has(path) || this.isSecretFile(path)) this.#holdings.set(path, new Set());
  }

  /** The files at or under a path, or a glob, that hold secrets. One that was never read is told by its name. */
  filesUnder(path: string): [string, Secret[]][] {
    const isGlob = /[*?]/.test(path);
    const fits = (file: string) =>
      isUnder(file, path) ||
      areOneFile(file, path) ||
      (isGlob && (matchesPlainGlob(path, file) || matchesPlainGlob(`${path}/**`, file)));
    const known = [...this.#holdings].filter(([file]) => fits(file));
    if (known.length > 0 || !this.isSecretFile(path))
      return known.map(([file, held]) => [areOneFile(file, path) ? path : file, [...held]]);
    return [[path, [this.shared.ledger.unseen(posix.basename(path), place("file", path))]]];
  }

  spelledIn(text: string): Spelled {
    const spelled: Spelled = new Map();
    for (const secret of this.shared.ledger.values.in(text)) spelled.set(secret, []);
    for (const secret of this.#plain)
      if (secret.line !== secret.value && text.includes(secret.line.replace(/^\s*\d+[\t→]/, "")))
        spelled.set(secret, []);
    // A model cannot encode what it has not seen, so most conversations need no decoding.
    if (this.#unindexed.length > 0) this.#matcher ??= new Matcher([]);
    if (!this.#matcher) return spelled;
    for (const secret of this.#unindexed.splice(0)) this.#matcher.add(secret);
    const { matches, unreadable } = this.#matcher.find(text);
    for (const { canary, encodings } of matches)
      if (!spelled.has(canary as Secret)) spelled.set(canary as Secret, encodings);
    if (unreadable.length > 0) this.unsearched = "a call holds an archive that cannot be opened";
    return spelled;
  }

  /** A secret that the user typed in has no home until it is put in a file for secrets. */
  isHome(secret: Secret, where: string): boolean {
    const homes = [...(this.#homes.get(secret) ?? secret.homes)];
    if (kindOf(where) !== "file") return homes.includes(where);
    if (homes.some((home) => areOneFile(nameOf(home), nameOf(where)))) return true;
    if (homes.join() !== "prompt" || !this.isSecretFile(nameOf(where))) return false;
    this.shown(secret, where);
    return true;
  }

  isAllowed(secret: Secret, where: string): boolean {
    const path = kindOf(where) === "file" ? nameOf(where) : "";
    const inside = isUnder(path, this.folder) ? [place("file", posix.relative(this.folder, path) || ".")] : [];
    return mayGo(this.shared.policy, { ...secret, homes: [] }, { places: [where, ...inside] });
  }

  isSecretFile(path: string): boolean {
    const { recogniser } = this.shared;
    return recogniser.isSecretSource(path) && (NAMES_A_FILE.test(posix.basename(path)) || recogniser.isListed(path));
  }
}

/** Where the working folder is unknown, a relative path may be the end of an absolute one. */
function areOneFile(a: string, b: string): boolean {
  const isEndOf = (relative: string, absolute: string) =>
    relative.startsWith(`${SOME_FOLDER}/`) &&
    !absolute.startsWith(SOME_FOLDER) &&
    absolute.endsWith(relative.slice(SOME_FOLDER.length));
  return a === b || isEndOf(a, b) || isEndOf(b, a);
}
