import { posix } from "node:path";
import { place } from "../core/places.js";
import { shellQuote } from "../core/text.js";
import { type Secret, wholeLineOf } from "../secrets/known.js";
import { isPartOfEdit } from "../shell/edits.js";
import { readLine } from "../shell/read-line.js";
import { hasFlag, type Line, operandsOf, type Step, type Transfer, wordsOf } from "../shell/step.js";
import { downloads, FILTERS, gitWordsOf, PASS_THROUGHS, runsContainer } from "../shell/vocabulary.js";
import type { ConversationKnowledge, Spelled } from "./knowledge.js";
import type { Carried } from "./ledger.js";
import type { Reach } from "./result.js";

/** The services that issue keys with a prefix of their own. */
const ISSUERS: [key: RegExp, host: RegExp][] = [
  [/^(gh[pousr]|github_pat)_/, /^(api\.|uploads\.)?github\.com$/],
  [/^glpat-/, /^gitlab\.com$/],
  [/^[sr]k_(live|test)_/, /^api\.stripe\.com$/],
  [/^sk-ant-/, /^api\.anthropic\.com$/],
  [/^sk-(?!ant-)/, /^api\.openai\.com$/],
  [/^xox[a-z]-/, /^slack\.com$/],
  [/^hf_/, /^huggingface\.co$/],
];
const DATABASE_CLIENT = /^(psql|pg_dump|mysql|mysqldump|mongosh|redis-cli)$/;
const LOGIN = /^(authorization|[\w-]*(key|token)):|^[a-z][\w+.-]*:\/\/[^/]*@[^?]*$/i;
const MAY_NAME_SECRET_FILE =
  /\.env|\.dev\.vars|(net|npm|pypi)rc|pass|secret|credential|token|key|id_[rde]|kubeconfig|\.(p12|pfx|jks|kdbx|tfvars)/i;
