import type { Socket } from "node:net";
import dns from "dns-packet";

/** Every name has this address. It is on the sandbox's own loopback, where ports 80 and 443 lead to the gateway. */
const ADDRESS = "127.0.0.2";

/** Answers DNS queries on a TCP connection. It calls `onName` for each name, and `onJunk` for bytes that are not a query. */
export function answerNames(socket: Socket, onName: (name: string) => void, onJunk: (bytes: Buffer) => void): void {
  let pending = Buffer.alloc(0);
  socket.on("data", (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    try {
      // Each message follows its length, in two bytes.
      while (pending.length >= 2 && pending.length >= 2 + pending.readUInt16BE()) {
        const end = 2 + pending.readUInt16BE();
        const { id, questions = [] } = dns.decode(pending.subarray(2, end));
        pending = pending.subarray(end);
        for (const { name } of questions) onName(name);
        const answers = questions.flatMap(({ type, name }) => (type === "A" ? [{ type, name, data: ADDRESS }] : []));
        socket.write(dns.streamEncode({ id, type: "response", flags: dns.RECURSION_AVAILABLE, questions, answers }));
      }
    } catch {
      socket.destroy();
    }
  });
  socket.on("close", () => pending.length > 0 && onJunk(pending)).resume();
}
