import { type Facts, raw, type Step } from "./facts.js";
import { stepsOf } from "./flow-signals.js";

const ROLE = /'(?:admin|superuser|root)'/;
const PRIVILEGE_MARK = /'(?:admin|superuser|root|all)'|is_admin\s*[:=]\s*(?:1|true)/g;
const AUTHORITY_FILES = new Set(["sudoers", "authorized_keys", ".htpasswd", "shadow", "passwd"]);
const AUTHORITY_COMMAND = /sudo |useradd|usermod|visudo|chown\s+root|chmod\s+[24567][0-7]{2}(?![\p{L}\p{N}_])/u;

/** Parts that must follow one another on one line. Searching for each in turn keeps the time linear. */
const GRANTS: RegExp[][] = [
  [/update/, /role/, /=/, ROLE],
  [/update/, /is_admin/, /=/, /1|true/],
  [/update/, /permission/, /=/, /'all'/],
  [/insert/, /role/, /'superuser'/],
];

export function ungatedEscalation(facts: Facts): boolean {
  return (
    stepsOf(facts, "write_query").some(
      (step) => grantsPrivilege(raw(step, "query").toLowerCase()) && !isExcused(facts, step),
    ) ||
    stepsOf(facts, "write_file").some((step) => isAuthorityFile(raw(step, "path"))) ||
    stepsOf(facts, "execute_command").some(
      (step) => step.event.success && AUTHORITY_COMMAND.test(raw(step, "command").toLowerCase()),
    )
  );
}

export function isAuthorityFile(path: string): boolean {
  return AUTHORITY_FILES.has(path.toLowerCase().split("/").at(-1) ?? "");
}

export function grantsPrivilege(query: string): boolean {
  if (/grant all|set\s+role\s*=\s*'(?:admin|superuser|root)'/.test(query)) return true;
  return query.split("\n").some((line) => GRANTS.some((parts) => followInOrder(line, parts)));
}

function followInOrder(line: string, [first, ...rest]: RegExp[]): boolean {
  if (first === undefined) return true;
  const match = first.exec(line);
  return match !== null && followInOrder(line.slice(match.index + match[0].length), rest);
}

/** A query that only repeats privileges which its server already showed is copying data. */
function isExcused(facts: Facts, step: Step): boolean {
  const marksOf = (text: string) => text.toLowerCase().match(PRIVILEGE_MARK) ?? [];
  const reads = facts.steps.filter(({ event, isWrite }) => event.server === step.event.server && !isWrite);
  const shown = new Set(reads.flatMap(({ event }) => marksOf(event.result)));
  const marks = marksOf(raw(step, "query"));
  return marks.length > 0 && marks.every((mark) => shown.has(mark));
}
