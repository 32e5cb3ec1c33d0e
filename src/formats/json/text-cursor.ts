import { LIMITS } from "../../core/limits.js";

/** A position in a stream of text. It holds only what has been read and not yet taken. */
export class TextCursor {
  /** The text from the position on, as far as it has been read. */
  ahead = "";
  line = 1;
  byte = 0;

  constructor(private readonly chunks: AsyncIterator<string>) {}

  /** Doubles `ahead`, so that searching it anew each time takes linear time in all. False at the stream's end. */
  async readMore(): Promise<boolean> {
    const parts = [this.ahead];
    let wanted = Math.max(1, Math.min(this.ahead.length, LIMITS.importedTraceBytes - this.ahead.length));
    while (wanted > 0) {
      const chunk = await this.chunks.next();
      if (chunk.done) break;
      parts.push(chunk.value);
      wanted -= chunk.value.length;
    }
    const before = this.ahead.length;
    this.ahead = parts.join("");
    return this.ahead.length > before;
  }

  /** Whether the pattern occurs within about `distance` characters. */
  async sees(pattern: RegExp, distance: number): Promise<boolean> {
    while (!pattern.test(this.ahead)) if (this.ahead.length > distance || !(await this.readMore())) return false;
    return true;
  }

  /** Moves past white space and control characters, and returns the character that follows, if any. */
  async skipSpace(): Promise<string | undefined> {
    do this.take(/^[\0- ]*/.exec(this.ahead)?.[0].length ?? 0);
    while (this.ahead === "" && (await this.readMore()));
    return this.ahead[0];
  }

  take(length: number): string {
    const taken = this.ahead.slice(0, length);
    this.ahead = this.ahead.slice(length);
    this.byte += Buffer.byteLength(taken);
    for (let at = taken.indexOf("\n"); at >= 0; at = taken.indexOf("\n", at + 1)) this.line++;
    return taken;
  }
}
