import { closest } from "fastest-levenshtein";

export const EXIT = { done: 0, failed: 1, badInput: 2, incomplete: 3, interrupted: 130 } as const;

/** A fault that the user can cure. The command line prints its message alone, with no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";

  constructor(
    message: string,
    readonly exitStatus: number = EXIT.badInput,
  ) {
    super(message);
  }
}

/** What `work` returns, or the fault in the user's files that stopped it. */
export function orFault<Result>(work: () => Result): Result | UserError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** "Did you mean ...?", with the whole list when it is short. */
export function suggest(name: string, valid: readonly string[]): string {
  if (valid.length === 0) return "There are none.";
  const lowered = valid.map((candidate) => candidate.toLowerCase());
  const nearest = valid[lowered.indexOf(closest(name.toLowerCase().slice(0, 200), lowered))];
  return `Did you mean "${nearest}"?${valid.length <= 12 ? ` Valid: ${valid.join(", ")}.` : ""}`;
}

/** The valid name that `name` spells, in any letter case. `where` is its file and line, for an error. */
export function oneOf<Name extends string>(kind: string, name: string, valid: readonly Name[], where?: string): Name {
  const wanted = name.trim().toLowerCase();
  const found = valid.find((candidate) => candidate === name) ?? valid.find((other) => other.toLowerCase() === wanted);
  if (found === undefined)
    throw new UserError(`${where ? `${where}: unknown` : "Unknown"} ${kind} "${name}". ${suggest(name, valid)}`);
  return found;
}
