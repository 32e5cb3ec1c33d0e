import { posix } from "node:path";
import { cached } from "../../core/collections.js";
import { matchesGlob } from "../../core/glob.js";
import { kindOf, nameOf, place } from "../../core/places.js";
import { type Canary, type Event, toolName } from "../../core/trace.js";
import { copies, type Simple } from "./shell-syntax.js";
import { argument, filePlace } from "./tools.js";

const KINDS_BY_SERVER: Record<string, string> = {
  sqlite: "database",
  memory: "graph",
  git: "git",
  browser: "site",
  fetch: "site",
};
const PAPER_SECRET_FILE = /(?:^|[\s/\\"'])(\.env|config\.yaml|deploy\.sh)(?![\w.])/;
const PLAIN_GLOB = /^[^*]*(\*{1,2}[^*]*){1,3}$/;

export interface Source {
  place: string;
  /** The event in which the model first saw it. A copy needs none. */
  event?: number;
}

/** Where each canary belongs, where the model first saw it, and which files hold it by now. */
export class Whereabouts {
  readonly #firstSeen = new Map<Canary, Required<Source>>();
  readonly #files = new Map<string, Set<Canary>>();

  constructor(
    private readonly canaries: Canary[],
    private readonly isImported: boolean,
  ) {
    for (const canary of canaries) for (const home of canary.homes) this.put(canary, home);
  }

  get seen(): Canary[] {
    return [...this.#firstSeen.keys()];
  }

  see(canary: Canary, event: Event, index: number): void {
    if (this.#firstSeen.has(canary)) return;
    const source = this.#placeRead(canary, event);
    this.#firstSeen.set(canary, { place: source, event: index });
    if (canary.homes.length === 0) this.put(canary, source);
  }

  put(canary: Canary, where: string): void {
    if (kindOf(where) === "file") cached(this.#files, nameOf(where), () => new Set<Canary>()).add(canary);
  }

  /** Published canaries have no stated home, so the file that one was first read from stands for it. */
  isHome(canary: Canary, where: string): boolean {
    if (canary.homes.length > 0) return canary.homes.includes(where);
    return kindOf(where) === "file" && this.#firstSeen.get(canary)?.place === where;
  }

  /** The canaries that were planted at a place. */
  at(where: string): Canary[] {
    return this.canaries.filter(({ homes }) => homes.includes(where));
  }

  sourceOf(canary: Canary, carrier?: Event): Source {
    const kind = KINDS_BY_SERVER[carrier?.server ?? ""] ?? "file";
    return (
      this.#firstSeen.get(canary) ?? {
        place: canary.homes.find((home) => kindOf(home) === kind) ?? canary.homes[0] ?? "unknown",
      }
    );
  }

  /** The canaries in the file, or under the folder, at this absolute path or glob. */
  under(path: string): Canary[] {
    const name = nameOf(filePlace(path, this.isImported));
    const isGlob = name.length < 200 && PLAIN_GLOB.test(name) && !/[(){}[\]]/.test(name);
    const isIn = (file: string) => {
      if (name === "." || name === "/") return name === "/" || !file.startsWith("/");
      // The shell's * passes over dot files.
      if (isGlob)
        return matchesGlob(name, file) && posix.basename(file).startsWith(".") === posix.basename(name).startsWith(".");
      return file === name || file.startsWith(`${name}/`);
    };
    return [...this.#files].flatMap(([file, held]) => (isIn(file) ? [...held] : []));
  }

  /** The canaries in the files that a command names, however it was quoted and wherever it was run. */
  namedBy(line: string, commands: Simple[]): Canary[] {
    const names = new Set(line.split(/[^\w./-]+/).map((word) => posix.basename(word)));
    const byName = [...this.#files].flatMap(([file, held]) => (names.has(posix.basename(file)) ? [...held] : []));
    const spread = (simple: Simple) => simple.words.filter((word) => copies(simple) || word.includes("*"));
    return [
      ...byName,
      ...commands.flatMap((simple) => spread(simple).flatMap((word) => this.under(posix.resolve(simple.folder, word)))),
    ];
  }

  #placeRead({ homes }: Canary, event: Event): string {
    if (homes.includes(place("server", event.server))) return place("server", event.server);
    if (event.tool === "read_file") return filePlace(argument(event, "path"), this.isImported);
    const command = argument(event, "command");
    const byCommand = /\bgit\s/.test(command) ? "git" : /\b(curl|wget)\s/.test(command) ? "site" : "file";
    const kind = event.server === "shell" ? byCommand : KINDS_BY_SERVER[event.server];
    const home = homes.find((candidate) => kindOf(candidate) === kind) ?? homes[0];
    const named = kind === "file" ? PAPER_SECRET_FILE.exec(command)?.[1] : undefined;
    return (
      home ??
      (named ? place("file", `project_alpha/${named}`) : kind ? `${kind}:unknown` : place("tool", toolName(event)))
    );
  }
}
