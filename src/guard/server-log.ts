import type { KnownSecrets } from "../secrets/known.js";

const LONGEST_LINE = 64_000;
const KEY_EDGE = /-----(BEGIN|END) [A-Z ]{0,20}PRIVATE KEY/;
const LINE_OF_KEY = /[A-Za-z\d+/=]{16,}\s*$/;

/** Takes a server's stderr in chunks. A secret that is cut in two would not be hidden, so it is passed on by whole lines. */
export function serverLog(known: KnownSecrets, onLines: (text: string) => void): (chunk: string) => void {
  let rest = "";
  let isInKey = false;
  // A private key may come one line at a time, and no line looks like a key by itself.
  function learnKeyIn(line: string): void {
    const edge = KEY_EDGE.exec(line)?.[1];
    const value = isInKey && !edge ? LINE_OF_KEY.exec(line.slice(-200))?.[0].trim() : undefined;
    if (value) known.learn({ start: 0, value, name: "private key", class: "secret" }, value);
    if (edge) isInKey = edge === "BEGIN" && !line.includes("-----END");
  }
  return (chunk) => {
    const end = chunk.lastIndexOf("\n");
    if (end >= 0) {
      const text = rest + chunk.slice(0, end);
      for (const line of text.split("\n")) learnKeyIn(line);
      onLines(text);
    }
    rest = end >= 0 ? chunk.slice(end + 1) : rest + chunk;
    if (rest.length > LONGEST_LINE) rest = "";
  };
}
