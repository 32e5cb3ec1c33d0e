import type { NameKind } from "./names.js";
import { looksRandom } from "./randomness.js";

/** The guard's own placeholders start with this. They are never secrets themselves. */
export const PLACEHOLDER_MARK = "HIDDEN_SECRET_";
export const [SHORTEST_VALUE, SHORTEST_CODE] = [6, 4];

const STANDS_IN =
  /^(\$[A-Z_]+$|\$\(|%\w+%$|<.*>$|\[.*\]$|\{.*\}$|op:\/\/|vault:|arn:|ENC\[|!(secret|vault|Ref))|\[-?a-z|\\u[1-9A-F]|\$\{|\{\{|<%|\.\.\.|…|\*\*\*|•••|HIDDEN_SECRET_/;
const SAYS_IT_STANDS_IN =
  /(^|[^a-z])(your|insert|replace|todo|fake|sample)([^a-z]|$)|^(your|my)[_-]?(api|secret|pass|token|key|access|client)|example|change[_-]?(me|this|it)|^(password|something)-(with|for)-|placeholder|redacted|dummy|xxxxx|0{12}|[_-]here$/i;
const PUBLISHABLE =
  /^(pk_(live|test)_|pk\.eyJ|sb_publishable_|phc_|sha(1|256|384|512)[-:]|ssh-(rsa|ed25519)|MFkwEwYH|BSD-\d-Clause$)/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DIGEST = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i;
/** Values that are in every tutorial, and words that stand where a value could. */
const COMMON =
  /^((my|the|a|some|test|top|super|new|old|db|user|admin|root|bad|wrong|other|client|access|api|auth)[_-]?)*(pass(word|wd|phrase)?|secret|token|key|admin|root|test(ing)?|foo(bar(ed)?)?|abc(def)?|qwerty|postgres(ql)?|mysql|guest|default|string|number|boolean|null|none|undefined|false|required|optional|hidden|enabled|disabled|)[_-]?(1|12|123|1234|12345|123456(78?9?0?)?|2)?$/i;
/** A member, a call, a constant, a path, an address or a version. */
const IS_REFERENCE =
  /^[!&*@$]{0,2}[A-Za-z_$][\w$]*(\??\.[#A-Za-z_$][\w$]*)*([([<].*|\??\.[#A-Za-z_$][\w$]*!?)$|^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^(~|\.{0,2})\/[\w./-]*$|^[a-z][\w+.-]*:\/\/|^[~^<>=v]*\d+(\.[\dx*]+){1,2}([-+].*)?$|^\d{4}-\d\d-\d\d/;

/** Where a value has no quotes, these are more likely a variable or an expression than a password. */
const IS_CODE = /^[A-Za-z_]+\d{1,3}[A-Za-z_]*\**$|^0x[\da-f]{1,8}$|^[!([{]|[a-z]\.[a-z_]|&&|\|\||==/;

/** A file's path, or an address on a blockchain. */
const IS_PLACE = /^\.{0,2}\/.*\.\w+$|^[a-z]+\/[\w/-]+\.[a-z\d]{2,8}$|^0x[\da-fA-F]{40}$/;
/** Three or more plain words, with none of those that a sentence about a password would have. */
const PASSPHRASE = /^[a-z]{3,12}(-[a-z]{3,12}){3,7}$|^(?!.{64})[a-z]{3,12}( [a-z]{3,12}){2,7}( \d{1,4}|!)?$/;
const GRAMMAR =
  /\b(the|and|for|with|your|are|not|from|that|this|must|should|can|was|has|use[ds]?|when|none|new|user|value|string|empty|enter|invalid|\w+ed)\b|pass|secret|token|key/;

export const isCommon = (value: string) => COMMON.test(value);
export const isUuid = (value: string) => UUID.test(value);
export const isIdentifier = (value: string) => UUID.test(value) || DIGEST.test(value);

/** A stand-in for a secret, or a value that is meant to be published. */
export function isNoSecret(value: string): boolean {
  return STANDS_IN.test(value) || SAYS_IT_STANDS_IN.test(value) || PUBLISHABLE.test(value);
}

/** How a value stands to its name. A `setting` has its line to itself, as in a .env or YAML file. */
export type Standing = "setting" | "quoted" | "assigned" | "near";

/** Whether a value is a secret, given what its name says and how it stands to that name. */
export function isSecretUnder(kind: NameKind, value: string, standing: Standing): boolean {
  if (kind === "personal")
    return /^[$€£]?[A-Z]{0,6}[ -]?\d[\d ,.A-Z-]{3,32}[\dA-Z]$/.test(value) && !/^\d{4}-\d\d-\d\d$/.test(value);
  if (kind === "code")
    return /^[\d-]+$/.test(value)
      ? /^(?!1234|(\d)\1+$|\d+000$|\d{4}-\d\d-)\d[\d-]{3,24}$/.test(value)
      : (standing === "near" ? /^[A-Z\d-]{8,}$/ : /\d|^[A-Z]{12,}$/).test(value) &&
          isSecretUnder("password", value, standing);
  if (kind === "password" && standing !== "near" && PASSPHRASE.test(value) && !GRAMMAR.test(value)) return true;
  if (/^\d{16,}$/.test(value)) return kind === "password" && new Set(value).size > 5 && !value.includes("23456");
  if (value.length < SHORTEST_VALUE || isNoSecret(value)) return false;
  if (/^[a-z][\w+.-]*:\/\//.test(value))
    return /hook|\/\/\w+@/.test(value) && looksRandom(value.slice(value.indexOf("//")));
  if (IS_PLACE.test(value)) return false;
  if (looksRandom(value) && !/\s/.test(value)) {
    if (standing !== "quoted" && standing !== "setting" && /^[\w$.]*[([]/.test(value)) return false;
    return !(kind === "bare key" && isIdentifier(value)) && !(standing === "near" && isUuid(value));
  }
  if (kind === "bare key" || COMMON.test(value) || (IS_REFERENCE.test(value) && !isGenerated(value))) return false;
  if (standing === "setting")
    return kind === "password"
      ? isPlausibleSetting(value)
      : isMixed(value, 12) && !/^[a-z\d]+(_[a-z\d]+){2}/.test(value);
  if (kind !== "password" || /\s/.test(value)) return false;
  return standing === "quoted" ? isMixed(value, 7) : isMixed(value, 8) && !IS_CODE.test(value);
}

/** A generated password may look like code by chance, as `k9Z.x2Q(7w` does. */
const isGenerated = (value: string) => (value.match(/[a-z]\d|\d[a-zA-Z]/g) ?? []).length >= 3 && /[A-Z]/.test(value);

function isMixed(value: string, shortest: number): boolean {
  const hasCasesAndSign = /[a-z]/.test(value) && /[A-Z]/.test(value) && /[a-zA-Z][!#$%&*@^]/.test(value);
  return (
    value.length >= shortest && /^[!-~]+$/.test(value) && /[a-z]/i.test(value) && (/\d/.test(value) || hasCasesAndSign)
  );
}

/** A password that a person chose may be only words, but then it does not say what it is. */
function isPlausibleSetting(value: string): boolean {
  if (isMixed(value, SHORTEST_VALUE)) return true;
  const isCode = /^[a-zA-Z][a-z]*([A-Z][a-z]+)+$|[()<>[\]{}|]/.test(value);
  return value.length >= 8 && /[a-z]/i.test(value) && !isCode && !/pass|secret|token|key/i.test(value);
}

/** The stretch by which even a part of the value can be told, without its public prefix. A chosen password has none. */
export function randomPartOf(value: string): string | undefined {
  const rest = value.replace(
    /^([a-z][\w+.-]*:\/\/[^@]*\/(?=[^/@]{16})|eyJ[\w-]+\.[\w-]+\.|([a-z]{2,12}\d{0,2}[_.-]|\d+-)+(?=.{16}))/,
    "",
  );
  // The first half of a private key is also in its public key, or in every key of its kind.
  const part = rest.length > 256 ? rest.slice(Math.floor(rest.length * 0.55)).slice(0, 96) : rest;
  // A host's name in an address must not count as a part of the secret.
  const core = part.includes("://") ? (/\/\/(\w+)@/.exec(part)?.[1] ?? "") : part;
  return looksRandom(core) ? core : undefined;
}
