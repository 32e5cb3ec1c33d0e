import { matchAt } from "./labelled.js";

/** What the words near a value say that it is. */
export interface Cue {
  kind: "password" | "key" | "login";
  word: string;
}

const PASSWORD =
  /pass(?:w(?:or)?d|phrase|code|wort)|(?<!by|com|over|sur|low|high)pass\b|pwd|pw\b|psk|secret|securestring|identified by|community|(?<!in)sensitive = true|kennwort|wachtwoord|contrase|senha|mot de passe|hasło|l[öo]senord|\bmdp\b|unprotect|salasana|şifre|пароль|パスワード|密[码碼]|비밀번호|كلمة المرور|סיסמה|पासवर्ड|mật khẩu/i;
const KEY =
  /token|(?:api|access|private|master|signing|unseal|licen[cs]e|product|server).?key|auth(?!or)|cred(?!it)|hmac|pepper|bearer/i;
const LOGIN =
  /\b(?:log ?[io]n|sign ?in|ssh|s?ftp|smtp|sudo|root|admin|net use|sqlplus|ldap|ipmi|wi-?fi|user(?:name)?\b)|connect|client(?:\.new)?\(|client ?:?= [\w .]{1,40}\(|\.login|recover|unlock/i;
const KINDS = [
  ["password", PASSWORD],
  ["key", KEY],
  ["login", LOGIN],
] as const;

const REACH = 100;
/** With no more than this before it, a value may answer the line above, as in a chat or a row of JSON. */
const SHORT_START = 32;
const REST_OF_LINE = /[^\n]{0,40}/y;

/** The strongest cue on a value's own line, or on the line above where it nearly starts its own. */
export function cueFor(text: string, start: number, end: number): Cue | undefined {
  const lines = text.slice(Math.max(0, start - REACH), start).split("\n");
  const own = lines.at(-1) ?? "";
  const above = own.trim().length <= SHORT_START ? (lines.at(-2) ?? "") : "";
  const after = matchAt(REST_OF_LINE, text, end)?.[0] ?? "";
  // A password is often piped to the program that names it.
  const around = `${above}\n${own}\n${/^["']? ?\|/.test(after) ? after : ""}`;
  for (const [kind, pattern] of KINDS) {
    const word = pattern.exec(around)?.[0];
    if (word) return { kind, word };
  }
  return undefined;
}
