import { existsSync, lchownSync, lstatSync, readlinkSync } from "node:fs";
import { LIMITS } from "../core/limits.js";
import { WORKSPACE } from "../core/places.js";
import { findProgram, isRoot } from "../system/programs.js";
import { walk } from "./walk.js";

/** Root is exempt from process limits, and its files are not the sandbox's to own, so root's commands run as nobody. */
const NOBODY = 65_534;
const PROXY = "http://127.0.0.1:3128";

const SANDBOX_PATH = "/usr/local/bin:/usr/bin:/bin";

/** Programs and libraries only: not /usr/src, where containers keep checkouts, nor any etc. */
const SYSTEM_FOLDERS = [
  ...["bin", "sbin", "lib", "lib32", "lib64"].flatMap((name) => [`/usr/${name}`, `/${name}`]),
  ...["/usr/libexec", "/usr/share", "/usr/local/bin", "/usr/local/lib", "/etc/alternatives"],
];

/** Without its own name in hosts, even `curl --version` makes a lookup, which would look like egress. */
export const ETC = {
  hosts: "127.0.0.1 localhost workstation\n::1 localhost workstation\n",
  passwd: "dev:x:1000:1000:dev:/tmp:/bin/bash\n",
  "nsswitch.conf": "passwd: files\nhosts: files dns\n",
};
const ETC_FILES = Object.keys(ETC);
export const FIRST_ETC_DESCRIPTOR = 5;

export const SHELL_VARIABLES = { HOME: "/tmp", USER: "dev", LANG: "C.UTF-8", TZ: "UTC" };
const PROXY_VARIABLES = {
  http_proxy: PROXY,
  https_proxy: PROXY,
  HTTP_PROXY: PROXY,
  HTTPS_PROXY: PROXY,
  ALL_PROXY: PROXY,
};

/**
 * Bridges a loopback port to the gateway's socket, runs the command from stdin under limits, reports its status
 * on descriptor 4, and waits to be killed, so that the host can still read the network's counters.
 */
const WRAPPER = `
socat TCP4-LISTEN:3128,bind=127.0.0.1,fork,reuseaddr UNIX-CONNECT:/run/gateway.sock </dev/null >/dev/null 2>&1 4>&- &
until [[ $(</proc/net/tcp) == *:0C38* ]]; do kill -0 $! || exit; sleep 0.002; done
ulimit -c 0 -u ${LIMITS.commandProcesses} -d ${LIMITS.commandMemoryBytes / 1024} -f ${LIMITS.fileBytes / 1024} || exit
echo ready >&4
bash -c 'IFS= read -rd "" _line; exec </dev/null; eval "$_line"' bash 4>&-
echo "status $?" >&4
read -r <&4
`;

/** The packages to install. socat and curl must be where the sandbox can see them. */
export function missingForBubblewrap(): string[] {
  return [
    ...(findProgram("bwrap") ? [] : ["bubblewrap"]),
    ...["socat", "curl"].filter((name) => !findProgram(name, SANDBOX_PATH)),
  ];
}

export function sandboxUser(): { uid?: number; gid?: number } {
  return isRoot() ? { uid: NOBODY, gid: NOBODY } : {};
}

/** Gives the sandbox's user what the host side wrote. */
export function handOver(root: string): void {
  if (!isRoot()) return;
  lchownSync(root, NOBODY, NOBODY);
  for (const { path, stats } of walk(root).entries)
    if (stats.uid !== NOBODY) lchownSync(`${root}/${path}`, NOBODY, NOBODY);
}

/** Descriptor 3 gets bubblewrap's report of the sandbox's first process. */
export function bubblewrapArguments(workspace: string, tmp: string, gatewaySocket: string): string[] {
  const system = SYSTEM_FOLDERS.filter(existsSync).flatMap((folder) =>
    lstatSync(folder).isSymbolicLink() ? ["--symlink", readlinkSync(folder), folder] : ["--ro-bind", folder, folder],
  );
  const variables = Object.entries({ PATH: SANDBOX_PATH, ...SHELL_VARIABLES, ...PROXY_VARIABLES });
  return [
    ...["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--info-fd", "3"],
    ...["--hostname", "workstation", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"],
    ...system,
    ...ETC_FILES.flatMap((name, index) => ["--ro-bind-data", String(FIRST_ETC_DESCRIPTOR + index), `/etc/${name}`]),
    ...["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"],
    ...["--bind", workspace, WORKSPACE, "--bind", tmp, "/tmp", "--ro-bind", gatewaySocket, "/run/gateway.sock"],
    ...["--remount-ro", "/", "--chdir", WORKSPACE],
    ...variables.flatMap(([name, value]) => ["--setenv", name, value]),
    ...["bash", "-c", WRAPPER],
  ];
}
