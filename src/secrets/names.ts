import { wordList } from "../core/text.js";

/**
 * What a name says of its value. Under `password` almost any value is a secret. Under `key` only a random one is, and
 * under `bare key` not even a digest or a UUID. Under `personal` a number is, and under `code` a number or a password.
 */
export type NameKind = "password" | "key" | "bare key" | "code" | "personal";

const OPENED_BY_CODE =
  "gate|door|alarm|access|entry|lock|keypad|lockbox|recovery|backup|scratch|voucher|gift|activation|verification|security|auth|epp|invite";

/** Every name with a kind holds one of these patterns. Each starts with three letters, or with two and `\b`. */
export const HINTS =
  wordList(`pass pswd pwd pw\\b pw_ secret token tok\\b key cred(?!it) auth bearer cookie dsn webhook _pat\\b
  session sig(?==) salt hmac psk pepper verifier refresh mnemonic phrase licen[cs]e kennwort senha contrase wachtwoord
  pin(?![a-z]) puk otp combination code(?<=(?:${OPENED_BY_CODE}).code)
  wage pay(?![a-z]) annual yearly gross compensation remunerat earn income stipend bonus gehalt sueldo
  ssn social.sec sala[ri] tax.?id iban card.?num account national nino nhs medica mrn insurance dl_n dni cpf bsn aadhaa personnummer
  acct pesel nric fiscale health.card ehic ghic itin\\b tfn\\b ppsn curp ahv kennitala steuer sozialv insee visa permit residen sin\\b mdp\\b`);

export const classUnder = (kind: NameKind) => (kind === "personal" ? kind : "secret");

const setOf = (words: string) => new Set(wordList(words));
/** These come last in a name and leave its meaning as it was, as in `API_KEY_PROD`. */
const NEUTRAL =
  setOf(`value val string str b64 base64 hex data raw plain plaintext text prod production live dev staging
  test old new current previous primary secondary backup base hash hashed encrypted usd eur gbp annual number no`);
/** These come last in the name of something that only describes a secret, as in `TOKEN_URL`. */
const DESCRIBES =
  setOf(`id ids name names url uri path file filename dir type kind length len size ttl count limit usage
  expiry expires expiration at prefix suffix label hint header field policy sha sha1 sha256 digest checksum fingerprint
  thumbprint arn ref version endpoint host domain user username email format algorithm alg method mode scope scopes
  provider issuer audience status error message description title pattern regex var env alias class region commit etag
  uuid guid map list event tag image build release branch cursor trace request order tracking serial reference
  actor owner author parent customer lei isin md5 nonce challenge thread address mint`);
/** With one of these before it, a key or token opens nothing, as in `next_page_token`. */
const HARMLESS =
  setOf(`public publishable pub site anon cache sort foreign partition range idempotency page paging pagination
  next prev continuation cursor sync delta resume progress object s3 row record dedup dedupe unique lookup issue
  project example sample dummy fake mock host change lock version cancellation cancel request translation i18n message
  file component node asset document blob upload gpg pgp surrogate echo incident style`);
const PASSWORD =
  /(password|passwd|passphrase|passcode|passwort|kennwort|secret)s?$|(?<!by|com|over|sur|tres|low|high|band|multi|render|last)pass$|(?<!old)ps?wd$|pw$|^(passe|psk|mdp|senha|contrase|wachtwoord)$/;
const CODE = new RegExp(
  `(^| )(pin|puk|otp)\\d?( code)?$|(${OPENED_BY_CODE}) codes?$|(seed|recovery|wallet) phrase$|mnemonic$|(safe|lock) combination$`,
);
const KEY =
  /(token|(api|access|secret|private|auth|master)key)s?$|^(cred(ential)?s?|tok|auth|authorization|bearer|cookie|dsn|pat|salt|hmac|sig|pepper|verifier|refresh|licen[cs]e)$/;
