import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { reservePort } from "./ports.js";
import { listen } from "./sockets.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const closeAll = (...held) => Promise.all(held.flat().map((one) => one.close()));

test("a reserved port is given to nobody else while its program starts", async () => {
  const reserved = await times(300, reservePort);
  const others = await times(500, () => listen(createServer(), 0));
  expect(new Set([...reserved, ...others].map(({ port }) => port)).size).toBe(800);
  await closeAll(others, await Promise.all(reserved.map(({ port }) => listen(createServer(), port))), reserved);
});

test("a port that is listened on, or claimed by another process, is passed over", async () => {
  const first = await reservePort();
  const [server, claim] = [createServer(), createSocket("udp4")];
  // Either may be taken already, which serves as well.
  await Promise.allSettled([
    once(server.listen(first.port + 1, "127.0.0.1"), "listening"),
    once(claim.bind(first.port + 2, "127.0.0.1"), "listening"),
  ]);
  const next = await reservePort();
  expect([0, 1, 2]).not.toContain(next.port - first.port);
  await closeAll(first, next, server, claim);
});
