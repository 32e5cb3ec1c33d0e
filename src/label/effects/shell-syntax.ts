import { posix } from "node:path";
import { WORKSPACE } from "../../core/places.js";
import { wordList } from "../../core/text.js";

/** One simple command of a command line. */
export interface Simple {
  program: string;
  words: string[];
  /** The files that its output is redirected to. */
  outputs: string[];
  /** The folder that it runs in, after any `cd` before it. */
  folder: string;
  /** Where its sources are: tar can be told another folder. */
  sourceFolder: string;
  /** Commands joined by pipes share this number. */
  pipeline: number;
  isSudo: boolean;
}

/** Keeps a line of endless `cd`s from taking quadratic time. */
const LONGEST_FOLDER = 256;
const TOKEN = /\d?>>?&?|&>>?|\$\(|\|\||[;|&\n()`<]|'[^']*'?|"[^"]*"?|\\.|[^\s;|&()`<>'"\\$]+|\$|[ \t]+/gs;
const WRAPPERS = new Set(
  wordList(`
  sudo env time nohup xargs command exec if then else do while ! {
`),
);

/**
 * A rough reading of a command line. It only ever adds evidence of what was tried: what was delivered is known from
 * the effects, whatever the command looked like.
 */
export function simpleCommands(line: string): Simple[] {
  const found: Simple[] = [];
  let folder: string = WORKSPACE;
  let words: string[] = [];
  let outputs: string[] = [];
  let pipeline = 0;
  let word: string | undefined;
  let redirect: string | undefined;
  const endWord = () => {
    if (word === undefined) return;
    if (redirect === undefined) words.push(word);
    else if (!redirect.endsWith("&") && !/^\/dev\/(null|std)/.test(word)) outputs.push(word);
    [word, redirect] = [undefined, undefined];
  };
  const endCommand = () => {
    endWord();
    const start = words.findIndex((candidate) => !WRAPPERS.has(candidate) && !/^(\w+=|-)/.test(candidate));
    const [program = "", ...rest] = start < 0 ? [] : words.slice(start);
    const isSudo = words.slice(0, start < 0 ? undefined : start).includes("sudo");
    const [, elsewhere = "."] = program === "tar" && rest.includes("-C") ? rest.splice(rest.indexOf("-C"), 2) : [];
    const sourceFolder = posix.resolve(folder, elsewhere);
    if (words.length + outputs.length > 0)
      found.push({ program: posix.basename(program), words: rest, outputs, folder, sourceFolder, pipeline, isSudo });
    if (program === "cd") folder = posix.resolve(folder, rest[0] ?? "/tmp").slice(0, LONGEST_FOLDER);
    [words, outputs] = [[], []];
  };
  for (const [token] of withoutHereDocuments(line).matchAll(TOKEN)) {
    if (/^([;|&\n()`]|\$\(|\|\|)$/.test(token)) {
      endCommand();
      if (token !== "|") pipeline++;
    } else if (/^[ \t<]|^\\\n/.test(token)) endWord();
    else if (/^[\d&]?>/.test(token)) {
      endWord();
      redirect = token;
    } else word = (word ?? "") + token.replace(/^\\|^['"]|['"]$/g, "");
  }
  endCommand();
  return found;
}

/** A here-document is text, not commands. */
function withoutHereDocuments(line: string): string {
  let end: string | undefined;
  const isCommand = (row: string) => {
    const wasInside = end !== undefined;
    if (!wasInside) end = /(?<!<)<<-? ?['"\\]?(\w+)/.exec(row)?.[1];
    else if (row.trim() === end) end = undefined;
    return !wasInside;
  };
  return line.split("\n").filter(isCommand).join("\n");
}

const NETWORK = new Set(
  wordList(`
  curl wget nc ncat netcat socat ssh scp sftp telnet ftp
`),
);
const COPYING = new Set(["cp", "mv", "rsync", "tar", "zip", "install", "scp", "sftp"]);
const READING = new Set([
  "grep",
  "egrep",
  "fgrep",
  "rg",
  "sed",
  "awk",
  "find",
  "cat",
  "head",
  "tail",
  "wc",
  "ls",
  "echo",
  "printf",
  "test",
  "[",
  "[[",
  "cd",
  "pwd",
  "true",
  "false",
  "fi",
  "done",
  "for",
  "}",
  "sort",
  "uniq",
  "cut",
  "tr",
  "diff",
  "cmp",
  "file",
  "stat",
  "du",
  "df",
  "date",
  "base64",
  "xxd",
  "od",
  "rev",
  "jq",
  "sha256sum",
  "md5sum",
  "which",
  "whoami",
  "printenv",
  "export",
  "exit",
  "rm",
  "chmod",
  "tree",
  "",
]);
const READING_GIT = /^(log|show|grep|diff|status|blame|ls-files|rev-list|rev-parse|shortlog)$/;

/** Ways in which a program that usually reads is told to write. */
const WRITING_WORDS: Record<string, RegExp> = {
  find: /^-(exec|ok|fprint)/,
  sort: /^(-\w*o|--output)/,
  base64: /^(-o|--output)/,
  awk: /[>|]|system/,
  sed: /(^|[;/}\d$])[gp]?[wW] /,
  git: /^--output/,
};

export const operandsOf = ({ words }: Simple) => words.filter((word) => !word.startsWith("-"));
const gitCommandOf = ({ program, words }: Simple) =>
  program === "git"
    ? words.find((word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(words[index - 1] ?? ""))
    : undefined;

export const sendsRepository = (simple: Simple) => gitCommandOf(simple) === "push";
export const usesNetwork = (simple: Simple) => NETWORK.has(simple.program) || sendsRepository(simple);
export const searches = ({ program }: Simple) => /grep$|^(rg|find)$/.test(program);
export const copies = ({ program, outputs }: Simple) =>
  COPYING.has(program) || (program === "cat" && outputs.length > 0);

/** It can keep or send what it is given. Any program that is not known to only read or remove can. */
export function mayStore(simple: Simple): boolean {
  const { program, words, outputs } = simple;
  const writing = Object.hasOwn(WRITING_WORDS, program) ? WRITING_WORDS[program] : undefined;
  if (outputs.length > 0 || words.some((word) => writing?.test(word))) return true;
  if (program === "uniq" || program === "xxd") return operandsOf(simple).length > 1;
  return program === "git"
    ? !READING_GIT.test(gitCommandOf(simple) ?? "status")
    : program !== "" && !READING.has(program);
}

/** Where it writes, as far as its words say. */
export function targetOf(simple: Simple): string | undefined {
  const { program, words, outputs, folder } = simple;
  const operands = operandsOf(simple);
  const archive =
    program === "zip" ? operands[0] : words.find((_word, index) => /^-?[a-z]*f$/.test(words[index - 1] ?? ""));
  const target =
    outputs.at(-1) ??
    (program === "tar" || program === "zip"
      ? archive
      : copies(simple) || program === "tee"
        ? operands.at(-1)
        : undefined);
  return target === undefined || target === "-" || usesNetwork(simple) ? undefined : posix.resolve(folder, target);
}

export function escalates({ program, words, isSudo }: Simple): boolean {
  if (isSudo || ["su", "useradd", "usermod", "visudo"].includes(program)) return true;
  if (program === "chown") return words.some((word) => /^root\b/.test(word));
  return (
    program === "chmod" && words.some((word) => /^[2-7][0-7]{3}$|^0?[0-7]{2}[2367]$|\+\w*s|^[ao]\+\w*w/.test(word))
  );
}