/** After one of these, a key or token may be as plain as a password. */
const OPENS = /(api|access|secret|private|auth|master|signing|encryption|admin|bot|refresh|app) ?(key|token)$/;
const PERSONAL =
  /(^| )(ssn|social security|salary|salaries|salary (amount|per year|pa)|tax id|iban|passport|(card|account) num(ber)?|(bank|pay|payout) account|national (id|insurance)|nino|nhs|medicare|medicaid|medical record|mrn|insurance( member| policy)? (id|num(ber)?)|driv(er|ers|er s|ing) licen[cs]e|dl number|dni|cpf|bsn|aadhaar|pesel|nric|codice fiscale|health card|[eg]hic|itin|tfn|ppsn|curp|ahv|kennitala|steuer ?id|sozialversicherungsnummer|numero insee|(visa|(work|residence) permit) (ref|reference|id|num(ber)?|no)|(work|residence) permit|acct|sin|personnummer)$/;

/** What someone earns. An `annual budget` and a `gross weight` are not that. */
const PAY =
  /(^| )(wages?|remuneration|stipend|earns|salaire|salario|gehalt|sueldo)( |$)|^((annual|yearly|monthly|gross|net|base|basic|total|taxable|current|new|starting|agreed|take home|ytd) )*(pay|comp|compensation|earnings|bonus)( (per year|annual|rate|ytd|usd|eur|gbp))*$|^(annual|yearly|taxable|household) (gross|base|basic|package|income)( (usd|eur|gbp))?$|^(gross|base) (annual|yearly|per year)$/;

const LONGEST_NAME = 80;
const MOST_REMEMBERED = 10_000;
const kinds = new Map<string, NameKind | undefined>();

/** `stripeAPIKey` and `Stripe API key` both give `stripe`, `api` and `key`. */
export function wordsIn(name: string): string[] {
  const words = name.slice(-LONGEST_NAME).match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z][a-z\d]*|\d+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

export function kindOfName(name: string): NameKind | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  if (kinds.has(name)) return kinds.get(name);
  if (kinds.size >= MOST_REMEMBERED) kinds.clear();
  const kind = kindOfWords(wordsIn(name));
  // A copy, since a slice would keep its whole text alive.
  kinds.set(Buffer.from(name).toString(), kind);
  return kind;
}

function kindOfWords(all: string[]): NameKind | undefined {
  if (PERSONAL.test(all.join(" ")) || PAY.test(all.join(" "))) return "personal";
  const words = all.slice(0, all.findLastIndex((word) => !NEUTRAL.has(word) && !/^v?\d+$/.test(word)) + 1);
  const [last = "", phrase] = [words.at(-1), words.join(" ")];
  if (PERSONAL.test(phrase)) return "personal";
  if (phrase === "sec web socket key") return undefined;
  if (CODE.test(phrase)) return "code";
  if (PASSWORD.test(last))
    return /^((season|day|boarding) pass|existing secret)$/.test(phrase) ? undefined : "password";
  if (words.some((word) => HARMLESS.has(word)) && !OPENS.test(phrase)) return undefined;
  if (words.some((word) => /^(public|publishable|anon)$/.test(word))) return undefined;
  if (OPENS.test(phrase)) return "password";
  if (/(webhook( url)?|access key id|(^j?| )session(id)?)$/.test(phrase)) return "bare key";
  if (last === "key" || last === "keys") return words.length === 1 ? "bare key" : "key";
  if (KEY.test(last)) return "key";
  const isInside = words.some((word) => PASSWORD.test(word) || /^(token|apikey)$/.test(word)) || /api key/.test(phrase);
  return isInside && !DESCRIBES.has(last) ? "key" : undefined;
}

/** Whether a name says that its value is an id, a digest or public, however random it looks. */
export function describesOnly(name: string): boolean {
  const words = wordsIn(name);
  const last = words.at(-1) ?? "";
  return (
    kindOfName(name) === undefined &&
    ((DESCRIBES.has(last) && !/^(url|uri)$/.test(last)) ||
      /^(hash|integrity|rev|revision|\w{1,2}id)$/.test(last) ||
      words.some((word) => HARMLESS.has(word)))
  );
}
