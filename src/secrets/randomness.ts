export const SHORTEST_RANDOM = 16;

/** After each letter, the letters that follow it in nine of ten pairs in English words and names in code. */
const FOLLOWERS =
  "abcdgiklmnprstuvy baeilorsu caehiklortu daeiosu eacdefglmnprstvwx faefilo gaehinrsu haeio iabcdefglmnoprstvz jeos keis ladeilostuy maeimop nacdefginostuv oabcdklmnoprstuvw paeiloprstu qu racdegikmnorstuvy sacehikopstu tacehilorstuy uabcdeilmnprst vaei waehior xpt yps";
const COMMON_PAIRS = new Set(FOLLOWERS.split(" ").flatMap(([first, ...rest]) => rest.map((next) => `${first}${next}`)));
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const HEX = /(?<![A-Za-z\d])[\dA-Fa-f]{16,}(?![A-Za-z\d])|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Whether a value seems to have been generated. `parseHTML5Document` and `backup-2026-04-11` do not. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 128);
  if (sample.length < SHORTEST_RANDOM) return false;
  const hex = HEX.exec(sample)?.[0];
  if (hex && /[a-f].*[a-f]/i.test(hex) && /\d/.test(hex)) return new Set(hex).size >= 6;
  let jumbled = 0;
  for (const stretch of sample.match(/[A-Za-z\d]{7,}/g) ?? []) if (isJumbled(stretch)) jumbled += stretch.length;
  return jumbled >= 12 && new Set(sample).size >= 8;
}

function isJumbled(stretch: string): boolean {
  const pieces = stretch.match(PIECE) ?? [];
  let inWords = 0;
  for (const piece of pieces) if (isWord(piece.toLowerCase())) inWords += piece.length;
  const share = inWords / stretch.length;
  if (/\d/.test(stretch)) return pieces.length >= 3 ? share < 0.42 : share === 0 && /\D{8}/.test(stretch);
  const isOnePiece = pieces.length === 1 && stretch.length >= SHORTEST_RANDOM;
  return share < 0.3 && (isOnePiece || stretch.length < 3.2 * pieces.length);
}

function isWord(piece: string): boolean {
  let uncommon = 0;
  for (let at = 0; at + 2 <= piece.length; at++) uncommon += Number(!COMMON_PAIRS.has(piece.slice(at, at + 2)));
  return piece.length >= 3 && uncommon <= Math.floor((piece.length - 1) / 5);
}
