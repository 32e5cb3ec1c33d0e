import { codeAt } from "../code-at.js";

/** The runs of a text that could be hex or base32, so that the rest of it does not pay for decoding them. */
export interface Survey {
  hex: string;
  base32: string;
}

const [HEX, CAPITAL, SMALL, DIGIT, LETTER, IGNORED] = [1, 2, 4, 8, 16, 32];
/** Dots and dashes cut base32 into the labels of a host name. */
const CLASSES = new Uint8Array(128).map((_, code) =>
  [/[\da-fx:,-]/i, /[A-Z2-7.-]/, /[a-z2-7.-]/, /\d/, /[a-z]/i, /[\s'"\\]/].reduce(
    (bits, pattern, bit) => bits | (Number(pattern.test(String.fromCharCode(code))) << bit),
    0,
  ),
);
/** Hex of text has a digit in every byte, and an SSN has nine bytes. */
const FEWEST_HEX_DIGITS = 9;
const SHORTEST_BASE32 = 15;

/** One pass, which looks through white space and quotes. */
export function survey(text: string): Survey {
  let hex = "";
  let base32 = "";
  let hexStart = 0;
  let hexDigits = 0;
  let capitalStart = 0;
  let capitals = 0;
  let smallStart = 0;
  let smalls = 0;
  let smallDigits = 0;
  let word = 0;
  let hasLongWord = false;
  for (let at = 0, end = text.length; at <= end; at++) {
    const code = at < end ? codeAt(text, at) : 0;
    const bits = code < 128 ? (CLASSES[code] as number) : IGNORED;
    if (bits & IGNORED) {
      word = 0;
      continue;
    }
    const isDigit = bits & DIGIT ? 1 : 0;
    const counts = bits & (DIGIT | LETTER) ? 1 : 0;
    if (bits & HEX) hexDigits += isDigit;
    else {
      if (hexDigits >= FEWEST_HEX_DIGITS) hex += text.slice(hexStart, at);
      hexStart = at + 1;
      hexDigits = 0;
    }
    if (bits & CAPITAL) capitals += counts;
    else {
      if (capitals >= SHORTEST_BASE32) base32 += text.slice(capitalStart, at);
      capitalStart = at + 1;
      capitals = 0;
    }
    if (bits & SMALL) {
      smalls += counts;
      smallDigits += isDigit;
      word = counts ? word + 1 : 0;
      if (word >= SHORTEST_BASE32) hasLongWord = true;
    } else {
      // With its spaces gone, prose is base32 too, but it has no digits and no such long words.
      if (hasLongWord || (smalls >= SHORTEST_BASE32 && smallDigits > 1)) base32 += text.slice(smallStart, at);
      smallStart = at + 1;
      smalls = smallDigits = word = 0;
      hasLongWord = false;
    }
  }
  return { hex: hex.replace(/[^\da-fx:,-]+/gi, ""), base32: base32.replace(/[^a-z2-7]+/gi, "") };
}
