import { auth, extractWWWAuthenticateParams, type OAuthClientProvider } from "@modelcontextprotocol/sdk/client/auth.js";
import { ServerError, TemporarilyUnavailableError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import type { OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";
import { cached } from "../core/collections.js";
import { messageOf } from "../core/errors.js";
import type { HttpAddress } from "../core/stack.js";
import { shellQuote } from "../core/text.js";
import { type Login, noteTokens, readLogin, saveLogin } from "./logins.js";
import { networkFetch } from "./network-fetch.js";
import { briefly, FEW_RETRIES, ServerFault } from "./server-fault.js";

export type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

/** Logins made with client credentials. They can be made again at any time, so they are never written down. */
const granted = new Map<string, Login>();
/** A refresh token may be good for one use only, so connections to one server share a renewal. */
const renewals = new Map<string, Promise<Login>>();

/** The OAuth token of one server. It never opens a browser: `leakhunt login` does that. */
export class Authorizer {
  readonly #key: string;

  constructor(
    private readonly name: string,
    private readonly address: HttpAddress,
  ) {
    this.#key = JSON.stringify([address.url, address.oauth]);
  }

  /** The token to send, if there is one. If it has run out and cannot be renewed, the server's refusal will say so. */
  async token(): Promise<string | undefined> {
    const login = this.#current();
    const isSpent = login?.expiresAt !== undefined && login.expiresAt <= Date.now();
    return (isSpent ? await this.#renewed({}).catch(() => login) : login)?.tokens.access_token;
  }

  /** A token in place of one that got a 401. Another process may have renewed it already. */
  async replace(refused: string | undefined, response: Response): Promise<string> {
    const newer = () => [this.#current()?.tokens.access_token].find((token) => token !== refused);
    try {
      return newer() ?? (await this.#renewed(extractWWWAuthenticateParams(response))).tokens.access_token;
    } catch (error) {
      const token = newer();
      if (token === undefined) throw error;
      return token;
    }
  }

  /** Why a reply of 401 or 403 stands, though it was sent a token. */
  refusal(response: Response): ServerFault {
    const { error, scope } = extractWWWAuthenticateParams(response);
    if (error !== "insufficient_scope") return this.#needsLogin(`it refused its login (HTTP ${response.status})`);
    return this.#needsLogin("its login lacks a scope", scope && ` --scope ${shellQuote(scope)}`);
  }

  #current(): Login | undefined {
    return granted.get(this.#key) ?? readLogin(this.address);
  }

  #renewed(challenge: Challenge): Promise<Login> {
    return cached(renewals, this.#key, () => this.#renew(challenge).finally(() => renewals.delete(this.#key)));
  }

  async #renew(challenge: Challenge): Promise<Login> {
    const { address } = this;
    const known = this.#current();
    const resourceMetadataUrl = challenge.resourceMetadataUrl ?? URL.parse(known?.metadataUrl ?? "") ?? undefined;
    if (known?.redirectUrl) {
      const flow = new OAuthFlow(address, { ...challenge, resourceMetadataUrl }, known);
      const login = await (known.tokens.refresh_token ? flow.run() : Promise.resolve(undefined)).catch((error) => {
        throw this.#needsLogin(`its login could not be renewed (${describeOAuthError(error)})`);
      });
      if (!login) throw this.#needsLogin("its login has run out, and could not be renewed");
      saveLogin(address, login);
      return login;
    }
    if (address.oauth?.clientSecret === undefined)
      throw new ServerFault("it needs a login (HTTP 401)", {
        cure: `Run \`leakhunt login ${this.name}\`. Or give its entry an Authorization header, or an oauth clientId and clientSecret`,
      });
    const flow = new OAuthFlow(address, { ...challenge, resourceMetadataUrl }, { client: known?.client });
    const login = (await flow.run().catch((error) => {
      if (error instanceof ServerFault) throw error;
      throw new ServerFault(`it needs a login, and its client credentials got none (${describeOAuthError(error)})`, {
        retries: error instanceof ServerError || error instanceof TemporarilyUnavailableError ? FEW_RETRIES : 0,
        cure: `Check its oauth clientId and clientSecret, or run \`leakhunt login ${this.name}\``,
      });
    })) as Login;
    granted.set(this.#key, login);
    return login;
  }

  #needsLogin(why: string, flags = ""): ServerFault {
    return new ServerFault(why, { cure: `Run \`leakhunt login ${this.name}${flags}\`` });
  }
}

/** One passage through the SDK's OAuth client. With no `redirectUrl` it uses client credentials. */
export class OAuthFlow {
  /** Where the user must go, once `run` has returned nothing. */
  authorizationUrl?: URL;
  /** The authorization server's name for itself. */
  issuer?: string;
  readonly state = crypto.randomUUID();
  readonly #provider: OAuthClientProvider;
  readonly #scope?: string;
  #login?: Login;

  constructor(
    private readonly address: HttpAddress,
    private readonly challenge: Challenge,
    known: Partial<Login>,
  ) {
    const { clientId, clientSecret, scope = challenge.scope } = address.oauth ?? {};
    const { redirectUrl, tokens } = known;
    let client = known.client ?? (clientId ? { client_id: clientId, client_secret: clientSecret } : undefined);
    let verifier = "";
    this.#scope = scope;
    this.#provider = {
      redirectUrl,
      clientMetadata: {
        client_name: "Leakhunt",
        redirect_uris: redirectUrl ? [redirectUrl] : [],
        grant_types: ["authorization_code", "refresh_token"],
        response_types: ["code"],
        token_endpoint_auth_method: "none",
        scope,
      },
      state: () => this.state,
      clientInformation: () => client,
      saveClientInformation: (registered) => {
        client = registered;
      },
      saveDiscoveryState: ({ authorizationServerMetadata }) => {
        this.issuer = authorizationServerMetadata?.issuer;
      },
      tokens: () => tokens,
      saveTokens: (fresh: OAuthTokens) => {
        const expiresAt = fresh.expires_in ? Date.now() + fresh.expires_in * 1000 : undefined;
        const metadataUrl = challenge.resourceMetadataUrl?.href;
        this.#login = { client: client as Login["client"], tokens: fresh, expiresAt, metadataUrl, redirectUrl };
        noteTokens(address, this.#login);
      },
      redirectToAuthorization: (url) => {
        this.authorizationUrl = url;
      },
      saveCodeVerifier: (made) => {
        verifier = made;
      },
      codeVerifier: () => verifier,
      prepareTokenRequest: () =>
        redirectUrl ? undefined : new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) }),
    };
  }

  async run(authorizationCode?: string): Promise<Login | undefined> {
    await auth(this.#provider, {
      serverUrl: this.address.url,
      resourceMetadataUrl: this.challenge.resourceMetadataUrl,
      scope: this.#scope,
      authorizationCode,
      // The entry's own headers are for its server alone, so none is added here.
      fetchFn: (url, init) => networkFetch(url, { ...init, signal: AbortSignal.timeout(30_000) }),
    });
    return this.#login;
  }
}

export function describeOAuthError(error: unknown): string {
  const code = error instanceof Error && "errorCode" in error ? String(error.errorCode) : "";
  return briefly([code, messageOf(error)].filter(Boolean).join(": "));
}
