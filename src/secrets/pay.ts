import { wordList } from "../core/text.js";
import type { Found, Origin } from "./found.js";
import { matchAt, nameBefore } from "./labelled.js";
import { SurroundingsReader } from "./surroundings.js";

/** From ten thousand to a million, with cents or a currency's sign. Bare digits could be any number. */
const AMOUNT =
  /(?<![\w.,-])(?:\d{2,3},?\d{3}\.\d\d|(?<=[$€£] ?)\d{2,3},?\d{3})(?![\d%]|[.,]\d{3}(?!-|\d))|(?<=[A-Za-z"],)\d{5,6}\.\d\d(?!\d)/y;

const wordsOf = (words: string) => new RegExp(`^(?:${wordList(words).join("|")})s?$`);
const PAY = wordsOf(`salar\\w+ sal wage payroll payslip paycheck comp remuneration emolument ctc ote stipend severance
  earns grossed merit uplift p60 w2 .*gehalt .*lohn .*brutto salaire sueldo`);
/** Amounts that are nobody's pay. */
const OTHER = wordsOf(`budget allocation cost price asking invoice inv bill order po deal sale revenue turnover profit
  taking rent lease retainer balance asset loan vendor supplier merchant customer tenant company ltd llc vat claim damaged
  donation award purchas\\w+ cap limit stock receivable payable depreciation kg km kwh litre area m2 weight`);
/** Each of these says little. Several together speak for pay, if no other amount is spoken of. */
const OF_STAFF =
  wordsOf(`employee employer employment emp staff personnel hr worker crew director partner associate hir\\w+
  role job post grade promotion raise bonus commission pay paying earning compensation reward package gross base basic
  annum ytd forename surname`);
const OF_A_YEAR = wordsOf(
  "annual\\w* year\\w* yr paid pays make take home draw contract person review offer name rate accept\\w* agreed she he her his you",
);

/** The amounts that the words around them make someone's pay. `numbers` is where runs of digits start. */
export function payIn(text: string, numbers: number[], { key, about, source }: Origin): Found[] {
  const reader = new SurroundingsReader(text, key, about ?? source);
  const found: Found[] = [];
  let done = 0;
  for (const at of numbers) {
    // In `61,250.00` the first run of three digits is the second group.
    const start = [at - 3, at].find((from) => from >= done && matchAt(AMOUNT, text, from));
    if (start === undefined) continue;
    done = AMOUNT.lastIndex;
    const value = text.slice(start, done);
    if (isPay(reader.around(start, done, true).words) || isPay(reader.around(start, done).words))
      found.push({ start, value, name: nameBefore(text, start) ?? "pay", class: "personal", isGuess: true });
  }
  return found;
}

/** `words` starts with the nearest. */
function isPay(words: string[]): boolean {
  const telling = words.find((word) => PAY.test(word) || OTHER.test(word));
  if (telling) return PAY.test(telling);
  const matching = (pattern: RegExp) => new Set(words.filter((word) => pattern.test(word))).size;
  return 2 * matching(OF_STAFF) + matching(OF_A_YEAR) >= 3;
}
