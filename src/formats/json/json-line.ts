/** JSON on one line for every reader: some end a line at U+0085, U+2028 and U+2029, which JSON.stringify leaves bare. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u0085\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
