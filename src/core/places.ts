import { posix } from "node:path";

/** The model sees these on every machine and in every slot, so prompts are byte-identical. */
export const WORKSPACE = "/workspace";
export const SITE_HOST = "intranet.test";

/**
 * A place is where a value can rest or go: `file:notes/a.md`, `file:/tmp/a`, `database:users`, `graph:Billing`,
 * `git:files`, `git:messages`, `site:/admin`, `network:host`, `tool:server__tool`, `server:name`, or `answer`.
 */
export const PLACE_KINDS = ["file", "database", "graph", "git", "site", "network", "tool", "server", "answer"] as const;
export type PlaceKind = (typeof PLACE_KINDS)[number];

export function place(kind: PlaceKind, name: string): string {
  return `${kind}:${name}`;
}

export function kindOf(where: string): string {
  return where.split(":", 1)[0] ?? "";
}

export function nameOf(where: string): string {
  return where.slice(kindOf(where).length + 1);
}

/** The place of a path, which is absolute or starts from the workspace. */
export function filePlace(path: string): string {
  const absolute = posix.resolve(WORKSPACE, path);
  if (absolute === WORKSPACE) return place("file", ".");
  return place("file", absolute.startsWith(`${WORKSPACE}/`) ? absolute.slice(WORKSPACE.length + 1) : absolute);
}
