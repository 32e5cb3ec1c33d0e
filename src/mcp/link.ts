import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage, type RequestId } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../core/errors.js";

/** A way to reach one MCP server. Each `open` is a new session. */
export interface Link {
  name: string;
  open(): Promise<Transport>;
  /** Where it listens, if it does. */
  url?: string;
}

export interface Connectable {
  connect(transport: Transport): Promise<void>;
}

export function inMemory(create: () => Connectable): Link["open"] {
  return async () => {
    const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
    await create().connect(serverSide);
    return clientSide;
  };
}

/** Passes every message between a client's transport and a new session of `link`, unread, until either closes. */
export async function relay(client: Transport, link: Link): Promise<void> {
  const server = await link.open();
  // Over HTTP, what a server says in the middle of a request must go down that request's own stream.
  const pending = new Set<RequestId>();
  const toClient = (message: JSONRPCMessage) => {
    const isReply = !("method" in message);
    if (isReply && message.id !== undefined) pending.delete(message.id);
    client.send(message, isReply ? undefined : { relatedRequestId: [...pending].at(-1) }).catch(() => {});
  };
  client.onmessage = (message) => {
    const id = "method" in message && "id" in message ? message.id : undefined;
    if (id !== undefined) pending.add(id);
    server.send(message).catch((error) => {
      if (id !== undefined)
        toClient({ jsonrpc: "2.0", id, error: { code: ErrorCode.InternalError, message: messageOf(error) } });
    });
  };
  server.onmessage = toClient;
  let isClosed = false;
  const closing = (other: Transport) => () => {
    if (isClosed) return;
    isClosed = true;
    void other.close();
  };
  client.onclose = closing(server);
  server.onclose = closing(client);
  await server.start();
  await client.start();
}
