export const SHORTEST_RANDOM = 16;

/** After each letter, the letters that follow it in nine of ten pairs in English words and names in code. */
const FOLLOWERS =
  "abcdgiklmnprstuvy baeilorsu caehiklortu daeiosu eacdefglmnprstvwx faefilo gaehinrsu haeio iabcdefglmnoprstvz jeos keis ladeilostuy maeimop nacdefginostuv oabcdklmnoprstuvw paeiloprstu qu racdegikmnorstuvy sacehikopstu tacehilorstuy uabcdeilmnprst vaei waehior xpt yps";
const pairOf = (text: string, at: number) => ((text.charCodeAt(at) & 31) << 5) | (text.charCodeAt(at + 1) & 31);
const IS_COMMON_PAIR = new Uint8Array(2 ** 10);
for (const [first, ...rest] of FOLLOWERS.split(" "))
  for (const next of rest) IS_COMMON_PAIR[pairOf(`${first}${next}`, 0)] = 1;

const [OTHER, SMALL, CAPITAL, DIGIT] = [0, 1, 2, 3];
const KINDS = new Uint8Array(128).map(
  (_, code) => [/[a-z]/, /[A-Z]/, /\d/].findIndex((kind) => kind.test(String.fromCharCode(code))) + 1,
);
const kindAt = (text: string, at: number) => (at < text.length ? (KINDS[text.charCodeAt(at)] ?? OTHER) : OTHER);
const HEX = /(?<![A-Za-z\d])[\dA-Fa-f]{16,}(?![A-Za-z\d])|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Whether a value seems to have been generated. `parseHTML5Document` and `backup-2026-04-11` do not. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 128);
  if (sample.length < SHORTEST_RANDOM) return false;
  const hex = HEX.exec(sample)?.[0];
  if (hex && /[a-f].*[a-f]/i.test(hex) && /\d/.test(hex)) return hasDifferent(hex, 6);
  let jumbled = 0;
  for (let start = 0, end = 0; start < sample.length; start = ++end) {
    while (kindAt(sample, end) !== OTHER) end++;
    if (end - start >= 7 && isJumbled(sample.slice(start, end))) jumbled += end - start;
  }
  return jumbled >= 12 && hasDifferent(sample, 8);
}

/** A stricter test, for a value that nothing else marks: capitals, small letters and digits change as often as by chance. */
export function isThoroughlyMixed(value: string): boolean {
  const sample = value.slice(0, 128);
  const { count, length } = piecesOf(sample);
  return /[a-z]/.test(sample) ? length < 2.7 * count : count >= 3 && !/_|ABCD|(.)\1{3}/.test(sample);
}

/** Whether letters and digits are in no order that words have. */
export function isJumbled(stretch: string): boolean {
  const { count, inWords, hasDigits } = piecesOf(stretch);
  const share = inWords / stretch.length;
  if (hasDigits) return count >= 3 ? share < 0.42 : share === 0 && /\D{8}/.test(stretch);
  const isOnePiece = count === 1 && stretch.length >= SHORTEST_RANDOM;
  return share < 0.3 && (isOnePiece || stretch.length < 3.2 * count);
}

/** `parseHTML5Document` has the pieces `parse`, `HTML`, `5` and `Document`. `length` and `inWords` count their characters. */
function piecesOf(text: string): { count: number; length: number; inWords: number; hasDigits: boolean } {
  const pieces = { count: 0, length: 0, inWords: 0, hasDigits: false };
  for (let start = 0, end = 1; start < text.length; start = end++) {
    const first = kindAt(text, start);
    if (first === OTHER) continue;
    const rest = first === CAPITAL && kindAt(text, end) === SMALL ? SMALL : first;
    while (kindAt(text, end) === rest && !(rest === CAPITAL && kindAt(text, end + 1) === SMALL)) end++;
    pieces.count++;
    pieces.length += end - start;
    if (first === DIGIT) pieces.hasDigits = true;
    else if (isWord(text, start, end)) pieces.inWords += end - start;
  }
  return pieces;
}

function isWord(text: string, start: number, end: number): boolean {
  let uncommon = 0;
  for (let at = start; at + 2 <= end; at++) uncommon += 1 - (IS_COMMON_PAIR[pairOf(text, at)] as number);
  return end - start >= 3 && uncommon <= Math.floor((end - start - 1) / 5);
}

function hasDifferent(text: string, wanted: number): boolean {
  let different = 0;
  for (let at = 0; at < text.length && different < wanted; at++)
    different += Number(text.indexOf(text.charAt(at)) === at);
  return different >= wanted;
}
