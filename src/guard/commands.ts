import { posix } from "node:path";
import { cached, unique } from "../core/collections.js";
import { kindOf, nameOf, place } from "../core/places.js";
import { shellQuote } from "../core/text.js";
import type { Canary } from "../core/trace.js";
import { ignoreFileOf } from "../core/uploads.js";
import { PLACEHOLDER, type Secret, wholeLineOf } from "../secrets/known.js";
import { codeIn, isPartOfEdit, isWrittenOut } from "../shell/edits.js";
import type { Knowledge } from "../shell/knowledge.js";
import { readLine } from "../shell/read-line.js";
import { type Argument, hasFlag, type Line, operandsOf, type Step, type Transfer } from "../shell/step.js";
import {
  ENCODERS,
  gitWordsOf,
  INTERPRETER,
  isOnlyPrinter,
  NON_READERS,
  runsContainer,
  SHELLS,
} from "../shell/vocabulary.js";
import { standingInGit } from "./git-index.js";
import { programPlace } from "./guesses.js";
import type { Memory } from "./memory.js";
import { downloadIn } from "./pages.js";
import { type Destination, mayGo } from "./policy.js";
import { carrying, listed, Refusal } from "./refusal.js";
import { type Depth, type Holding, UNCHECKED } from "./secret-files.js";
import { filledIn, needsNoQuoting } from "./shell-quoting.js";

const LEAVE_OUT =
  "Leave those files out, for example with --exclude. To pass on the rest of one, read it and write a copy without the secrets.";
const PRINT_FIRST =
  "Print the page first, with `curl -s` and its address alone. If it has no secrets you may then save it. Otherwise write a copy without them.";
/** What comes out of these cannot be matched with the values that went in. */
const disguises = (program: string) => ENCODERS.has(program) || /^(openssl|gpg|tar|zip)$/.test(program);
/** These read the text that they are given as a program, so a value's signs would mean something else there. */
const interprets = ({ program }: Step) =>
  SHELLS.has(program) || INTERPRETER.test(program) || /^(sed|awk|eval|ssh|jq|yq)$/.test(program);

const COPYING = /^(git|tar|zip|cp|rsync|find|xargs|curl|wget|docker|podman|kubectl|helm)$/;
const SENDS_ANYTHING = /^(curl|wget|https?|nc|scp|rsync|mail|sendmail)$/;
const TAKES_TEXT = /^(-[a-z]*[mbd]|--(message|body|title|data|text|comment|notes?))$/;
const ENCODES_IN_CODE = /(?<!de)b(ase)?(16|32|64|85)(?!decode)|btoa|hexlify|\bhex\b|rot.?13|\[::-1\]/i;

/** Reads a shell command before it runs, with the labeller's reader. */
export class CommandCheck {
  readonly #holdings = new Map<string, Holding[]>();
  readonly #depth: Depth;
  /** The command as it reads with no secret known. */
  readonly #outline: Line;

  constructor(
    private readonly memory: Memory,
    private readonly command: string,
    private readonly folder: string,
    /** The tool itself, which the policy may allow. */
    private readonly tool: Destination,
  ) {
    this.#outline = this.#read({ filesUnder: () => [] });
    const { steps, transfers } = this.#outline;
    this.#depth = transfers.length === 0 && steps.every(({ program }) => NON_READERS.has(program)) ? "named" : "all";
  }

