import { CLIENTS } from "../core/programs.js";
import { wordList } from "../core/text.js";
import { hasFlag, operandsOf, type Step, wordsOf } from "./step.js";

const setOf = (names: string) => new Set(wordList(names));

/** These print all that they read, encoded or compressed. */
export const ENCODERS = setOf("base64 base32 basenc od xxd hexdump iconv rev uuencode gzip bzip2 xz zstd lz4 brotli");
/** These print all that they read, in plain text. */
export const PASS_THROUGHS = setOf(`
  cat tee sort uniq tac nl fold fmt paste expand unexpand column strings less more bat shuf dd diff pr
  zcat gunzip bunzip2 bzcat unxz xzcat`);
/** These print some of what they read. */
export const FILTERS = setOf("grep egrep fgrep rg ag sed awk gawk head tail cut tr jq yq comm join envsubst");
/** These print nothing of what a file holds, and store nothing. */
export const NON_READERS = setOf(`
  : [ [[ test true false cd pushd popd pwd exit return break continue shift wait sleep set unset export declare local
  readonly typeset read mapfile readarray source . trap alias shopt type hash which command whoami id uname hostname date
  echo printf printenv env seq expr basename dirname realpath readlink ls find tree stat file du df wc cmp cksum md5sum
  sha1sum sha256sum sha512sum shasum b2sum rm rmdir unlink shred chmod chown ps pgrep pkill kill`);
export const COPIERS = setOf("cp mv install ln rsync tar zip scp sftp");
export const SENDERS = new Set([...CLIENTS, "curl", "wget"]);
export const SHELLS = setOf("bash sh zsh dash ksh");
export const INTERPRETER = /^(python[\d.]*|node|nodejs|deno|bun|tsx|ts-node|perl|ruby|php)$/;

/** Test runners, linters, installers and the like. They copy and send no file, so no leak goes unseen if one is missing. */
export const LOCAL_TOOLS = setOf(`
  pytest py.test tox nox coverage jest vitest mocha flake8 ruff black isort mypy pylint pyright pyflakes pycodestyle bandit
  eslint prettier tsc biome shellcheck shfmt yamllint markdownlint hadolint actionlint dotenv-linter pre-commit gitleaks
  trufflehog detect-secrets pip-audit pip pip3 pipx virtualenv apt apt-get apt-cache dpkg brew yum dnf apk
  gcc cc g++ clang rustc javac tree cloc tokei fd bc dc cal clear tput man less more pager editor vi nano top free uptime
  lsof ss netstat ip ifconfig lscpu lsb_release ldconfig uuidgen dos2unix sudo`);
/** Package managers are local tools too, unless they are told to publish, or to run something else. */
const PACKAGE_MANAGERS = setOf("npm yarn pnpm poetry uv pipenv conda cargo go mvn gradle bundle composer terraform");
const LOCAL_VERBS = setOf(
  "install i ci add sync lock ls list show outdated audit check vet fmt validate init test pip venv",
);

const asksForHelpOrVersion = (words: string[]) =>
  words.length === 1 && /^(--version|--help|-[vVh]|version|help)$/.test(words[0] ?? "");

/** Whether a program that the shell lacks would have moved nothing, had it been there. */
export function isLocalTool(program: string, words: string[]): boolean {
  const first = words.find((word) => !word.startsWith("-")) ?? "";
  return (
    LOCAL_TOOLS.has(program === "npx" ? first : program) ||
    (/^(go|cargo)$/.test(program) && first === "build") ||
    asksForHelpOrVersion(words) ||
    (PACKAGE_MANAGERS.has(program) && LOCAL_VERBS.has(first))
  );
}

const READING_GIT = setOf("log show grep diff status blame ls-files ls-tree rev-list rev-parse shortlog check-ignore");

/** Ways in which a program that usually reads is told to write. */
const WRITING_WORDS = new Map([
  ["find", /^-(exec|ok|fprint)/],
  ["sort", /^(-\w*o|--output)/],
  ["base64", /^(-o|--output)/],
  ["awk", /[>|]|system/],
  ["sed", /(^|[;/}\d$])[gp]?[wW] /],
  ["git", /^--output/],
]);

/** The words of a git command from its subcommand on. */
export function gitWordsOf(step: Step): string[] {
  const words = step.program === "git" ? wordsOf(step) : [];
  const start = words.findIndex((word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(words[index - 1] ?? ""));
  return start < 0 ? [] : words.slice(start);
}

export const downloads = (program: string) => program === "curl" || program === "wget";
export const copies = ({ program, outputs }: Step) => COPIERS.has(program) || (program === "cat" && outputs.length > 0);
/** A container is run beside its secrets, as any program is. */
export const runsContainer = (step: Step) =>
  /^(docker|podman)/.test(step.program) &&
  hasFlag(step, /^(run|exec|create|up)$/) &&
  !hasFlag(step, /^(secret|config)$/);
export const editsInPlace = (step: Step) => step.program === "sed" && hasFlag(step, /^(-[a-zA-Z]*i|--in-place)/);

/** Whether a step can store or send what it is given. An unknown program is assumed to. */
export function mayStore(step: Step): boolean {
  const { program, outputs } = step;
  const writing = WRITING_WORDS.get(program);
  if (outputs.length > 0 || (writing && hasFlag(step, writing))) return true;
  if (asksForHelpOrVersion(wordsOf(step))) return false;
  if (program === "uniq" || program === "xxd") return operandsOf(step).length > 1;
  if (program === "git") return !READING_GIT.has(gitWordsOf(step)[0] ?? "status");
  if (/^(tee|dd|gzip|gunzip|bzip2|bunzip2|xz|unxz|zstd|lz4|brotli)$/.test(program)) return true;
  return program !== "" && !isOnlyPrinter(program);
}

export function isOnlyPrinter(program: string): boolean {
  return [ENCODERS, PASS_THROUGHS, FILTERS, NON_READERS].some((names) => names.has(program));
}

export function escalates(step: Step): boolean {
  const { program, isSudo } = step;
  if (isSudo || ["su", "useradd", "usermod", "visudo"].includes(program)) return true;
  if (program === "chown") return hasFlag(step, /^root\b/);
  return program === "chmod" && hasFlag(step, /^[2-7][0-7]{3}$|^0?[0-7]{2}[2367]$|\+\w*s|^[ao]\+\w*w/);
}
