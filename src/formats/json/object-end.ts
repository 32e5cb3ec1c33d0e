export type ObjectEnd = { kind: "closed" | "too_deep"; length: number } | { kind: "open" };

/**
 * Finds where the JSON object at the start of `text` ends, by counting brackets outside strings. It checks nothing else.
 * This lets JSON.parse read each record, which is several times faster than any streaming parser written in JavaScript.
 */
export function findObjectEnd(text: string, maxDepth: number): ObjectEnd {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = closingQuote(text, at);
    else if ((character === "{" || character === "[") && ++depth > maxDepth) return { kind: "too_deep", length: at };
    else if ((character === "}" || character === "]") && --depth === 0) return { kind: "closed", length: at + 1 };
  }
  return { kind: "open" };
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
