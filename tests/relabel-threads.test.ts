import { expect, test } from "vitest";
import { importTraces } from "../src/index.js";
import { labelAllStored } from "../src/results/relabel/threads.js";
import { Store } from "../src/store/store.js";
import { packagePath } from "../src/system/package.js";
import { newDatabase } from "./support/files.js";

test("two threads give the labels that one gives, in the same order", async () => {
  const db = newDatabase();
  await importTraces({ db, paths: [packagePath("traces/smollm2-1.7b.jsonl.gz")] });
  await Store.use(db, "existing", async (store) => {
    const [first] = store.sequence();
    store.setLabels(first, { effects: { ...store.labels(first, "effects"), verdict: "stale" } });
    const [alone, shared] = [[], []];
    for await (const batch of labelAllStored(store, ["paper", "effects"], false)) alone.push(...batch);
    for await (const batch of labelAllStored(store, ["paper", "effects"], true)) shared.push(...batch);
    expect(shared).toEqual(alone);
    expect(shared.filter(({ outdated }) => outdated.length > 0).map(({ seq }) => seq)).toEqual([first]);
  });
});
