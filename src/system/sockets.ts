import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";

/** A port on loopback, or a Unix socket's path. */
export type Address = number | string;

export interface Listening {
  port: number;
  /** Also drops every connection. */
  close(): Promise<void>;
}

const optionsOf = (address: Address) =>
  typeof address === "string" ? { path: address } : { port: address, host: "127.0.0.1" };

export async function listen(server: Server, address: Address): Promise<Listening> {
  const peers = new Set<Socket>();
  server.on("connection", (peer: Socket) => {
    peers.add(peer.on("error", () => {}).on("close", () => peers.delete(peer)));
  });
  await once(server.listen(optionsOf(address)), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      for (const peer of peers) peer.destroy();
    },
  };
}

/** Passes the bytes of each connection at `from` on to `to`. */
export function forward(from: Address, to: Address): Promise<Listening> {
  const server = createServer((peer) => {
    const onward = connect(optionsOf(to)).on("error", () => peer.destroy());
    peer.on("close", () => onward.destroy());
    peer.pipe(onward).pipe(peer);
  });
  return listen(server, from);
}

export function isListening(address: Address): Promise<boolean> {
  const socket = connect(optionsOf(address));
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
