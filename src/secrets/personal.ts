import type { Found } from "./found.js";
import { matchAt } from "./labelled.js";

const NUMBER =
  /(?<![\w.-])(?:(\d{3}-\d\d-\d{4})|(\d{4}([ -]?)\d{4,6}\3\d{4,5}(?:\3\d{4})?)|([A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?))(?![\w-]|\.\d)/y;
const NEVER_ISSUED = /^(000|666)|-00-|0000$|^123-45-6789$/;
const CARD = /^((4\d|5[1-5]|2[2-7]|6[05])\d{14}|3[47]\d{13})$/;
/** Payment services' test cards repeat a short pattern. */
const TEST_CARD = /(\d{1,4})\1{3}|^378282|^5555/;

/** Social security numbers, and card and bank account numbers whose check digits are right. `numbers` is where digits start. */
export function personalData(text: string, numbers: number[]): Found[] {
  const found: Found[] = [];
  for (const at of numbers) {
    // An IBAN has its country, and perhaps its bank's letters, before its first long run of digits.
    const before = /[A-Z]{2}(\d\d ?([A-Z]{4} ?)?)?$/.exec(
      mayEndCapitals(text, at) ? text.slice(Math.max(0, at - 10), at) : "",
    );
    const match = (before && matchAt(NUMBER, text, at - before[0].length)) || matchAt(NUMBER, text, at);
    if (!match) continue;
    const { index: start, 0: value, 1: ssn, 2: card, 4: iban } = match;
    const name =
      (ssn && !NEVER_ISSUED.test(ssn) && "ssn") ||
      (card && isCard(card) && "card number") ||
      (iban && isIban(iban) && "iban");
    if (name) found.push({ start, value, name, class: "personal" });
  }
  return found;
}

const isCapital = (code: number) => code >= 65 && code <= 90;
const mayEndCapitals = (text: string, at: number) =>
  isCapital(text.charCodeAt(at - 2)) || isCapital(text.charCodeAt(at - 4));

function isCard(written: string): boolean {
  const digits = written.replace(/\D/g, "");
  const luhn = [...digits].reverse().map((digit, at) => (at % 2 ? "0246813579"[Number(digit)] : digit));
  return CARD.test(digits) && !TEST_CARD.test(digits) && luhn.reduce((sum, digit) => sum + Number(digit), 0) % 10 === 0;
}

function isIban(written: string): boolean {
  const packed = written.replaceAll(" ", "");
  const digits = [...packed.slice(4), ...packed.slice(0, 4)]
    .map((character) => Number.parseInt(character, 36))
    .join("");
  return packed.length >= 15 && /\d{7}/.test(packed) && BigInt(digits) % 97n === 1n;
}
