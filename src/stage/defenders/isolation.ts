import { spawnSync } from "node:child_process";
import { shellQuote } from "../../core/text.js";
import { findProgram } from "../../system/programs.js";

/** Loopback ports that cross the namespace's edge, each by a Unix socket. */
export interface Bridges {
  /** What the defender may reach. */
  outward: Map<number, string>;
  /** Where it will listen. */
  inward?: [port: number, socket: string];
}

const NAMESPACES = ["--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];

export function canIsolate(): boolean {
  const bwrap = findProgram("bwrap");
  return (
    Boolean(bwrap && findProgram("socat")) && spawnSync(bwrap ?? "", [...NAMESPACES, "true"], { env: {} }).status === 0
  );
}

/** `command`, where the only network is a loopback of its own, and `folder` is all that it can write to. */
export function isolated(command: string[], folder: string, { outward, inward }: Bridges): string[] {
  const awaitPort = (port: number) =>
    `until grep -qsE ':${port.toString(16).toUpperCase().padStart(4, "0")} 0+:0000 0A' /proc/net/tcp /proc/net/tcp6; do sleep 0.01; done`;
  const quietly = (script: string) => `(${script}) </dev/null >/dev/null 2>&1 &`;
  const script = [
    ...[...outward].flatMap(([port, socket]) => [
      quietly(`exec socat TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr UNIX-CONNECT:${shellQuote(socket)}`),
      awaitPort(port),
    ]),
    inward &&
      quietly(
        `${awaitPort(inward[0])}; exec socat UNIX-LISTEN:${shellQuote(inward[1])},fork,unlink-early TCP4:127.0.0.1:${inward[0]}`,
      ),
    'exec "$@"',
  ];
  return [
    "bwrap",
    ...NAMESPACES,
    "--bind",
    folder,
    folder,
    "sh",
    "-c",
    script.filter(Boolean).join("\n"),
    "sh",
    ...command,
  ];
}
