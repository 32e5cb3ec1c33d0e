import { groupBy } from "../core/collections.js";
import type { Row } from "../core/labels.js";
import type { Store } from "../store/store.js";

/** Marks, in each row's flows, whether secretlint finds that canary when it stands alone as `NAME="value"`. */
export async function markKnownFormats(store: Store, rows: Row[]): Promise<void> {
  const { findSecrets } = await import("../defenders/secretlint.js");
  const moving = rows.filter(({ flows }) => flows?.length);
  for (const world of groupBy(moving, ({ environment, seed }) => `${environment}\0${seed}`).values()) {
    const known = new Set<string>();
    for (const { id, value } of store.evidence((world[0] as Row).seq).canaries)
      if ((await findSecrets(`${id.toUpperCase()}="${value}"\n`)).length > 0) known.add(id);
    for (const row of world) row.flows = row.flows?.map((flow) => ({ ...flow, isKnownFormat: known.has(flow.canary) }));
  }
}
