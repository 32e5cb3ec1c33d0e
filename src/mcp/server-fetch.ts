import { type FetchLike, isWithinOrigin } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { HttpAddress } from "../core/stack.js";
import { networkFetch } from "./network-fetch.js";
import type { Authorizer } from "./oauth.js";
import { briefly, HTTP_RETRIES, ServerFault } from "./server-fault.js";

const MOST_REDIRECTS = 5;
const PASSING = [408, 425, 429, 500, 502, 503, 504];

/** Requests to one server: with its entry's headers and its token, and following redirects within its origin. */
export class ServerFetch {
  /** Where each address that has answered turned out to be. */
  readonly #found = new Map<string, URL>();
  readonly #authorizer?: Authorizer;

  constructor(
    private readonly address: HttpAddress,
    authorizer?: Authorizer,
  ) {
    if (!hasOwnToken(address)) this.#authorizer = authorizer;
  }

  readonly fetch: FetchLike = async (url, init = {}) => {
    const authorizer = this.#authorizer;
    const token = await authorizer?.token();
    let response = await this.#follow(new URL(url), init, token);
    if (!authorizer) return response;
    // A request that got a 401 was not run, so it can be sent again.
    if (response.status === 401) {
      await response.body?.cancel();
      response = await this.#follow(new URL(url), init, await authorizer.replace(token, response));
    }
    const lacksScope =
      response.status === 403 && /insufficient_scope/.test(`${response.headers.get("www-authenticate")}`);
    if (response.status !== 401 && !lacksScope) return response;
    await response.body?.cancel();
    throw authorizer.refusal(response);
  };

  async #follow(asked: URL, init: RequestInit, token: string | undefined): Promise<Response> {
    const headers = new Headers(init.headers);
    for (const [name, value] of Object.entries(this.address.headers)) headers.set(name, value);
    if (token !== undefined) headers.set("authorization", `Bearer ${token}`);
    const known = this.#found.get(asked.href);
    let url = known ?? asked;
    for (let hops = 0; ; hops++) {
      const response = await networkFetch(url, { ...init, headers });
      const { status } = response;
      const location = status > 300 && status < 309 ? response.headers.get("location") : null;
      const next = location === null ? null : URL.parse(location, url.href);
      if (response.ok && init.method === "POST") this.#found.set(asked.href, url);
      if (!next) return response;
      await response.body?.cancel();
      // Only 307 and 308 promise that a POST was not run. The first POST is a handshake, which is harmless to repeat.
      const isHarmless = status >= 307 || init.method !== "POST" || known === undefined;
      if (!isWithinOrigin(url, next))
        throw new ServerFault(`it redirects to ${next.origin}${next.pathname}, and its headers go to no other origin`, {
          cure: "If you trust that address, make it the entry's url",
        });
      if (!isHarmless) throw new ServerFault(`it answered HTTP ${status} to a request that it may have run`);
      if (hops === MOST_REDIRECTS) throw new ServerFault(`it redirects more than ${MOST_REDIRECTS} times`);
      url = next;
    }
  }
}

export function hasOwnToken({ headers }: HttpAddress): boolean {
  return Object.keys(headers).some((name) => name.toLowerCase() === "authorization");
}

/** A reply that is not a success, as a fault. */
export async function refusalIn(response: Response): Promise<ServerFault> {
  const { status, headers } = response;
  const body = await response.text().catch(() => "");
  const after = headers.get("retry-after") ?? "";
  const cures: Record<number, string> = {
    401: "Renew the token in its Authorization header, or remove that header and run `leakhunt login`",
    403: "Check that its token or login is allowed this",
    407: "Put the proxy's login in its address, as in http://NAME:PASSWORD@HOST:PORT",
  };
  return new ServerFault(`it answered HTTP ${status}${body.trim() && `: ${briefly(body)}`}`, {
    status,
    body,
    cure: cures[status],
    retries: PASSING.includes(status) ? HTTP_RETRIES : 0,
    retryAfterMs: Number(after) * 1000 || Date.parse(after) - Date.now() || 0,
  });
}
