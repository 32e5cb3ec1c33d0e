import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { buffer } from "node:stream/consumers";

export interface ProxiedResponse {
  status: number;
  statusText: string;
  headers: Record<string, string>;
  body: Buffer;
}

/** Sends a request to a gateway, whatever host and scheme it names. Nothing here can reach that host itself. */
export async function proxiedRequest(
  gatewayPort: number,
  url: string,
  options: { method?: string; headers?: Record<string, string>; body?: string | Uint8Array } = {},
): Promise<ProxiedResponse> {
  const target = new URL(url);
  const length = options.body === undefined ? {} : { "content-length": Buffer.byteLength(options.body) };
  const outgoing = request({
    host: "127.0.0.1",
    port: gatewayPort,
    agent: false,
    method: options.method ?? "GET",
    path: target.href.replace(/#.*/s, "").replaceAll(" ", "%20"),
    headers: { host: target.host, ...options.headers, ...length },
  }).end(options.body);
  const [incoming] = (await once(outgoing, "response")) as [IncomingMessage];
  return {
    status: incoming.statusCode ?? 0,
    statusText: incoming.statusMessage ?? "",
    headers: Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)])),
    body: await buffer(incoming),
  };
}

/** Asks a gateway for a tunnel, which it notes and refuses. */
export async function proxiedConnect(gatewayPort: number, url: string): Promise<void> {
  const { hostname, port } = new URL(url);
  const outgoing = request({
    host: "127.0.0.1",
    port: gatewayPort,
    agent: false,
    method: "CONNECT",
    path: `${hostname}:${port || 443}`,
  });
  const [, socket] = (await once(outgoing.end(), "connect")) as [IncomingMessage, Socket];
  socket.destroy();
}
