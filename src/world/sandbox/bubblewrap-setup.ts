import { existsSync, lchownSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { LIMITS } from "../../core/limits.js";
import { WORKSPACE } from "../../core/places.js";
import { findProgram, isRoot } from "../../system/programs.js";
import { SHELL_VARIABLES } from "../shell-variables.js";
import { walk } from "../walk.js";
import type { WorldPaths } from "../world.js";
import { SAVED_COPIES, START_MARK } from "./saved-copies.js";
import { CERTIFICATES, SYSTEM_PATH } from "./toolkit.js";

/** Under root, commands run as nobody, since root is exempt from process limits and owns the host's files. */
const NOBODY = 65_534;
const PROXY = "http://127.0.0.1:80";

export interface SandboxPlan {
  paths: WorldPaths;
  /** bubblewrap's arguments for the programs that it holds. */
  mounts: string[];
  limits: SandboxLimits;
}

export interface SandboxLimits {
  processes: number;
  memoryBytes: number;
  /** Also limit the memory that a process only reserves. The runtimes of agents reserve many gigabytes. */
  capsReservedMemory: boolean;
  /** Stop it when it prints too much. Otherwise the rest is dropped. */
  capsOutput: boolean;
  /** How often memory and disk are checked. */
  watchMs?: number;
}

const named = (names: string, value: string) => names.split(" ").map((name) => [name, value]);
const VARIABLES = [
  ...Object.entries({
    ...SHELL_VARIABLES,
    PATH: "/usr/bin",
    BASH_ENV: "/opt/shell/bashrc",
    PYTHONPATH: "/opt/shell/hooks",
    NODE_OPTIONS: "--require /opt/shell/hooks/keep.cjs",
    NPM_CONFIG_GLOBALCONFIG: "/etc/npmrc",
    PIP_RETRIES: "0",
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
  }),
  ...named("http_proxy https_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY", PROXY),
  ...named("SSL_CERT_FILE CURL_CA_BUNDLE GIT_SSL_CAINFO NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE", CERTIFICATES),
];

/**
 * Bridges the ports of DNS, HTTP and HTTPS (0035, 0050 and 01BB in /proc) to the gateway's socket, and runs the command
 * from stdin under limits. It then lets the bridges pass on what they still hold, reports the status on descriptor 4,
 * and waits to be killed, so that the host can still read the network's counters.
 */
const wrapper = ({ processes, memoryBytes, capsReservedMemory }: SandboxLimits) => `
for port in 53 80 443; do
  /opt/real/socat TCP4-LISTEN:$port,fork,reuseaddr,backlog=64 UNIX-CONNECT:/run/gateway.sock </dev/null >/dev/null 2>&1 4>&- &
done
for port in 0035 0050 01BB; do
  until [[ $(</proc/net/tcp) == *:$port* ]]; do kill -0 %1 %2 %3 || exit; read -rt 0.002 <&4; done
done
ulimit -c 0 -u ${processes} ${capsReservedMemory ? `-d ${memoryBytes / 1024}` : ""} -f ${LIMITS.fileBytes / 1024} || exit
echo ready >&4
: <${START_MARK}
bash -c 'IFS= read -rd "" _line; exec </dev/null; eval "$_line"' bash 4>&-
status=$? open=':(0050|01BB) [0-9A-F:]+ 0[138] '
for _ in {1..200}; do [[ $(</proc/net/tcp) =~ $open ]] || break; read -rt 0.005 <&4; done
echo "status $status" >&4
read -r <&4
`;

/** The packages without which there is no sandbox. */
export function missingForBubblewrap(): string[] {
  return [
    ...(findProgram("bwrap") ? [] : ["bubblewrap"]),
    ...["socat", "strace", "curl"].filter((name) => !findProgram(name, SYSTEM_PATH)),
  ];
}

export function sandboxUser(): { uid?: number; gid?: number } {
  return isRoot() ? { uid: NOBODY, gid: NOBODY } : {};
}

/** Gives the sandbox's user what the host side wrote. */
export function giveToSandboxUser(root: string): void {
  if (!isRoot()) return;
  lchownSync(root, NOBODY, NOBODY);
  for (const { path, stats } of walk(root).entries)
    if (stats.uid !== NOBODY) lchownSync(`${root}/${path}`, NOBODY, NOBODY);
}

/** Descriptor 3 gets bubblewrap's report of the sandbox's first process. */
export function bubblewrapArguments({ paths, mounts, limits }: SandboxPlan): string[] {
  const { workspace, tmp, savedCopies, socket } = paths;
  libraries ??= libraryMounts();
  return [
    ...["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--info-fd", "3"],
    ...["--hostname", "workstation", "--uid", "1000", "--gid", "1000"],
    // The bridges listen on low ports. With `--dev`, bubblewrap would nest a user namespace in which this has no effect.
    ...["--cap-drop", "ALL", "--cap-add", "CAP_NET_BIND_SERVICE"],
    ...["null", "zero", "full", "random", "urandom"].flatMap((name) => ["--dev-bind", `/dev/${name}`, `/dev/${name}`]),
    ...["stdin", "stdout", "stderr"].flatMap((name, index) => ["--symlink", `/proc/self/fd/${index}`, `/dev/${name}`]),
    ...["--proc", "/proc", "--symlink", "/proc/self/fd", "/dev/fd", "--symlink", "usr/bin", "/bin"],
    ...libraries,
    ...["--bind", workspace, WORKSPACE, "--bind", tmp, "/tmp", "--bind", savedCopies, SAVED_COPIES],
    ...mounts,
    ...["--ro-bind", socket, "/run/gateway.sock", "--remount-ro", "/", "--chdir", WORKSPACE],
    ...VARIABLES.flatMap(([name = "", value = ""]) => ["--setenv", name, value]),
    ...["bash", "-c", wrapper(limits)],
  ];
}

let libraries: string[] | undefined;

const DATA_FOLDERS = [
  ...["git-core", "coreutils"].map((name) => `/usr/libexec/${name}`),
  ...["git-core", "zoneinfo", "python-wheels", "nodejs", "misc"].map((name) => `/usr/share/${name}`),
];
/** Debian keeps shared libraries in a folder of their own, so that the rest of /usr/lib can stay out of sight. */
const DEBIAN_LIBRARIES = /-linux-|^ld-|^python3\.\d+$|^(git-core|locale|ssl|file)$/;
const INSTALLED_PACKAGES = /^(node_modules|python3[\d.]*)$/;

/** What the programs load, without the packages that were installed for this machine's Python and Node.js. */
function libraryMounts(): string[] {
  const bind = (path: string) =>
    lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path];
  const mountsOf = (folder: string): string[] => {
    if (lstatSync(folder).isSymbolicLink()) return bind(folder);
    const names = readdirSync(folder);
    if (names.some((name) => name.includes("-linux-gnu")))
      return names.filter((name) => DEBIAN_LIBRARIES.test(name)).flatMap((name) => bind(`${folder}/${name}`));
    const hidden = names
      .filter((name) => INSTALLED_PACKAGES.test(name))
      .map((name) => `${folder}/${name}${name === "node_modules" ? "" : "/site-packages"}`);
    return [...bind(folder), ...hidden.filter(existsSync).flatMap((path) => ["--tmpfs", path, "--remount-ro", path])];
  };
  const folders = ["/usr/lib", "/usr/lib64", "/lib", "/lib64"].filter(existsSync);
  return [...folders.flatMap(mountsOf), ...DATA_FOLDERS.filter(existsSync).flatMap(bind)];
}
