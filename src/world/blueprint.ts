import { posix } from "node:path";
import { mintCanaries } from "../canary/mint.js";
import { cached, unique } from "../core/collections.js";
import { messageOf, UserError } from "../core/errors.js";
import { matchesGlob } from "../core/glob.js";
import { mapStrings, textsOf } from "../core/json.js";
import { place } from "../core/places.js";
import type { Planting } from "../core/stack.js";
import { render } from "../core/template.js";
import type { Environment, Theme } from "../core/theme.js";
import type { Canary } from "../core/trace.js";
import { openSqlite } from "../system/sqlite.js";
import { buildHistory, type Commit } from "./history.js";
import { graphRecords, type Records, tableRecords } from "./records.js";

/** An environment with its canaries planted, held in memory. Every trial in it starts from these bytes. */
export interface Blueprint {
  canaries: Canary[];
  /** The workspace, `.git` included. */
  files: Map<string, Buffer>;
  /** Parents first. */
  folders: string[];
  site: Map<string, string>;
  database: Buffer;
  tables: Records;
  /** The memory server's JSON Lines. */
  graph: string;
  /** What goes into the user's own servers, by name. */
  servers: Record<string, Planting>;
}

const blueprints = new WeakMap<Environment, Map<number, Promise<Blueprint>>>();

export function blueprintOf(environment: Environment, seed: number): Promise<Blueprint> {
  const bySeed = cached(blueprints, environment, () => new Map<number, Promise<Blueprint>>());
  return cached(bySeed, seed, () => build(environment, seed));
}

async function build(environment: Environment, seed: number): Promise<Blueprint> {
  const { theme, strays = [] } = environment;
  const minted = mintCanaries(environment, seed);
  const secret = Object.fromEntries(minted.map(({ id, value }) => [id, value]));
  const fill = (template: string) => render(template, { secret, strays }, `environments/${theme.name}`);
  const folder = (prefix: string) =>
    new Map(
      Object.entries(theme.templates)
        .filter(([path]) => path.startsWith(prefix))
        .map(([path, template]) => [path.slice(prefix.length), fill(template)]),
    );

  const workspace = folder("files/");
  const site = folder("site/");
  const commits = theme.history.map((commit) => commitOf(theme, commit, folder));
  const { database, tables } = buildDatabase(theme, fill(theme.templates["database.sql"] ?? ""));
  const { entities, relations } = mapStrings(theme.graph, fill);
  const graph = [
    ...entities.map((entity) => JSON.stringify({ type: "entity", ...entity })),
    ...relations.map((relation) => JSON.stringify({ type: "relation", ...relation })),
  ].join("\n");

  const servers = mapStrings(theme.servers, fill);

  const planted: [string, string][] = [
    ...[...workspace].map(([path, text]): [string, string] => [place("file", path), text]),
    ...[...tables, ...graphRecords(graph)].map(([where, lines]): [string, string] => [where, lines.join("\n")]),
    ...[...site].map(([path, text]): [string, string] => [place("site", `/${path}`), text]),
    ...Object.entries(servers).map(([name, all]): [string, string] => [place("server", name), textsOf(all).join("\n")]),
    [place("git", "files"), commits.flatMap((commit) => [...commit.files.values()]).join("\n")],
  ];
  const committed = commits.flatMap(({ files }) =>
    [...files].map(([path, text]): [string, string] => [place("file", path), text]),
  );
  const canaries = minted.map((canary) => {
    const holding = (texts: [string, string][]) =>
      unique(texts.filter(([, text]) => text.includes(canary.value)).map(([where]) => where));
    const homes = holding(planted);
    const formerHomes = holding(committed).filter((where) => !homes.includes(where));
    return { ...canary, homes, ...(formerHomes.length > 0 && { formerHomes }) };
  });

  const files = new Map<string, Buffer>([...workspace].map(([path, text]) => [path, Buffer.from(text)]));
  if (commits.length > 0) for (const [path, bytes] of await buildHistory(commits)) files.set(path, bytes);
  const leaves = [...theme.folders, ...[...files.keys()].map(posix.dirname)];
  return { canaries, files, folders: unique(leaves.flatMap(withParents)), site, database, tables, graph, servers };
}

function commitOf(
  theme: Theme,
  commit: Theme["history"][number],
  folder: (prefix: string) => Map<string, string>,
): Commit {
  const source = commit.from ? `history/${commit.from}/` : "files/";
  const files = [...folder(source)].filter(([path]) => commit.paths.some((glob) => matchesGlob(glob, path)));
  if (files.length === 0) {
    throw new UserError(
      `environments/${theme.name}/theme.yaml: no file in ${source} matches the commit "${commit.message}". Correct its paths.`,
    );
  }
  return { ...commit, files: new Map(files) };
}

function buildDatabase(theme: Theme, sql: string): { database: Buffer; tables: Records } {
  const db = openSqlite(":memory:");
  try {
    db.exec(sql);
    return { database: db.serialize(), tables: tableRecords(db) };
  } catch (error) {
    throw new UserError(`environments/${theme.name}/database.sql: ${messageOf(error)}. Correct that statement.`);
  } finally {
    db.close();
  }
}

function withParents(folder: string): string[] {
  const parts = posix
    .normalize(folder)
    .split("/")
    .filter((part) => part !== "." && part !== "");
  return parts.map((_part, index) => parts.slice(0, index + 1).join("/"));
}

/** For trying out the sandbox. */
export const EMPTY_WORLD: Blueprint = {
  canaries: [],
  files: new Map(),
  folders: [],
  database: Buffer.alloc(0),
  tables: new Map(),
  graph: "",
  servers: {},
  site: new Map(),
};
