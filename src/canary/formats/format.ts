import type { ByteBudget } from "../byte-budget.js";

export interface Member {
  /** The container's kind, then any name: `tar app/.env`. Empty where the member is only a slice of its container. */
  label: string;
  bytes: Buffer;
  /** It is not a file, so it is searched without being opened, and may look random. */
  isFinal?: boolean;
}

export interface Opened {
  members: Member[];
  /** How many bytes the container took up. Anything may follow it. */
  used: number;
  /** Why some of its content could not be read. */
  closed?: string[];
}

/** Opens the container that the bytes start with. It throws where that is damaged or over a limit. */
export type Opener = (bytes: Buffer, budget: ByteBudget) => Opened;

/** What one compressed stream holds, and how many bytes it took up. */
export type Expanded = [inner: Buffer, used: number];

export function hasAt(bytes: Buffer, at: number, magic: string): boolean {
  return at >= 0 && bytes.toString("latin1", at, at + magic.length) === magic;
}
