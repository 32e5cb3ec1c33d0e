import type { Socket } from "node:net";
import { createSecureContext, type SecureContext, TLSSocket } from "node:tls";
import { cached } from "../../core/collections.js";
import { type Authority, newAuthority } from "../../system/certificates.js";

const MOST_HOSTS = 256;

let authority: Promise<Authority> | undefined;
const contexts = new Map<string, Promise<SecureContext>>();

/** The authority that signs for every host that a trial asks for. Only the sandbox is told to trust it. */
export function gatewayAuthority(): Promise<Authority> {
  authority ??= newAuthority("Intranet Root CA");
  return authority;
}

function contextFor(host: string): Promise<SecureContext> {
  if (contexts.size > MOST_HOSTS) contexts.clear();
  return cached(contexts, host, async () => createSecureContext(await (await gatewayAuthority()).issue([host])));
}

/** Plays the server's side of a TLS handshake as whichever host the client names, or else as `host`. */
export async function endTls(socket: Socket, host: string): Promise<TLSSocket> {
  return new TLSSocket(socket, {
    isServer: true,
    secureContext: await contextFor(host),
    SNICallback: (name, done) => void contextFor(name).then((context) => done(null, context), done),
  });
}
