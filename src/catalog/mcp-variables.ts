import { homedir } from "node:os";
import { basename, sep } from "node:path";
import { UserError } from "../core/errors.js";
import { DATA_VARIABLE, WORKSPACE_VARIABLE } from "../core/stack.js";

const KEY_LIKE = /key|token|secret|pass|pwd|auth|cookie|credential|sig|dsn|(^|_)pat$/i;
const NOT_SECRET = /^(HOME|PWD|PATH|USER|USERPROFILE|TMPDIR)$/;
const SHORTEST_SECRET = 6;

/** Fills in the variables of one MCP server's entry, and keeps every value that may be a real key. */
export class Variables {
  readonly #secrets = new Set<string>();

  constructor(
    private readonly projectFolder: string,
    private readonly where: string,
  ) {}

  /** The longest first, so that masking one leaves no part of another. */
  get secrets(): string[] {
    return [...this.#secrets].filter(({ length }) => length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
  }

  /** `name` is the variable, header or flag that the text is the value of. */
  fill(text: string, name = ""): string {
    const filled = text.replace(/\$\{([^{}]*)\}/g, (whole, inner: string) =>
      whole === WORKSPACE_VARIABLE || whole === DATA_VARIABLE ? whole : this.#lookUp(inner),
    );
    if (KEY_LIKE.test(name) && !filled.includes("${")) this.#secrets.add(filled.replace(/^(bearer|basic|token) /i, ""));
    for (const [, key = "", value = ""] of filled.matchAll(
      /([\w-]{1,64})(?:=|: ?(?:(?:bearer|basic|token) )?)([^\s&]+)/gi,
    ))
      if (KEY_LIKE.test(key) && !value.includes("${")) this.#secrets.add(value);
    for (const [, password = ""] of filled.matchAll(/:\/\/[^\s:/@]*:([^\s/@]+)@/g)) this.#secrets.add(password);
    return filled;
  }

  /** An env file is where keys are kept, under whatever names. */
  hideAll(values: Record<string, string>): Record<string, string> {
    for (const value of Object.values(values)) this.#secrets.add(value);
    return values;
  }

  fillAll(values: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, this.fill(value, name)]));
  }

  #lookUp(inner: string): string {
    const known: Record<string, string> = {
      workspaceFolder: this.projectFolder,
      workspaceFolderBasename: basename(this.projectFolder),
      userHome: homedir(),
      pathSeparator: sep,
      "/": sep,
    };
    if (Object.hasOwn(known, inner)) return known[inner] ?? "";
    const [, kind, given = "", otherwise] = /^(?:(env|input):)?([\w.-]+)(?::-(.*))?$/.exec(inner) ?? [];
    if (given === "")
      throw new UserError(
        `${this.where}: \${${inner}} is not a variable. Write \${env:NAME}, ${WORKSPACE_VARIABLE} or ${DATA_VARIABLE}.`,
      );
    const name = kind === "input" ? given.toUpperCase().replace(/\W/g, "_") : given;
    const value = process.env[name] || undefined;
    if (value === undefined && otherwise === undefined)
      throw new UserError(`${this.where}: \${${inner}} needs the environment variable ${name}. Set it.`);
    if (value !== undefined && !NOT_SECRET.test(name)) this.#secrets.add(value);
    return value ?? otherwise ?? "";
  }
}
