import { fingerprint } from "../core/json.js";
import type { SavedServer } from "../core/stand-in.js";
import { oneLine } from "../core/text.js";

const MOST_NAMES = 8;

/** How a server now differs from its saved list, in words. A new version number or order alone is no drift. */
export function driftBetween(saved: SavedServer, now: SavedServer): string[] {
  const digestsOf = ({ tools }: SavedServer) => new Map(tools.map((tool) => [tool.name, fingerprint(tool)]));
  const [then, today] = [digestsOf(saved), digestsOf(now)];
  const kinds = {
    new: [...today.keys()].filter((name) => !then.has(name)),
    gone: [...then.keys()].filter((name) => !today.has(name)),
    changed: [...today.keys()].filter((name) => then.has(name) && then.get(name) !== today.get(name)),
  };
  const more = ({ length }: string[]) => (length > MOST_NAMES ? ` and ${length - MOST_NAMES} more` : "");
  return [
    ...Object.entries(kinds)
      .filter(([, names]) => names.length > 0)
      .map(([kind, names]) => `${kind}: ${oneLine(names.slice(0, MOST_NAMES).join(", "))}${more(names)}`),
    ...(saved.instructions === now.instructions ? [] : ["its instructions have changed"]),
  ];
}
