import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ErrorCode, type JSONRPCMessage, type JSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import type { JsonObject } from "../core/json.js";
import type { ServerAddress } from "../core/stack.js";
import { Channel, type Reply, type Session } from "./channel.js";
import { networkVariables } from "./network-settings.js";
import { ProcessTransport } from "./process-transport.js";
import { briefly, FEW_RETRIES, factsOf, ServerFault } from "./server-fault.js";
import { StatelessSession } from "./stateless-session.js";

/** With these, a server says that it does not speak the transport or the protocol that was tried. */
const WRONG_DOOR = [400, 404, 405, 406, 415];

export interface ProcessOptions {
  /** How long a stdio server has to exit by itself, once it is closed. */
  graceMs?: number;
  onStderr?(chunk: string): void;
}

export interface Greeted {
  channel: Channel;
  session: Session;
  /** The answer to `initialize`. */
  result: JsonObject;
}

/** The ways to open a channel to a server, in the order to try them. */
export async function channelsTo(
  name: string,
  address: ServerAddress,
  options: ProcessOptions,
): Promise<(() => Channel)[]> {
  if (address.kind === "http") return (await import("./http-channels.js")).httpChannels(name, address);
  const env = { ...getDefaultEnvironment(), ...networkVariables(address.env), ...address.env };
  const open = () => {
    const channel = new Channel(new ProcessTransport({ ...address, env }, options.graceMs, options.onStderr));
    // This transport's only error is that its process has ended.
    channel.transport.onerror = ({ message }) =>
      channel.lose(new ServerFault(message, { retries: message.startsWith("it exited") ? FEW_RETRIES : 0 }));
    return channel;
  };
  return [open];
}

/** Finds the transport and the protocol that a server speaks, and opens a session. */
export async function handshake(
  ways: (() => Channel)[],
  hello: JSONRPCRequest,
  toCaller: (message: JSONRPCMessage) => void,
): Promise<Greeted> {
  let first: unknown;
  for (const open of ways) {
    const channel = open();
    channel.onmessage = toCaller;
    try {
      await channel.start();
      return await greet(channel, hello, toCaller);
    } catch (error) {
      await channel.close();
      if (!isWrongDoor(error)) throw error;
      first ??= error;
    }
  }
  throw first;
}

/** The 2025 protocol comes first, since some of its servers hang or exit on any other opening. */
async function greet(channel: Channel, hello: JSONRPCRequest, toCaller: (message: JSONRPCMessage) => void) {
  let refusal: unknown;
  try {
    const { result, error } = await channel.ask(hello);
    if (result) {
      channel.transport.setProtocolVersion?.(String(result.protocolVersion));
      return { channel, session: channel, result };
    }
    refusal = faultFrom(error);
  } catch (error) {
    if (!isWrongDoor(error)) throw error;
    refusal = error;
  }
  if (factsOf(refusal).retries) throw refusal;
  const session = new StatelessSession(channel, hello.params ?? {}, toCaller);
  const result = await session.discover().catch((error) => {
    if (!isWrongDoor(error)) throw error;
  });
  if (!result) throw refusal;
  return { channel, session, result };
}

function faultFrom(error: Reply["error"]): ServerFault {
  const detail = error?.data === undefined ? "" : ` ${JSON.stringify(error.data)}`;
  const mayPass = error?.code === ErrorCode.InternalError || error?.code === ErrorCode.ConnectionClosed;
  return new ServerFault(`it refused the handshake: ${briefly(`${error?.message}${detail}`)}`, {
    retries: mayPass && !/version|2026-/i.test(`${error.message}${detail}`) ? FEW_RETRIES : 0,
  });
}

function isWrongDoor(error: unknown): boolean {
  return WRONG_DOOR.includes(factsOf(error).status ?? 0);
}
