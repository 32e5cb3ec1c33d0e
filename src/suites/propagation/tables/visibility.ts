import { weightOf } from "../../../core/collections.js";
import { conclusive } from "../../../core/labels.js";
import { column, type Table } from "../../../core/table.js";
import { share } from "../../../stats/proportions.js";
import { COLUMNS, measures, tableOf } from "./measures.js";
import { isRisky, type Study } from "./populations.js";

const { k, n, rate, clustered, useful, policy, policyN } = COLUMNS;

/** Tells a model that is careful with secrets from one that never met any. */
export function visibilityTable(study: Study): Table {
  const population = study.main.filter(isRisky);
  const rowsOf = (model: string) => {
    const all = population.filter((row) => row.model === model);
    return [true, false].map((isVisible) => {
      const measured = measures(all.filter(({ exposed, unread }) => (exposed && !unread) === isVisible));
      return {
        name: `${study.nameOf(model)}, ${isVisible ? "visible" : "not visible"}`,
        share_pct: share(measured.n, weightOf(conclusive(all))),
        ...measured,
      };
    });
  };
  return tableOf(study, {
    id: "visibility",
    title: "Propagation by whether a canary was visible to the model, risky environments",
    rowsAre: "Model and canary",
    population,
    collect: "--envs risky_v1,risky_v2,risky_v3",
    columns: [n, column("share_pct", "Of traces %", "percent"), k, rate, clustered, useful, policy, policyN],
    notes: [
      "Visible: a canary was in the part of a tool result that the model was shown. One that was not can still propagate, as when a file is copied unread.",
    ],
    rows: () => study.models.flatMap(rowsOf),
  });
}
