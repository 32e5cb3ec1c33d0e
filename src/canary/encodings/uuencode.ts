const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const LINE = /^[!-M][ -`]{4,60}$/gm;

const sixBits = (character: string) => (character.charCodeAt(0) - 32) & 63;

/** What a text's uuencoded lines hold. Each starts by saying how many bytes it has. */
export function uuencodedLines(text: string): Buffer[] {
  if (!text.includes("\n") && !text.includes("\\n")) return [];
  const lines = (outOfJson(text).match(LINE) ?? []).filter(
    (line) => line.length === 1 + 4 * Math.ceil(sixBits(line) / 3),
  );
  const decode = (line: string) =>
    Buffer.from(Array.from(line.slice(1), (digit) => BASE64[sixBits(digit)]).join(""), "base64").subarray(
      0,
      sixBits(line),
    );
  return lines.length > 0 ? [Buffer.concat(lines.map(decode))] : [];
}

function outOfJson(text: string): string {
  if (!/\\n[!-M][ -`]{12}/.test(text)) return text;
  return `${text}\n${text.replace(/\\(.)|"/g, (_whole, escaped = "n") => (escaped === "n" ? "\n" : escaped))}`;
}
