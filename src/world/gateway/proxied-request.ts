import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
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
