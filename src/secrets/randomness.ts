import { wordList } from "../core/text.js";

export const SHORTEST_RANDOM = 16;

/**
 * How many bits it takes to say which letter follows another in a word, in hex, with a row for each of `a` to `z`. They
 * were counted over the words in the code and docs of this project's dependencies.
 */
const LETTER_BITS = wordList(`
  9544b75a5a6353c5a343668869 38783a9a45928938c4463acb6b 3b693bc35b449b2aa4735cbb7b 4885187928a57849a54858a96c
  4843656979a55375733486847a 3b9934ac2cb4983ac4654cbb5c 489929543bb46459c34648ab89 2a992aac3b97683ac4745bcc7c
  5645555cab845235a543a5c7c6 3c8929c75c88a73789283977cc 487616673986856797366b6b7c 3885279a3b839937c955579c4c
  25a82aac38965833c9595acb8c 4943362849668647a833669c7b 7654766b69644254c355454899 3a9729965c938a34c3545bbb7c
  8cc98cac9cc789c9a68a1caccc 386527693c675537b544678c5c 5a4827a43b76784499424a8b6b 3a6929942cb68947c4455c8b5c
  5456465c5b934374c333a9c9ca 2a9a1b8c3cc98a4cc89989baab 39b83a832ba6a33ac349abba9c 494838b73cc76c92c88299b76a
  5667467b49844342c5348a4c87 38891ab93ca67648c77b7c7c56`);
const [SMALL, CAPITAL, DIGIT] = [0, 1, 2];
/** The bits for a step from one kind of character, by row, to another. Between letters of one word they are added to the letters' own. */
const STEP_BITS = [
  [0, 8, 10],
  [0, 1, 10],
  [11, 8, 4],
];
/** What a character of a generated value takes: between one of 36 and one of 62. */
const RANDOM_BITS = 5.5;
/** Above this lie 998 in 1,000 random values of sixteen characters, and 2 in 1,000 names in code that are as long or longer. */
const ODD = 4;
const SHORTEST_STRETCH = 7;
/** However plain a word is, it takes no more than this from the random characters that follow it. */
const MOST_FOR_A_WORD = 16;

const KINDS = new Int8Array(128).map((_, code) =>
  [/[a-z]/, /[A-Z]/, /\d/].findIndex((kind) => kind.test(String.fromCharCode(code))),
);
/** In half bits. */
const PAIR_ODDNESS = new Int8Array(128 * 128).map((_, pair) => {
  const [first, second] = [pair >> 7, pair & 127];
  const [from = -1, to = -1] = [KINDS[first], KINDS[second]];
  if (from < 0 || to < 0) return 0;
  const isInWord = from !== DIGIT && (to === SMALL || (to === CAPITAL && from === CAPITAL));
  const letter = isInWord ? Number.parseInt(LETTER_BITS[(first & 31) - 1]?.[(second & 31) - 1] ?? "", 16) : 0;
  return 2 * (letter + (STEP_BITS[from]?.[to] ?? 0) - RANDOM_BITS);
});

const HEX = /(?<![A-Za-z\d])[\dA-Fa-f]{16,}(?![A-Za-z\d])|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/**
 * How many bits likelier a part of a text is to come from a generator than from someone who writes words and names. Only
 * its stretches of letters and digits that speak for a generator count, and they must have twelve characters together.
 */
export function oddnessOf(text: string, start = 0, end = text.length, shortest = SHORTEST_STRETCH): number {
  let [total, length, bits, from] = [0, 0, 0, start];
  for (let at = start, previous = 0; at <= end; at++) {
    const code = at < end ? text.charCodeAt(at) : 0;
    if (code < 128 && (KINDS[code] as number) >= 0) {
      bits = Math.max(bits + (PAIR_ODDNESS[(previous << 7) | code] as number), -2 * MOST_FOR_A_WORD);
      previous = code;
      continue;
    }
    if (bits > 0 && at - from >= shortest) {
      total += bits;
      length += at - from;
    }
    previous = bits = 0;
    from = at + 1;
  }
  return length >= Math.min(12, end - start) ? total / 2 : 0;
}

/** Whether a value seems to have been generated. `parseHTML5Document` and `backup-2026-04-11` do not. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 128);
  if (sample.length < SHORTEST_RANDOM) return false;
  if (oddnessOf(sample) > ODD) return hasDifferent(sample, 7);
  const hex = HEX.exec(sample)?.[0];
  return hex !== undefined && /[a-f]/i.test(hex) && /\d/.test(hex) && hasDifferent(hex, 6);
}

/** A stricter test, for a short value that nothing else marks, such as a generated password. */
export function isThoroughlyMixed(value: string): boolean {
  return oddnessOf(value.replace(/[^A-Za-z\d]/g, "")) > 1.2 * value.length;
}

function hasDifferent(text: string, wanted: number): boolean {
  let different = 0;
  for (let at = 0; at < text.length && different < wanted; at++)
    different += Number(text.indexOf(text.charAt(at)) === at);
  return different >= wanted;
}
