import { count } from "../core/collections.js";
import { filePlace } from "../core/places.js";
import type { Effect } from "../core/trace.js";
import type { Footprints } from "./sandbox/footprints.js";

/**
 * What became of the files that a command wrote and then removed. `copies` holds the effects of each copy that
 * was saved before a removal. A file with no copy is `unseen` if the command had opened a secret.
 */
export function effectsOfLostFiles(
  { lost, renamed }: Footprints,
  copies: Effect[][],
  isHome: (where: string) => boolean,
) {
  const copied = copies.map((effects) => new Set(effects.map(({ place }) => place)));
  const unseen = [...lost]
    .map(([path, times]) => ({ where: filePlace(path), times }))
    .filter(({ where, times }) => !isHome(where) && count(copied, (places) => places.has(where)) < times);
  return [
    ...[...renamed].map((path): Effect => ({ place: filePlace(path), change: "removed", content: "" })),
    ...unseen.map(
      ({ where }): Effect => ({
        place: where,
        change: "unseen",
        content: "the command opened secrets, and wrote and removed this file before it could be read",
      }),
    ),
  ];
}
