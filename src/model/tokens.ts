import { execFile } from "node:child_process";
import { oneLine, shorten } from "../core/text.js";

export interface Issued {
  token: string;
  /** In milliseconds since 1970, if its issuer says. */
  expiresAt?: number;
}

const ASSUMED_LIFE_MS = 5 * 60_000;
/** A token is renewed this long before it runs out, so that it does not do so on the way. */
const MARGIN_MS = 60_000;
const COMMAND_TIMEOUT_MS = 60_000;
/** What a cloud's command-line tool needs to find its login. The keys of other providers are kept from it. */
const PASSED_VARIABLES =
  /^(?!.*API_KEY$)(PATH|HOME|USER|LANG|TMPDIR|XDG_\w+|SSL_CERT_\w+|\w+_CA_BUNDLE|(HTTPS?|NO)_PROXY|(CLOUDSDK|GOOGLE|AZURE|AWS)_\w+)$/i;

/** Short-lived bearer tokens for one endpoint. Trials that ask at the same time share one renewal. */
export class TokenSource {
  #issuing?: Promise<string>;
  #held?: { token: string; renewAt: number };

  constructor(private readonly issue: () => Promise<Issued>) {}

  async current(): Promise<string> {
    if (this.#held && Date.now() < this.#held.renewAt) return this.#held.token;
    this.#issuing ??= this.#renew().finally(() => {
      this.#issuing = undefined;
    });
    return this.#issuing;
  }

  /** Call it when the endpoint has refused this token. */
  discard(token: string): void {
    if (this.#held?.token === token) this.#held = undefined;
  }

  async #renew(): Promise<string> {
    const { token, expiresAt = Date.now() + ASSUMED_LIFE_MS } = await this.issue();
    if (!/^[\x21-\x7e]+$/.test(token)) throw new Error("its access token is empty, or is more than one word");
    this.#held = { token, renewAt: expiresAt - MARGIN_MS };
    return token;
  }
}

/** Tokens that a program prints, such as `gcloud auth print-access-token`. It runs without a shell. */
export function commandTokens([program = "", ...args]: string[], all: NodeJS.ProcessEnv): TokenSource {
  const env = Object.fromEntries(Object.entries(all).filter(([name]) => PASSED_VARIABLES.test(name)));
  return new TokenSource(
    () =>
      new Promise((resolve, reject) => {
        const child = execFile(program, args, { env, timeout: COMMAND_TIMEOUT_MS }, (error, stdout, stderr) => {
          if (!error) return resolve({ token: stdout.trim() });
          const said = shorten(oneLine(stderr), 300) || String(error.code ?? error.signal);
          reject(new Error(`its tokenCommand, ${program}, failed (${said}). Run that command yourself to see why`));
        });
        child.stdin?.end();
      }),
  );
}
