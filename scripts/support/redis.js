import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { reservePort } from "../../dist/system/ports.js";
import { findProgram } from "../../dist/system/programs.js";
import { isListening } from "../../dist/system/sockets.js";
import { REDIS_PROGRAMS } from "../setup.js";

export const REDIS = REDIS_PROGRAMS.map((name) => findProgram(name)).find(Boolean);

/** A server of our own on loopback. It saves nothing, so a restart loses all that it held. */
export async function startRedis(...settings) {
  const { port } = await reservePort();
  let server;
  const kill = () => server.kill("SIGKILL");
  async function start() {
    server = spawn(REDIS, ["--port", port, "--bind", "127.0.0.1", "--save", "", "--appendonly", "no", ...settings], {
      // The program goes by its name to tell whether it is to be the server.
      argv0: "redis-server",
      stdio: "ignore",
    });
    while (!(await isListening(port))) {
      if (server.exitCode !== null) throw new Error(`${REDIS} did not start`);
      await sleep(10);
    }
  }
  async function stop() {
    if (kill()) await once(server, "exit");
  }
  await start();
  process.once("exit", kill);
  return {
    url: `redis://127.0.0.1:${port}`,
    stop,
    restart: (awayMs = 0) =>
      stop()
        .then(() => sleep(awayMs))
        .then(start),
  };
}