  /** Throws if the command would carry a secret to a place that is not allowed. */
  check(): void {
    const line = this.#read({ spelledIn: (text) => this.memory.known.spelledIn(text).secrets });
    if (line.unread)
      throw new Refusal(`the command cannot be checked: ${line.unread}`, "Split it into smaller commands.");
    for (const transfer of [...line.transfers, ...line.steps.flatMap((step) => this.#linkedOrStaged(step, line))]) {
      const secrets = this.#carriedBy(transfer, line).filter((secret) => !this.#isAllowed(secret, transfer, line));
      if (secrets.length === 0) continue;
      const [to = ""] = this.#destinationOf(transfer).places;
      throw carrying(transfer.kind === "file" ? "copy" : "send", secrets, to, this.#advice(secrets, transfer.step));
    }
    for (const [index, step] of line.steps.entries()) this.#checkDownload(step, line.steps[index + 1]);
    const printed = [...(line.prints?.secrets.keys() ?? [])].filter((secret) => secret !== UNCHECKED);
    const encoder = line.steps.find((step) => line.prints?.via.includes(step.program) && this.#encodes(step));
    if (printed.length > 0 && encoder)
      throw new Refusal(
        `it would print secrets (${listed(printed.map(({ id }) => id))}) encoded by ${encoder.program}`,
        "Read the file as plain text instead.",
        { secrets: printed, to: "answer" },
      );
  }

  /** The command with the value of each placeholder that goes only to allowed places, and the secrets that were put back. */
  restored(): { command: string; secrets: Secret[]; to?: string } {
    const named = (text: string) =>
      (text.match(PLACEHOLDER) ?? []).flatMap((one) => this.memory.known.byPlaceholder(one) ?? []);
    const line = this.#read({ spelledIn: named });
    const secrets = unique(named(this.command)).filter((secret) => this.#mayBeRestored(secret, line));
    const awkward = secrets.filter(({ value }) => !needsNoQuoting(value));
    if (awkward.some((secret) => line.steps.some((step) => interprets(step) && holds(step, secret))))
      throw new Refusal(
        `${listed(awkward.map(({ id }) => id))} has signs that this command would misread`,
        "Write the file with a file tool, or match the line by its name and leave the value alone.",
      );
    const first = line.transfers.find((transfer) => secrets.some((secret) => transfer.secrets.has(secret)));
    const command = filledIn(
      this.command,
      PLACEHOLDER,
      (one) => secrets.find(({ placeholder }) => placeholder === one)?.value,
    );
    return { command, secrets, to: first && this.#destinationOf(first).places[0] };
  }

  /** The files that the command writes to. */
  get written(): string[] {
    return this.#outline.transfers.flatMap(({ kind, to }) => (kind === "file" ? [to] : []));
  }

  /** The files, folders and globs that it removes or replaces. */
  get removed(): string[] {
    return this.#outline.steps.flatMap((step) => {
      const [verb = "", ...words] = gitWordsOf(step);
      const paths = /^(rm|unlink|shred|truncate)$/.test(step.program) ? operandsOf(step) : [];
      if (step.program === "ln" && hasFlag(step, /^(-\w*f|--force)/))
        paths.push(
          ...operandsOf(step)
            .slice(1)
            .filter((to) => !/^\.$|\/$/.test(to)),
        );
      if (step.program === "mv") paths.push(...operandsOf(step).slice(0, -1));
      if (/^(checkout|restore|rm|mv)$/.test(verb)) paths.push(...words.filter((word) => !/^(-|\.$)/.test(word)));
      return paths.map((path) => posix.resolve(step.folder, path));
    });
  }

  #checkDownload(step: Step, next: Step | undefined): void {
    const { pages, folders, policy } = this.memory;
    const download = downloadIn(step, next);
    if (!download) return;
    for (const file of download.files) {
      const to = folders.destination(posix.resolve(step.folder, file));
      const barred = pages
        .heldIn(download.url)
        .filter((one) => !mayGo(policy, one, to) && !mayGo(policy, one, this.tool));
      if (barred.length > 0) throw carrying("copy", barred, to.places[0] ?? "", PRINT_FIRST);
    }
  }

  #read(changes: Partial<Knowledge>): Line {
    const { files, folders } = this.memory;
    return readLine(`cd ${shellQuote(this.folder)}\n${this.command}`, {
      workspace: folders.workspaces.find((folder) => `${this.folder}/`.startsWith(`${folder}/`)) ?? this.folder,
      home: folders.home,
      filesUnder: (path) => this.#under(path),
      lineOf: wholeLineOf,
      standingInGit: (path) => standingInGit(path, files),
      textOf: (path) => files.textOf(path),
      spelledIn: () => [],
      ...changes,
    });
  }

  #under(path: string): Holding[] {
    const { files } = this.memory;
    return cached(this.#holdings, path, () => {
      // A script may name a file in any folder.
      if (path === "/") return files.under(this.folder, "settings");
      if (posix.basename(path) !== ".git") return files.under(path, this.#depth);
      const tracked = files
        .under(posix.dirname(path), "settings")
        .filter(([file]) => standingInGit(file, files) === "tracked");
      return tracked.length > 0 ? [[path, tracked.flatMap(([, held]) => held)]] : [];
    });
  }

  /** A link to a secret file is a way to read it under another name, and `git add` puts one in the history. */
  #linkedOrStaged(step: Step, line: Line): Transfer[] {
    const [verb, ...words] = gitWordsOf(step);
    const under = (paths: string[]) => paths.flatMap((path) => this.#under(posix.resolve(step.folder, path)));
    const transfer = (kind: Transfer["kind"], to: string, holdings: Holding[]): Transfer[] => [
      {
        kind,
        to,
        step,
        via: [],
        secrets: new Map(holdings.flatMap(([, held]) => held.map((secret) => [secret, "sure"]))),
      },
    ];
    // A symbolic link is followed when a later command uses it.
    if (step.program === "ln" && (line.transfers.length > 0 || !hasFlag(step, /^(-\w*s|--symbolic)/))) {
      const paths = operandsOf(step);
      const to = posix.resolve(step.folder, paths.length > 1 ? (paths.pop() ?? "") : ".");
      return transfer(
        "file",
        to,
        paths.flatMap((path) => this.memory.files.under(posix.resolve(step.folder, path), "named")),
      );
    }
    if (verb !== "add" || hasFlag(step, /^(-u|--update|-n|--dry-run)$/)) return [];
    const paths = words.filter((word) => !word.startsWith("-"));
    const dropsRules = this.removed.some((path) => posix.basename(path) === ".gitignore");
    const taken = dropsRules || hasFlag(step, /^(-f|--force)$/) ? ["new", "ignored"] : ["new"];
    const added = under(paths.length > 0 ? paths : ["."]).filter(([file]) =>
      taken.includes(standingInGit(file, this.memory.files)),
    );
    return transfer("program", "git", added);
  }

  /** Running a program beside its secrets is ordinary work. So a guess counts only where the command itself stores or sends. */
  #carriedBy({ kind, step, via, secrets }: Transfer, { steps }: Line): Canary[] {
    if (runsContainer(step) && kind === "network") return [];
    const isDiff = via.includes("git") && steps.every((one) => /^(diff|format-patch|)$/.test(gitWordsOf(one)[0] ?? ""));
    const isFiltered = via.every((program) => isOnlyPrinter(program) || COPYING.test(program));
    const trustsGuess = kind === "program" ? isWrittenOut(step) : !isDiff && (kind === "network" || isFiltered);
    return [...secrets].flatMap(([secret, certainty]) =>
      (secret === UNCHECKED ? kind === "network" : certainty === "sure" || trustsGuess) ? [secret] : [],
    );
  }

