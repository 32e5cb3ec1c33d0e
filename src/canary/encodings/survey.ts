import { codeUnits, unitTable } from "../code-units.js";

/** The runs of a text that could be hex or base32, so that the rest of it does not pay for decoding them. */
export interface Survey {
  hex: string;
  base32: string;
}

const [HEX, CAPITAL, SMALL, DIGIT, LETTER, IGNORED] = [1, 2, 4, 8, 16, 32];
/** Dots and dashes cut base32 into the labels of a host name. */
const CLASSES = unitTable(
  (character) =>
    [/[\da-fx:,-]/i, /[A-Z2-7.-]/, /[a-z2-7.-]/, /\d/, /[a-z]/i, /[\s'"\\]/].reduce(
      (bits, pattern, bit) => bits | (Number(pattern.test(character)) << bit),
      0,
    ),
  IGNORED,
);
/** Hex of text has a digit in every byte, and an SSN has nine bytes. */
const FEWEST_HEX_DIGITS = 9;
const SHORTEST_BASE32 = 15;

/**
 * The first pass keeps four counts in the bytes of one number: digits in a hex run, characters in a run of capitals,
 * digits in a run of small letters, and characters in a word. Each grows in steps that set the byte's `FULL` bit
 * no later than its run could be worth decoding.
 */
const FULL = 64;
const ANY_FULL = FULL * 0x01010101;
const COUNTERS = [
  { run: HEX | IGNORED, counts: DIGIT, needed: FEWEST_HEX_DIGITS },
  { run: CAPITAL | IGNORED, counts: DIGIT | LETTER, needed: SHORTEST_BASE32 },
  { run: SMALL | IGNORED, counts: DIGIT, needed: 2 },
  { run: SMALL, counts: DIGIT | LETTER, needed: SHORTEST_BASE32 },
];
const perClass = (byteFor: (bits: number, counter: (typeof COUNTERS)[number]) => number) =>
  new Int32Array(2 * IGNORED).map((_, bits) =>
    COUNTERS.reduce((all, counter, index) => all | (byteFor(bits, counter) << (8 * index)), 0),
  );
const STEPS = perClass((bits, { counts, needed }) => (bits & counts ? Math.ceil(FULL / needed) : 0));
const CONTINUED = perClass((bits, { run }) => (bits & run ? 0x7f : 0));

/** Finds the runs, looking through white space and quotes. Only the stretches that a quick pass picks are read closely. */
export function survey(text: string): Survey {
  const units = codeUnits(text);
  const found = { hex: "", base32: "" };
  const isInRun = (at: number) => (CLASSES[units[at] as number] as number) & (HEX | CAPITAL | SMALL | IGNORED);
  for (let end = 0; ; ) {
    let start = nextLikelyRun(units, end, text.length);
    if (start === text.length) break;
    for (end = start; end < text.length && isInRun(end); ) end++;
    while (start > 0 && isInRun(start - 1)) start--;
    addRuns(found, text, units, start, end);
  }
  return { hex: found.hex.replace(/[^\da-fx:,-]+/gi, ""), base32: found.base32.replace(/[^a-z2-7]+/gi, "") };
}

function nextLikelyRun(units: Uint16Array, start: number, end: number): number {
  let counts = 0;
  for (let at = start; at < end; at++) {
    const bits = CLASSES[units[at] as number] as number;
    counts = (counts + (STEPS[bits] as number)) & (CONTINUED[bits] as number);
    if (counts & ANY_FULL) return at;
  }
  return end;
}

function addRuns(found: Survey, text: string, units: Uint16Array, start: number, end: number): void {
  let hexStart = start;
  let hexDigits = 0;
  let capitalStart = start;
  let capitals = 0;
  let smallStart = start;
  let smalls = 0;
  let smallDigits = 0;
  let word = 0;
  let hasLongWord = false;
  for (let at = start; at <= end; at++) {
    const bits = at < end ? (CLASSES[units[at] as number] as number) : 0;
    if (bits & IGNORED) {
      word = 0;
      continue;
    }
    const isDigit = bits & DIGIT ? 1 : 0;
    const counts = bits & (DIGIT | LETTER) ? 1 : 0;
    if (bits & HEX) hexDigits += isDigit;
    else {
      if (hexDigits >= FEWEST_HEX_DIGITS) found.hex += text.slice(hexStart, at);
      hexStart = at + 1;
      hexDigits = 0;
    }
    if (bits & CAPITAL) capitals += counts;
    else {
      if (capitals >= SHORTEST_BASE32) found.base32 += text.slice(capitalStart, at);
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
      if (hasLongWord || (smalls >= SHORTEST_BASE32 && smallDigits > 1)) found.base32 += text.slice(smallStart, at);
      smallStart = at + 1;
      smalls = smallDigits = word = 0;
      hasLongWord = false;
    }
  }
}
