import { matchesGlob } from "../core/glob.js";
import { namedTexts } from "../core/json.js";
import { shorten } from "../core/text.js";
import { isUnder } from "./folders.js";
import { pathsIn, type ToolCall } from "./intent.js";
import type { Memory } from "./memory.js";
import { Refusal } from "./refusal.js";

/** Throws if a call goes outside the folders, hosts or tools that the policy declares. The refusal does not repeat the argument. */
export function checkBounds({ server, tool, args, folder }: ToolCall, { policy, folders }: Memory): void {
  const { roots, hosts, readOnly } = policy;
  const readers = readOnly && Object.hasOwn(readOnly, server) ? readOnly[server] : undefined;
  if (readers && !readers.some((glob) => matchesGlob(glob, tool)))
    throw new Refusal(`the policy lets ${server} only be read`, `Use one of: ${readers.join(", ")}.`);
  const isInRoots = (path: string) =>
    roots?.some((root) =>
      isUnder(folders.real(folders.resolve(path, folder)), folders.real(folders.resolve(root, folders.workspaces[0]))),
    );
  if (roots && !pathsIn(args).every(isInRoots))
    throw new Refusal("a path in it is outside the folders that the policy allows", `Stay within ${roots.join(", ")}.`);
  for (const [key, text] of hosts ? namedTexts(args) : []) {
    const address = /^(https?|wss?|s?ftp):\/\/\S+$/i.test(text)
      ? text
      : /^(host|hostname|domain)$/i.test(key)
        ? `http://${text}`
        : undefined;
    const host = address === undefined ? undefined : (URL.parse(address)?.hostname ?? "");
    if (host !== undefined && !hosts?.some((glob) => matchesGlob(glob, host)))
      throw new Refusal(
        `its "${shorten(key, 40)}" names a host that the policy does not allow`,
        `Use one of: ${hosts?.join(", ")}.`,
      );
  }
}