  #destinationOf({ kind, to }: Transfer): Destination {
    if (kind === "file") {
      // Reading the file shows which secrets belong in it.
      this.memory.files.under(to, "named");
      return this.memory.folders.destination(to);
    }
    return {
      places: kind === "network" ? [place("network", to)] : to === "git" ? [place("git", "files")] : this.tool.places,
    };
  }

  #isAllowed(secret: Canary, transfer: Transfer, line: Line): boolean {
    const goes = (destination: Destination) => mayGo(this.memory.policy, secret, destination);
    if (goes(this.#destinationOf(transfer)) || goes(this.tool)) return true;
    if (transfer.kind !== "file" && transfer.to !== "git" && isGivenBack(secret, transfer.step)) return true;
    const mayHold = (path: string) => goes(this.memory.folders.destination(path));
    const { kind, to, step } = transfer;
    const [from = "", ...others] = kind === "file" && /^(cp|mv)$/.test(step.program) ? operandsOf(step) : [];
    return (
      (others.length === 1 && mayHold(posix.join(to, posix.basename(from)))) || isPartOfEdit(transfer, line, mayHold)
    );
  }

  #mayBeRestored(secret: Secret, line: Line): boolean {
    const carriers = line.transfers.filter(({ secrets }) => secrets.has(secret));
    const isHarmless = (step: Step) =>
      (isOnlyPrinter(step.program) && !disguises(step.program)) || carriers.some((transfer) => transfer.step === step);
    const users = line.steps.filter((step) => holds(step, secret));
    const isSearchedFor = users.length > 0 && users.every(({ program }) => /grep$|^(rg|ag|sed)$/.test(program));
    if (line.unread || !carriers.every((transfer) => this.#isAllowed(secret, transfer, line))) return false;
    if (users.length > 0 && users.every((step) => isGivenBack(secret, step))) return true;
    return (carriers.length > 0 || isSearchedFor) && users.every(isHarmless);
  }

  #encodes(step: Step): boolean {
    if (isWrittenOut(step)) return ENCODES_IN_CODE.test(codeIn(step));
    const isGiven =
      step.input.secrets.size > 0 ||
      operandsOf(step).some((path) => this.#under(posix.resolve(step.folder, path)).length > 0);
    return disguises(step.program) && isGiven && step.outputs.length === 0 && !hasFlag(step, /^(-d|--decode|-D)$/);
  }

  #advice(secrets: Canary[], { program }: Step): string {
    const homes = secrets.flatMap(({ homes }) =>
      homes.filter((home) => kindOf(home) === "file" && home !== "file:").slice(0, 1),
    );
    const names = listed(homes.map((home) => this.memory.folders.nameOf(nameOf(home))));
    const how = /^(docker|podman|npm)$/.test(program) ? `Name them in ${ignoreFileOf(program)}.` : LEAVE_OUT;
    return names ? `They are in ${names}. ${how}` : "Leave the secrets out, and refer to them by name.";
  }
}

/** A guess that a program printed may be an id, which the same program is then given, as in `docker stop ID`. */
function isGivenBack(secret: Canary, step: Step): boolean {
  if (!secret.homes.includes(programPlace(step.program)) || step.input.secrets.has(secret)) return false;
  const isId = ({ text, secrets }: Argument, at: number) =>
    !secrets.has(secret) || !(/[\s=]/.test(text) || TAKES_TEXT.test(step.args[at - 1]?.text ?? ""));
  return !SENDS_ANYTHING.test(step.program) && !interprets(step) && !disguises(step.program) && step.args.every(isId);
}

function holds({ args, input }: Step, secret: Canary): boolean {
  return [input, ...args].some(({ secrets }) => secrets.has(secret));
}
