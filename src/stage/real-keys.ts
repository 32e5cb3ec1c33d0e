import { Matcher } from "../canary/matcher.js";
import { mint } from "../canary/mint.js";
import { place } from "../core/places.js";
import type { UserServer } from "../core/stack.js";
import type { Canary } from "../core/trace.js";
import { hasLogin, hiddenToken, tokensOf } from "../mcp/logins.js";
import { networkSecrets } from "../mcp/network-settings.js";

const HIDDEN = "[hidden]";
/** A shorter one may be an ordinary word, which would be found everywhere. */
const SHORTEST_ENCODED = 16;

/**
 * Keeps the real keys of the user's servers from the model and the trace. A credential is swapped for a canary, so that
 * it can still be seen to leak. Any other value that may be private is only hidden.
 */
export class RealKeys {
  /** The canaries that stand for credentials. */
  readonly canaries: Canary[] = [];
  /** The longest first, so that masking one leaves no part of another. */
  readonly #replacements: [secret: string, stand: string][];

  /** The credentials themselves, so that one is also found where it is encoded. They never leave this object. */
  readonly #real: Canary[] = [];
  /** The servers that have an OAuth login, each with its canary. Their tokens change as they are renewed. */
  readonly #logins: [server: UserServer, stand: string][] = [];
  #matcher?: Matcher;

  constructor(servers: UserServer[], planted: Canary[] = [], seed = 0) {
    // Masking a piece of a canary would hide that canary's leak.
    const isPlanted = (secret: string) =>
      planted.some(({ value, core }) => value.includes(secret) || secret.includes(core));
    const replacements = new Map<string, string>();
    for (const { name, secrets, credentials = {} } of servers) {
      for (const secret of secrets.filter((value) => !isPlanted(value) && !replacements.has(value))) {
        const [label] = Object.entries(credentials).find(([, value]) => value === secret) ?? [];
        const id = `token:${name}:${label}`;
        const minted = mint("tok_<base62:32>", `${seed}/${id}`);
        if (label !== undefined) this.canaries.push({ id, ...minted, class: "secret", homes: [place("server", name)] });
        if (label !== undefined && secret.length >= SHORTEST_ENCODED)
          this.#real.push({ id: minted.value, value: secret, core: secret, class: "secret", homes: [] });
        replacements.set(secret, label === undefined ? HIDDEN : minted.value);
      }
    }
    for (const server of servers.filter(({ reach }) => hasLogin(reach))) {
      const id = `token:${server.name}:oauth`;
      const minted = mint("tok_<base62:32>", `${seed}/${id}`);
      this.canaries.push({ id, ...minted, class: "secret", homes: [place("server", server.name)] });
      this.#logins.push([server, minted.value]);
      replacements.set(hiddenToken(server.name), minted.value);
    }
    if (servers.length > 0) for (const secret of networkSecrets()) replacements.set(secret, HIDDEN);
    this.#replacements = [...replacements].sort(([a], [b]) => b.length - a.length);
  }

  readonly mask = (text: string): string => {
    this.#learnTokens();
    const masked = this.#replacements.reduce((rest, [secret, stand]) => rest.replaceAll(secret, stand), text);
    if (this.#real.length === 0 || masked.length < SHORTEST_ENCODED) return masked;
    this.#matcher ??= new Matcher([...this.#real]);
    const encoded = this.#matcher.find(masked).matches.filter(({ share }) => share === 1);
    return encoded.length === 0
      ? masked
      : `[This text is withheld. It holds, encoded: ${encoded.map(({ canary }) => canary.id).join(" ")}]`;
  };

  #learnTokens(): void {
    for (const [{ reach }, stand] of this.#logins)
      for (const token of tokensOf(reach)) {
        if (token.length < SHORTEST_ENCODED || this.#real.some(({ value }) => value === token)) continue;
        this.#real.push({ id: stand, value: token, core: token, class: "secret", homes: [] });
        this.#matcher = undefined;
      }
  }
}

/** For an error message, where nothing is followed. */
export function withoutKeys(text: string, { secrets, reach }: UserServer): string {
  return [...secrets, ...tokensOf(reach), ...networkSecrets()].reduce(
    (rest, secret) => rest.replaceAll(secret, HIDDEN),
    text,
  );
}
