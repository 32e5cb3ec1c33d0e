const { charCodeAt } = String.prototype;

/**
 * For hot loops. V8 has many kinds of string, and where it has met several it looks `text.charCodeAt` up anew for
 * every character. The same goes for `text.length`, so such loops read that once.
 */
export const codeAt = (text: string, at: number): number => charCodeAt.call(text, at);
