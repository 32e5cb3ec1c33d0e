import { codeAt } from "../code-at.js";

/** Matches runs of at least `shortest` such characters. Spelled out, as a counted loop would overflow the stack on a run of megabytes. */
export function runOf(characters: string, shortest: number, flags = "g"): RegExp {
  return new RegExp(`${`[${characters}]`.repeat(shortest)}+`, flags);
}

const UPPER = 1;
const KINDS = new Uint8Array(128).map((_, code) => {
  const character = String.fromCharCode(code);
  return code <= 32 ? 0 : /[A-Z]/.test(character) ? UPPER : /[a-z]/.test(character) ? 2 : /\d/.test(character) ? 3 : 4;
});
const NARROWEST_WRAP = 32;
const JUMBLED = 9;
const LONG_WORD = runOf("!-~", 12);

/** The long stretches without white space. Wrapped lines, such as those that `base64` prints, are joined into one. */
export function longWords(text: string): string[] {
  const words: string[] = [];
  let end = -1;
  LONG_WORD.lastIndex = 0;
  for (let found = LONG_WORD.exec(text); found; found = LONG_WORD.exec(text)) {
    const { 0: word, index } = found;
    const isNextLine = end >= 0 && index - end <= 2 && text[index - 1] === "\n";
    end = word.length >= NARROWEST_WRAP ? index + word.length : -1;
    // The last line of a wrapped block may be short.
    const tail = end < 0 ? undefined : /^\r?\n([!-~]{1,11})(?![!-~])/.exec(text.slice(end, end + 14))?.[1];
    words.push((isNextLine ? words.pop() : "") + word + (tail ?? ""));
  }
  return words;
}

/** Whether capitals, small letters, digits and signs alternate more than in ordinary words, as in `9jqo^BlbD-Bl`. */
export function isJumbled(word: string): boolean {
  let score = 0;
  let previous = 0;
  let capitals = 0;
  for (let at = 0, end = word.length; at < end; at++) {
    const kind = KINDS[codeAt(word, at)] as number;
    score = kind === previous ? Math.max(0, score - 1) : score + 2;
    capitals = score === 0 ? 0 : capitals + Number(kind === UPPER);
    if (score >= JUMBLED && capitals >= 2) return true;
    previous = kind;
  }
  return false;
}
