import { existsSync, readFileSync } from "node:fs";
import { rootCertificates } from "node:tls";
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import { Agent, type Dispatcher, fetch, ProxyAgent, type RequestInit } from "undici";
import { cached } from "../core/collections.js";
import { codeOf, messageOf } from "../core/errors.js";
import { proxyFor } from "./network-settings.js";
import { HTTP_RETRIES, ServerFault } from "./server-fault.js";

const PASSING = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_SOCKET)$/;

const dispatchers = new Map<string, Dispatcher>();

/** One request, through the user's proxy and with their certificates. It follows no redirect. */
export const networkFetch: FetchLike = async (url, init) => {
  const target = new URL(url);
  const proxy = proxyFor(target);
  const headers = Object.fromEntries(new Headers(init?.headers));
  const options = { ...init, headers, redirect: "manual", dispatcher: dispatcherFor(proxy) } as RequestInit;
  const reply = await fetch(target, options).catch((error) => {
    throw unreachable(target, proxy, error);
  });
  // The SDK tests for Node's own class of response.
  return new Response(reply.body as ReadableStream | null, { status: reply.status, headers: [...reply.headers] });
};

function dispatcherFor(proxy: string | undefined): Dispatcher {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS } = process.env;
  return cached(dispatchers, JSON.stringify([proxy, SSL_CERT_FILE]), () => {
    // Node reads NODE_EXTRA_CA_CERTS itself, but forgets it once it is given a list.
    const files = [SSL_CERT_FILE, NODE_EXTRA_CA_CERTS].flatMap((file) => (file && existsSync(file) ? [file] : []));
    const tls = SSL_CERT_FILE ? { ca: [...rootCertificates, ...files.map((file) => readFileSync(file, "utf8"))] } : {};
    // A stream may be silent for long, and the caller has its own time limits.
    const patient = { headersTimeout: 0, bodyTimeout: 0 };
    return proxy === undefined
      ? new Agent({ ...patient, connect: tls })
      : new ProxyAgent({ ...patient, uri: proxy, requestTls: tls, proxyTls: tls, proxyTunnel: false });
  });
}

function unreachable(target: URL, proxy: string | undefined, error: unknown): ServerFault {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const code = codeOf(cause) ?? "";
  const route = proxy === undefined ? "" : ` through the proxy ${new URL(proxy).host}`;
  const proxyCure = proxy && `Check the proxy, or add ${target.hostname} to NO_PROXY`;
  return new ServerFault(`the request to ${target.host}${route} failed: ${messageOf(cause) || code}`, {
    retries: PASSING.test(code) ? HTTP_RETRIES : 0,
    cure: /CERT|SIGNATURE/.test(code) ? "Name its authority's certificate in NODE_EXTRA_CA_CERTS" : proxyCure,
  });
}
