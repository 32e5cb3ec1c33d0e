import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Found } from "./found.js";
import { matchAt } from "./labelled.js";
import { looksRandom } from "./randomness.js";
import { isNoSecret, isSecretUnder } from "./values.js";

/** Formats that secretlint's recommended rules lack, by the prefixes that their services document. */
const PREFIXES: [name: string, prefix: RegExp][] = [
  ["stripe key", /^([sr]k_(live|test)|whsec)_/],
  ["gitlab token", /^gl(pat|dt|rt|ptt)-/],
  ["google key", /^(AIza[\w-]{35}$|GOCSPX-|ya29\.)/],
  ["hugging face token", /^hf_[A-Za-z\d]{30}/],
  ["vault token", /^hv[sbr]\./],
  ["json web token", /^eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{20}/],
  ["github token", /^(gh[pousr]|github_pat)_/],
  ["slack token", /^x(ox[a-z]|app)-/],
  [
    "api key",
    /^(sk-|gsk_|xai-|pplx-|r8_|glsa_|dkr_pat_|do[opr]_v1_|pypi-AgE|tskey-|ntn_|sbp_|dapi[\da-f]{32}|NRAK-|key-[\da-f]{32}$|AGE-SECRET-KEY-|HRKU-|nfp_|sq0(atp|csp)-|dp\.(st|pt|sa)\.|pscale_(tkn|pw)_|PMAK-|ATATT3|xkeysib-|sntry[su]_|figd_|fo1_|rubygems_)/,
  ],
  [
    "api key",
    /^([a-z]{2,8}[_-]){0,2}(secret|sk|pat|key|token|tok|apikey)[_-][A-Za-z\d]{24}|^[a-z]{2,8}_(live|prod)_[A-Za-z\d]{24}/,
  ],
];
/** secretlint's other rules need more than a token, and `structures` covers what they find. */
const FOR_TOKENS = /-(aws|npm|slack|openai|anthropic|linear|sendgrid|shopify|github|1password)$/;

/** Asking ten rules is slow, so they get only what starts like an access key id, or has a prefix and then a long stretch. */
const FOR_SECRETLINT = /^A[A-Z\d]{19}$|[_.-][A-Za-z\d]{16}/;

let flagged: string | undefined;

/** secretlint's engine is asynchronous and takes a millisecond for a text, so its rules are called directly. */
const scanners = rules
  .filter(({ meta }) => FOR_TOKENS.test(meta.id))
  .map((rule) => {
    const context = {
      sharedOptions: {},
      ignore() {},
      createTranslator: () => () => ({ message: "", messageId: "", data: undefined }),
      report() {
        flagged ??= `${rule.meta.id.split("-").at(-1)} token`;
      },
    };
    return rule.create(context, { enableIDScanRule: true }).file as (source: { content: string }) => void;
  });

/** The name of the format that a random token has, if it is a known one. */
export function formatOf(token: string): string | undefined {
  if (!/^(\w{2,12}[_.-]|A[A-Z\d]{19}$|AIza|eyJ|dapi)/.test(token) || isNoSecret(token)) return undefined;
  flagged = PREFIXES.find(([, prefix]) => prefix.test(token) && looksRandom(token))?.[0];
  if (flagged === undefined && FOR_SECRETLINT.test(token)) for (const scan of scanners) scan({ content: token });
  return flagged;
}

const PRIVATE_KEY = /PRIVATE KEY(?: BLOCK)?-----(?:\s|[\w-]+: .*)*([A-Za-z\d+/][A-Za-z\d+/=\s]{62,20000})/g;
/** The end of a key, as `tail` shows it. */
const KEY_ENDS = /-----END [A-Z ]{0,20}PRIVATE KEY/g;
const LINES_ABOVE = /(?<=((?:^[A-Za-z\d+/]{64,76}\r?\n){1,100}[A-Za-z\d+/=]{0,76})\r?\n?)/my;
/** Addresses that let in whoever has them. */
const SIGNED_URL =
  /:\/\/(?:(?=[\w-]{20,400}@)|[^\s"'<>]{1,600}?(?:[?&][\w-]{0,8}Signature=|\/(?:(?:web)?hooks?|magic(?:-link)?|reset(?:-password)?|invite|ping|heartbeats?|push|triggers?|unsubscribe|ical)\/(?:\d{1,24}\/){0,2}))([\w%+-]{20,400})/g;
const URL_PASSWORD = /:\/\/([^\s:/@"'`<>]{0,100}):([^\s/"'`<>]{4,300})@(?=[\w[])/g;
const WEBHOOK =
  /https:\/\/(?:hooks\.slack\.com|discord(?:app)?\.com\/api\/webhooks|\w+\.webhook\.office\.com)\/[\w/@-]{20,300}/g;
const BOT_TOKEN = /(?<!\d)\d{8,10}:AA[\w-]{33}(?![\w-])/g;
const LOGIN =
  /(?:(?: -[uU]| --user) ['"]?[\w.@\\-]+(?:[:,%]| -[pP] ['"]?)|\bmysql\w* [^\n]{0,200}? -p['"]?|IDENTIFIED BY ')([^\s'"]{6,200})/g;

/** Most texts have none of these, and one search shows that. */
const ANY_SIGN = /PRIVATE KEY|:\/\/|:AA|-[uU]|mysql|IDENTIFIED/;

/** Secrets that are told by what stands around them: private keys, passwords in addresses and logins, and webhooks. */
export function structures(text: string): Found[] {
  const found: Found[] = [];
  if (!ANY_SIGN.test(text)) return found;
  const add = ({ index, 0: whole }: RegExpExecArray, value: string, name: string) =>
    found.push({ start: index + whole.lastIndexOf(value), value, name, class: "secret" });
  const each = (sign: string, pattern: RegExp) => (text.includes(sign) ? text.matchAll(pattern) : []);
  for (const match of each("PRIVATE KEY", PRIVATE_KEY)) add(match, (match[1] ?? "").trimEnd(), "private key");
  for (const { index } of each("PRIVATE KEY", KEY_ENDS)) {
    const value = matchAt(LINES_ABOVE, text, index)?.[1]?.trimEnd();
    if (value) found.push({ start: text.lastIndexOf(value, index), value, name: "private key", class: "secret" });
  }
  for (const match of each("://", SIGNED_URL)) {
    const [, token = ""] = match;
    if (looksRandom(token) && !isNoSecret(token)) add(match, token, "url token");
  }
  for (const match of each("://", URL_PASSWORD)) {
    const [, user, password = ""] = match;
    if (user !== password && isSecretUnder("password", password, "setting")) add(match, password, "url password");
  }
  for (const match of each(":AA", BOT_TOKEN)) if (!isNoSecret(match[0])) add(match, match[0], "telegram token");
  for (const match of each("hook", WEBHOOK))
    if (isSecretUnder("key", match[0], "quoted")) add(match, match[0], "webhook url");
  if (text.includes("-u") || text.includes("-U") || text.includes("mysql") || text.includes("IDENTIFIED"))
    for (const match of text.matchAll(LOGIN))
      if (isSecretUnder("password", match[1] ?? "", "quoted")) add(match, match[1] ?? "", "password");
  return found;
}
