const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const VALUES = new Uint8Array(128).map((_, code) => ALPHABET.indexOf(String.fromCharCode(code).toUpperCase()));

export function base32Alignments(run: string): Buffer[] {
  const digits = Buffer.from(run, "latin1");
  return run === "" ? [] : [0, 1, 2, 3, 4, 5, 6, 7].map((offset) => fromBase32(digits.subarray(offset)));
}

export function fromBase32(digits: Buffer): Buffer {
  const bytes = Buffer.allocUnsafe((digits.length * 5) >> 3);
  for (let at = 0, out = 0, held = 0, bits = 0; at < digits.length; at++) {
    held = (held << 5) | (VALUES[digits[at] as number] as number);
    bits += 5;
    if (bits < 8) continue;
    bits -= 8;
    bytes[out++] = held >> bits;
  }
  return bytes;
}