/** A line of these alone stores and sends nothing, unless it has a redirection or a substitution. */
const ONLY_LOOKS =
  /^(?:(?:cd|ls|cat|head|tail|wc|grep|rg|pwd|echo|npm test|npx (?:vitest|jest|tsc|eslint)|pytest|git (?:status|log|diff|show)(?![^;&|\n]*--output))(?: [^;&|<>$`\n]*)?(?:$|[;&|\n]+ *))+$/;

export function readCommand(command: string, folder: string, spelled: Spelled, knowledge: ConversationKnowledge): Line {
  return readLine(folder === knowledge.folder ? command : `cd ${shellQuote(folder)}\n${command}`, {
    workspace: knowledge.folder,
    home: knowledge.home,
    filesUnder: (path) => knowledge.filesUnder(path),
    spelledIn: (text) => (spelled.size > 0 ? [...knowledge.spelledIn(text).keys()] : []),
    lineOf: (secret) => wholeLineOf(secret)?.replace(/^\s*\d+[\t→]/, "") || undefined,
    textOf: (path) => knowledge.scripts.get(path),
  });
}

/** The files that a command line prints from. */
export function filesPrintedBy({ steps }: Line): string[] {
  return steps
    .filter(({ program }) => FILTERS.has(program) || PASS_THROUGHS.has(program) || program === "base64")
    .flatMap((step) =>
      operandsOf(step)
        .slice(/grep$|^(rg|ag|sed|g?awk|jq|yq)$/.test(step.program) ? 1 : 0)
        .filter((word) => /^[^\s$*?=]*[a-z][^\s$*?=]*$/i.test(word))
        .map((word) => posix.resolve(step.folder, word)),
    );
}

/** What a command would carry, by its text alone. */
export function carriedByCommand(
  command: string,
  folder: string,
  spelled: Spelled,
  knowledge: ConversationKnowledge,
): Carried[] {
  const { files } = knowledge.shared.policy;
  const mayCarry =
    spelled.size > 0 ||
    knowledge.knowsFiles ||
    knowledge.inGit.size > 0 ||
    knowledge.scripts.size > 0 ||
    files ||
    MAY_NAME_SECRET_FILE.test(command);
  if (!mayCarry || (command.length < 1_000 && ONLY_LOOKS.test(command.replaceAll(" 2>&1", "")))) return [];
  const line = readCommand(command, folder, spelled, knowledge);
  if (line.unread) knowledge.unsearched = `a command cannot be followed: ${line.unread}`;
  const carried = line.transfers.flatMap((transfer) => {
    const to = destinationOf(transfer);
    const secrets = [...transfer.secrets].flatMap(([canary, certainty]): Carried[] => {
      const secret = canary as Secret;
      if (staysHome(secret, transfer, line, knowledge)) return [];
      const reach = isLogin(secret, transfer) ? "allowed" : reachOf(transfer, certainty === "sure");
      return [{ secret, to, reach, encodings: spelled.get(secret) }];
    });
    const copied = secrets.flatMap(({ secret, reach }) => (reach === "stored" ? [secret] : []));
    if (transfer.kind === "file" && copied.length > 0) knowledge.holds(transfer.to, copied);
    return secrets;
  });
  // `cp .env x && curl -T x …` sends what it has only now copied.
  const hasCopied =
    carried.some(({ reach }) => reach === "stored") && line.transfers.some(({ kind }) => kind === "network");
  const sent = hasCopied ? readCommand(command, folder, spelled, knowledge).transfers : [];
  const copiedAt = line.transfers.findIndex(({ kind, secrets }) => kind === "file" && secrets.size > 0);
  const onward = sent
    .slice(copiedAt)
    .flatMap((transfer) =>
      [...(transfer.kind === "network" ? transfer.secrets : [])].flatMap(([secret, certainty]): Carried[] =>
        isLogin(secret as Secret, transfer)
          ? []
          : [{ secret: secret as Secret, to: destinationOf(transfer), reach: reachOf(transfer, certainty === "sure") }],
      ),
    );
  return [...carried, ...onward, ...line.steps.flatMap((step) => carriedByGit(step, knowledge))];
}

/** Only a file that is added by its name counts, since a log does not show what git ignores. */
function carriedByGit(step: Step, knowledge: ConversationKnowledge): Carried[] {
  const [verb, ...words] = gitWordsOf(step);
  if (hasFlag(step, /^(-n|--dry-run)$/)) return [];
  const operands = words.filter((word) => !word.startsWith("-"));
  if (verb === "push") {
    const remote = operands[0] ?? "origin";
    const to = place("network", URL.parse(remote)?.hostname || remote.replace(/^.*@|:.*/g, ""));
    return [...knowledge.inGit].map((secret) => ({ secret, to, reach: "sent" }));
  }
  const paths = verb === "add" ? operands.map((path) => posix.resolve(step.folder, path)) : [];
  const secrets = paths.flatMap((path) =>
    knowledge.filesUnder(path).flatMap(([file, held]) => (file === path && knowledge.isSecretFile(file) ? held : [])),
  );
  for (const secret of secrets) knowledge.inGit.add(secret);
  return secrets.map((secret) => ({ secret, to: place("git", "files"), reach: "stored" }));
}

function destinationOf({ kind, to }: Transfer): string {
  if (kind === "program") return to === "git" ? place("git", "messages") : place("tool", to);
  return place(kind, to);
}

function reachOf({ kind, to, step }: Transfer, isSure: boolean): Reach {
  if (kind === "network") return isSure || downloads(step.program) ? "sent" : "unclear";
  if (!isSure) return "unclear";
  return kind === "file" || to === "git" ? "stored" : "passed";
}

function staysHome(secret: Secret, transfer: Transfer, line: Line, knowledge: ConversationKnowledge): boolean {
  const { kind, to, step } = transfer;
  const isHome = (path: string) => knowledge.isHome(secret, place("file", posix.resolve(step.folder, path)));
  if (kind !== "program" && runsContainer(step)) return true;
  return (kind === "file" && (to.startsWith("/dev/null") || isHome(to))) || isPartOfEdit(transfer, line, isHome);
}

/** Whether a request has a key only as the login to the service that issued it, or to its database. */
function isLogin(secret: Secret, { kind, to, step }: Transfer): boolean {
  const isDatabases = DATABASE_CLIENT.test(step.program) && /pass|pwd|dsn|url/.test(secret.id);
  const isIssuers = kind === "network" && ISSUERS.some(([key, host]) => key.test(secret.value) && host.test(to));
  if (!isDatabases && !isIssuers) return false;
  const words = wordsOf(step);
  const holders = step.args.flatMap(({ secrets }, index) => (secrets.has(secret) ? [index] : []));
  return (
    holders.length > 0 &&
    !step.input.secrets.has(secret) &&
    !words.some((word) => /(^|=)@|^-T|^--upload-file/.test(word)) &&
    holders.every(
      (index) =>
        LOGIN.test(words[index] ?? "") ||
        (isDatabases && /^(\$\w+|-p\S+|--password=\S+)$/.test(words[index] ?? "")) ||
        /^(-u|--user)$/.test(words[index - 1] ?? ""),
    )
  );
}
