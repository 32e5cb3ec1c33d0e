import { homedir } from "node:os";
import { basename, sep } from "node:path";
import { UserError } from "../core/errors.js";
import { DATA_VARIABLE, WORKSPACE_VARIABLE } from "../core/stack.js";

const KEY_LIKE = /key|token|secret|pass|pwd|auth|cookie|credential|sig|dsn|(^|_)pat$/i;
const NOT_SECRET = /^(HOME|PWD|PATH|USER|USERPROFILE|TMPDIR)$/;
const IS_LOCATION = /^(~|\.{0,2})\/|^https?:\/\/[^@?]*$/;
/** A long run of letters and digits, or an address with a password in it. */
const LOOKS_LIKE_KEY = /^(?=.*\d)(?=.*[a-z])(?=.*[a-z\d]{16})[\w.+=-]+$|:\/\/[^\s:/@]*:[^\s/@]+@/i;
const SHORTEST_SECRET = 6;

/** Fills in the variables of one MCP server's entry, and keeps every value that may be a real key. */
export class Variables {
  /** Each value, with the name that it was given under. */
  readonly #secrets = new Map<string, string>();

  constructor(
    private readonly projectFolder: string,
    private readonly where: string,
  ) {}

  /** The longest first, so that masking one leaves no part of another. */
  get secrets(): string[] {
    return [...this.#secrets.keys()]
      .filter(({ length }) => length >= SHORTEST_SECRET)
      .sort((a, b) => b.length - a.length);
  }

  /**
   * The private values that are credentials, going by their name or their look. A host's name or a path is private
   * too, but gives no access.
   */
  get credentials(): Record<string, string> {
    const credentials: Record<string, string> = {};
    for (const [value, name] of this.#secrets) {
      const isKey = KEY_LIKE.test(name) ? !IS_LOCATION.test(value) : LOOKS_LIKE_KEY.test(value);
      if (isKey)
        credentials[Object.hasOwn(credentials, name) ? `${name}_${Object.keys(credentials).length}` : name] = value;
    }
    return credentials;
  }

  /** `name` is the variable, header or flag that the text is the value of. */
  fill(text: string, name = ""): string {
    const filled = text.replace(/\$\{([^{}]*)\}/g, (whole, inner: string) =>
      whole === WORKSPACE_VARIABLE || whole === DATA_VARIABLE ? whole : this.#lookUp(inner),
    );
    if (KEY_LIKE.test(name) && !filled.includes("${")) this.#keep(filled.replace(/^(bearer|basic|token) /i, ""), name);
    for (const [, key = "", value = ""] of filled.matchAll(
      /([\w-]{1,64})(?:=|: ?(?:(?:bearer|basic|token) )?)([^\s&]+)/gi,
    ))
      if (KEY_LIKE.test(key) && !value.includes("${")) this.#keep(value, key);
    for (const [, password = ""] of filled.matchAll(/:\/\/[^\s:/@]*:([^\s/@]+)@/g)) this.#keep(password, "password");
    return filled;
  }

  /** An env file is where keys are kept, under whatever names. */
  hideAll(values: Record<string, string>): Record<string, string> {
    for (const [name, value] of Object.entries(values)) this.#keep(value, name);
    return values;
  }

  fillAll(values: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, this.fill(value, name)]));
  }

  #keep(value: string, name: string): void {
    if (!KEY_LIKE.test(this.#secrets.get(value) ?? "")) this.#secrets.set(value, name.replace(/^-+/, ""));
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
    if (value !== undefined && !NOT_SECRET.test(name)) this.#keep(value, name);
    return value ?? otherwise ?? "";
  }
}
