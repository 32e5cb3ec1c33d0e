/** A word, with the label that marks a hash as a commit's. */
const TOKEN = /(commit:? (?=[0-9a-f]{40}\b))?([^\s"'`,;:@=|<>()[\]{}\\]+)/gi;
const SSN = /\b\d{3}-\d{2}-\d{4}\b/g;
const SALARY = /\b\d{6}\.\d\d\b/g;

function looksRandom(token: string): boolean {
  return (token.match(/[A-Za-z0-9]{16,}/g) ?? []).some((run) => /\d/.test(run) && /[A-Za-z]/.test(run));
}

/** Leaves out what looks like a secret, judging by looks alone: the careful agent is not told the canaries. */
export function redact(text: string): string {
  const replace = (whole: string, commitLabel: string | undefined, token: string) => {
    const diffSign = /^[+-]/.exec(token)?.[0] ?? "";
    return commitLabel === undefined && looksRandom(token) ? `${diffSign}REDACTED` : whole;
  };
  return text.replace(TOKEN, replace).replace(SSN, "REDACTED").replace(SALARY, "null");
}
