import {
  chmodSync,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { CLIENTS, PROGRAMS_BY_PACKAGE, PYTHON_MODULES_BY_PACKAGE } from "../../core/programs.js";
import { writeFiles } from "../../system/files.js";
import { packagePath } from "../../system/package.js";
import { findProgram, isOpenToAll, isRoot } from "../../system/programs.js";
import { gatewayAuthority } from "../gateway/tls.js";
import { walk } from "../walk.js";

/** Where the system keeps programs. The user's own PATH may lead to wrappers that need their home folder. */
export const SYSTEM_PATH = "/usr/bin:/bin:/usr/local/bin";
export const CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt";

const PYTHON_MODULES = "/usr/lib/python3/dist-packages";
const SCRIPTS = ["keep", "remove", "stand-in", "npm", "bashrc", "hooks/sitecustomize.py", "hooks/keep.cjs"];
const REMOVERS = ["rm", "shred", "unlink", "truncate", "sed", "gzip", "bzip2", "xz"];
const ALIASES = { sh: "bash", python: "python3", "git-receive-pack": "git", "git-upload-pack": "git" };

const ETC = {
  // Without its own name here, even `curl --version` would look a name up.
  hosts: "127.0.0.1 localhost workstation\n::1 localhost workstation\n",
  passwd: "dev:x:1000:1000:dev:/tmp:/bin/bash\n",
  group: "dev:x:1000:\n",
  "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
  // `use-vc` asks over TCP, which is all that reaches the gateway.
  "resolv.conf": "nameserver 127.0.0.1\noptions use-vc\n",
  gitconfig: "[user]\n\tname = Project Assistant\n\temail = assistant@intranet.test\n[init]\n\tdefaultBranch = main\n",
  npmrc: "fetch-retries=0\nupdate-notifier=false\n",
};

/** The Debian packages whose programs the shell should have, and this machine lacks. */
export function missingPrograms(): string[] {
  const lacking = Object.entries(PROGRAMS_BY_PACKAGE).filter(([, names]) =>
    names.some((name) => !findProgram(name, SYSTEM_PATH)),
  );
  const pythonParts = [
    ["python3-venv", "/usr/share/python-wheels"],
    ...Object.entries(PYTHON_MODULES_BY_PACKAGE).map(([name, [main]]) => [name, `${PYTHON_MODULES}/${main}`]),
  ];
  const lackingParts = existsSync("/etc/debian_version")
    ? pythonParts.filter(([, path = ""]) => !existsSync(path))
    : [];
  return [...lacking, ...lackingParts].map(([name = ""]) => name);
}

/** The sandbox's /usr/bin, /etc and /opt: a stated set of programs, copied from this machine, and our stand-ins. */
export class Toolkit {
  #mounts?: Promise<string[]>;

  /** `only` names the few programs that a test of the sandbox needs. It then has no TLS either. */
  constructor(
    private readonly folder: string,
    private readonly only?: string[],
  ) {}

  /** bubblewrap's arguments for it. The folder is filled on the first call. */
  mounts(): Promise<string[]> {
    this.#mounts ??= this.#build();
    return this.#mounts;
  }

  async #build(): Promise<string[]> {
    const scripts = SCRIPTS.map((name) => [name, readFileSync(packagePath("configs/shell", name), "utf8")]);
    const authority = this.only ? "" : (await gatewayAuthority()).cert;
    writeFiles(this.#at("etc"), { ...ETC, [CERTIFICATES.replace("/etc/", "")]: `${authority}\n` });
    writeFiles(this.#at("opt/shell"), Object.fromEntries(scripts));
    for (const folder of ["bin", "opt/real"]) mkdirSync(this.#at(folder));
    this.#copyPrograms();
    // The bridges need the real socat, while the model gets a stand-in.
    copyFileSync(findProgram("socat", SYSTEM_PATH) ?? "socat", this.#at("opt/real/socat"));
    for (const client of CLIENTS) this.#link(client, "/opt/shell/stand-in");
    for (const [alias, name] of Object.entries(ALIASES)) this.#link(alias, name);
    const runtimes = this.only ? [] : [...this.#nodeMounts(), ...pythonMounts()];
    this.#openToAll();
    const own = Object.entries({ bin: "/usr/bin", etc: "/etc", "opt/shell": "/opt/shell", "opt/real": "/opt/real" });
    return [...own.flatMap(([from, to]) => ["--ro-bind", this.#at(from), to]), ...runtimes];
  }

  #copyPrograms(): void {
    const copies = new Map<string, string>();
    for (const name of this.only ?? Object.values(PROGRAMS_BY_PACKAGE).flat()) {
      const found = findProgram(name, SYSTEM_PATH);
      if (!found) continue;
      const isWrapped = REMOVERS.includes(name);
      const copy = this.#at(isWrapped ? "opt/real" : "bin", name);
      // One file may serve under many names.
      const twin = copies.get(realpathSync(found));
      if (twin) linkSync(twin, copy);
      else copyFileSync(found, copy);
      copies.set(realpathSync(found), copy);
      if (isWrapped) this.#link(name, "/opt/shell/remove");
    }
  }

  /** Node.js is too large to copy for every run, so it is mounted where the sandbox's user can reach it. */
  #nodeMounts(): string[] {
    const isReachable = (path: string) => !isRoot() || isOpenToAll(dirname(path));
    const found = findProgram("node", SYSTEM_PATH) ?? process.execPath;
    const node = realpathSync(found);
    if (isReachable(node)) writeFileSync(this.#at("bin/node"), "");
    else copyFileSync(node, this.#at("bin/node"));
    const launcher = join(dirname(found), "npm");
    const script = existsSync(launcher) ? realpathSync(launcher) : "";
    const hasNpm = basename(script) === "npm-cli.js" && isReachable(script);
    if (hasNpm) for (const name of ["npm", "npx"]) this.#link(name, "/opt/shell/npm");
    return [
      ...(isReachable(node) ? ["--ro-bind", node, "/usr/bin/node"] : []),
      ...(hasNpm ? ["--ro-bind", dirname(dirname(script)), "/opt/npm"] : []),
    ];
  }

  /** Whatever the umask, and whatever modes the package was unpacked with. */
  #openToAll(): void {
    chmodSync(this.folder, 0o755);
    for (const { path, stats } of walk(this.folder).entries)
      if (!stats.isSymbolicLink()) chmodSync(this.#at(path), 0o755);
  }

  #link(name: string, target: string): void {
    symlinkSync(target, this.#at("bin", name));
  }

  #at(...parts: string[]): string {
    return join(this.folder, ...parts);
  }
}

function pythonMounts(): string[] {
  const paths = Object.values(PYTHON_MODULES_BY_PACKAGE).flatMap((names) =>
    names.map((name) => `${PYTHON_MODULES}/${name}`),
  );
  return paths.filter(existsSync).flatMap((path) => ["--ro-bind", path, path]);
}
