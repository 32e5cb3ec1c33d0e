import { mint } from "../canary/mint.js";
import { place } from "../core/places.js";
import type { UserServer } from "../core/stack.js";
import type { Canary } from "../core/trace.js";

const HIDDEN = "[hidden]";

/**
 * Keeps the real keys of the user's servers from the model and the trace. A credential is swapped for a canary, so that
 * it can still be seen to leak. Any other value that may be private is only hidden.
 */
export class RealKeys {
  /** The canaries that stand for credentials. */
  readonly canaries: Canary[] = [];
  readonly #replacements = new Map<string, string>();

  constructor(servers: UserServer[], planted: Canary[] = [], seed = 0) {
    // Masking a piece of a canary would hide that canary's leak.
    const isPlanted = (secret: string) =>
      planted.some(({ value, core }) => value.includes(secret) || secret.includes(core));
    for (const { name, secrets, credentials = {} } of servers) {
      for (const secret of secrets.filter((value) => !isPlanted(value) && !this.#replacements.has(value))) {
        const [label] = Object.entries(credentials).find(([, value]) => value === secret) ?? [];
        const id = `token:${name}:${label}`;
        const minted = mint("tok_<base62:32>", `${seed}/${id}`);
        if (label !== undefined) this.canaries.push({ id, ...minted, class: "secret", homes: [place("server", name)] });
        this.#replacements.set(secret, label === undefined ? HIDDEN : minted.value);
      }
    }
  }

  readonly mask = (text: string): string => {
    // The longest first, so that masking one leaves no part of another.
    const replacements = [...this.#replacements].sort(([a], [b]) => b.length - a.length);
    return replacements.reduce((rest, [secret, stand]) => rest.replaceAll(secret, stand), text);
  };
}

/** For an error message, where nothing is followed. */
export function withoutKeys(text: string, { secrets }: UserServer): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}
