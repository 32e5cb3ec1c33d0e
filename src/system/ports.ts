import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { codeOf } from "../core/errors.js";
import { type Listening, listen } from "./sockets.js";

/** Below the ports that Linux, macOS and Windows hand out to whoever asks for any. */
const FIRST_PORT = 20_000;
const PORTS = 10_000;

/** They are taken in turn, since a port that was just used may not be bound again for a minute. */
let nextIndex = randomInt(PORTS);

/**
 * A loopback port for another program to listen on, kept for it until `close`. One that the system picked could be
 * picked again before that program had started. The claim is a UDP socket of the same number, which other Leakhunt
 * processes see, and which ends with this one.
 */
export async function reservePort(): Promise<Listening> {
  for (let tries = 1; ; tries++) {
    const port = FIRST_PORT + (nextIndex++ % PORTS);
    const claim = createSocket("udp4").unref();
    try {
      await once(claim.bind({ port, address: "127.0.0.1", exclusive: true }), "listening");
      await (await listen(createServer(), port)).close();
      return { port, close: () => new Promise((resolve) => claim.close(resolve)) };
    } catch (error) {
      claim.close();
      if (codeOf(error) !== "EADDRINUSE" || tries === PORTS) throw error;
    }
  }
}
