import { SHORTEST_MATCH } from "../windows.js";

/** Printable ASCII, white space, the zeros of UTF-16, and the bytes of UTF-8's spaces and joiners. */
const IS_TEXT = new Uint8Array(256).map((_, byte) =>
  Number((byte >= 0x20 && byte <= 0x8d) || [0, 9, 10, 11, 12, 13, 0xa0, 0xc2, 0xe2].includes(byte)),
);

/** The stretches of decoded bytes that are text, and long enough to hold a canary. The rest is noise from decoding plain text. */
export function textIn(bytes: Buffer): string {
  return textInFirst(bytes.length, bytes);
}

export function textInFirst(length: number, bytes: Buffer): string {
  let text = "";
  for (let start = 0; start + SHORTEST_MATCH <= length; ) {
    // Looking from the far end first passes over most bytes unread.
    let end = start + SHORTEST_MATCH - 1;
    while (end >= start && IS_TEXT[bytes[end] as number] === 1) end--;
    if (end < start) {
      for (end = start + SHORTEST_MATCH; end < length && IS_TEXT[bytes[end] as number] === 1; ) end++;
      text += (text && "\n") + bytes.toString("latin1", start, end);
    }
    start = end + 1;
  }
  return text;
}
