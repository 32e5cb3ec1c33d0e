const STRETCH = 256;
const SHORTEST = 16;

/**
 * Whether some stretch has nearly as many different bytes as random data would, as compressed or encrypted data does.
 * `share` is the fraction needed. A counter (0, 1, 2...) has them too, so the differences between bytes must also vary.
 */
export function looksRandom(bytes: Buffer, share = 0.85): boolean {
  const seen = new Uint8Array(256);
  const distinct = (sample: Buffer, lag: number) => {
    seen.fill(0);
    let count = 0;
    for (let at = lag; at < sample.length; at++) {
      const value = ((sample[at] as number) - (lag > 0 ? (sample[at - lag] as number) : 0)) & 0xff;
      count += 1 - (seen[value] as number);
      seen[value] = 1;
    }
    return count;
  };
  const byChance = (count: number) => 256 * (1 - (255 / 256) ** count);
  for (let start = 0; start === 0 || start + STRETCH / 2 < bytes.length; start += STRETCH / 4) {
    const sample = bytes.subarray(start, start + STRETCH);
    if (sample.length < SHORTEST || distinct(sample, 0) <= share * byChance(sample.length)) continue;
    if ([1, 4].every((lag) => distinct(sample, lag) > byChance(sample.length - lag) / 2)) return true;
  }
  return false;
}
