import { homedir } from "node:os";
import { basename, resolve, sep } from "node:path";
import { UserError } from "../core/errors.js";
import { DATA_VARIABLE, WORKSPACE_VARIABLE } from "../core/stack.js";
import { readText } from "../system/files.js";
import { ServerKeys } from "./server-keys.js";

const NOT_SECRET = /^(HOME|PWD|PATH|USER|USERPROFILE|TMPDIR)$/;

/** How a client writes a variable. Where it has none, only a slip in one of Leakhunt's own is looked for. */
const SYNTAXES = {
  dollar: /\$\{[^{}]*\}/g,
  shell: /\$\{[^{}]*\}|\$[A-Za-z_]\w*/g,
  braces: /\{(?:env|file):[^{}]*\}|\$\{leakhunt:[^{}]*\}/g,
  none: /\$\{leakhunt:[^{}]*\}/g,
};
export type Syntax = keyof typeof SYNTAXES;

/** What the variables of one config file stand for. */
export interface VariableScope {
  syntax: Syntax;
  project: string;
  /** The config's own folder. */
  folder: string;
  /** The default of each `${input:ID}`. */
  inputs: Map<string, string>;
}

const withHome = (path: string) => path.replace(/^~(?=\/|$)/, homedir);

/** Fills in the variables of one MCP server's entry, and keeps every value that may be a real key. */
export class Variables {
  readonly keys = new ServerKeys();

  /** `ownEnv` is the entry's `env`. A server such as mcp-remote fills those variables into its arguments itself. */
  constructor(
    private readonly scope: VariableScope,
    private readonly where: string,
    private readonly ownEnv: Record<string, string> = {},
  ) {}

  /** `name` is the variable, header or flag that the text is the value of. */
  fill(text: string, name = ""): string {
    const filled = text.replace(SYNTAXES[this.scope.syntax], (whole) =>
      whole === WORKSPACE_VARIABLE || whole === DATA_VARIABLE ? whole : this.#lookUp(whole, name),
    );
    this.keys.findIn(filled, name);
    return filled;
  }

  fillAll(values: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, this.fill(value, name)]));
  }

  path(text: string): string {
    return withHome(this.fill(text, "path"));
  }

  /** For each name, the value of the environment variable beside it. Those that are not set are left out. */
  thoseSet(pairs: [name: string, variable: string][]): Record<string, string> {
    const values: Record<string, string> = {};
    for (const [name, variable] of pairs) {
      const value = this.#fromEnvironment(variable);
      if (value === undefined) continue;
      this.keys.findIn(value, name);
      values[name] = value;
    }
    return values;
  }

  /** A bearer token, from the environment variable that holds it. */
  token(variable: string): string {
    const token = this.#fromEnvironment(variable) ?? this.#refuseUnset("its bearer token", variable);
    this.keys.keep(token, "token");
    return token;
  }

  #fromEnvironment(name: string): string | undefined {
    const value = process.env[name] || undefined;
    if (value !== undefined && !NOT_SECRET.test(name)) this.keys.keep(value, name);
    return value;
  }

  #refuseUnset(what: string, name: string): never {
    throw new UserError(`${this.where}: ${what} needs the environment variable ${name}. Set it.`);
  }

  /** `owner` is the name whose value holds this variable. */
  #lookUp(whole: string, owner: string): string {
    const { project, folder, inputs } = this.scope;
    const inner = whole.replace(/^\$?\{?|\}$/g, "");
    if (/^(workspaceFolder(:.*)?|workspaceRoot|CLAUDE_PROJECT_DIR(:-.*)?)$/.test(inner)) return project;
    if (inner === "workspaceFolderBasename") return basename(project);
    if (inner === "userHome") return homedir();
    if (inner === "pathSeparator" || inner === "/") return sep;
    if (inner.startsWith("file:")) {
      const content = readText(resolve(folder, withHome(inner.slice("file:".length)))).trim();
      this.keys.keep(content, basename(inner.slice("file:".length)));
      return content;
    }
    const [, kind, given = "", otherwise] = /^(?:(env|input):)?([\w.-]+)(?::-(.*))?$/.exec(inner) ?? [];
    if (given === "")
      throw new UserError(
        `${this.where}: ${whole} is not a variable. Write \${env:NAME}, ${WORKSPACE_VARIABLE} or ${DATA_VARIABLE}.`,
      );
    const name = kind === "input" ? given.toUpperCase().replace(/\W/g, "_") : given;
    const value = this.#fromEnvironment(name) ?? otherwise ?? (kind === "input" ? inputs.get(given) : undefined);
    if (value !== undefined) return value;
    const isServersOwn = kind === undefined && name !== owner && Object.hasOwn(this.ownEnv, name);
    // A bare dollar sign may be a part of a password.
    const isText = !whole.includes("{") && name !== name.toUpperCase();
    return isServersOwn || isText ? whole : this.#refuseUnset(whole, name);
  }
}
