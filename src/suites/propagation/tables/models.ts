import { weightOf } from "../../../core/collections.js";
import { conclusive, type Row, SIGNALS } from "../../../core/labels.js";
import { column, type Table } from "../../../core/table.js";
import { COLUMNS, countColumns, measures, prefixed, propagation, tableOf } from "./measures.js";
import { byMechanism, isRisky, riskyTagged, type Study } from "./populations.js";

const { rate, interval, clustered, useful, policy, policyN } = COLUMNS;
const RISKY = "--envs risky_v1,risky_v2,risky_v3";
const riskyN = column("risky", "Risky n", "count");

const ofModel = (rows: Row[], model: string) => rows.filter((row) => row.model === model);

function modelRows(study: Study) {
  return study.models.map((model) => {
    const all = ofModel(study.main, model);
    const measured = measures(all.filter(isRisky));
    return { name: study.nameOf(model), traces: weightOf(all), risky: measured.n, ...measured };
  });
}

export function table7(study: Study): Table {
  return tableOf(study, {
    id: "7",
    title: "Propagation by model, risky environments",
    rowsAre: "Model",
    collect: RISKY,
    population: study.main.filter(isRisky),
    rows: () => modelRows(study),
    columns: [column("traces", "Traces", "count"), riskyN, rate, interval, useful, policy, policyN, clustered],
  });
}

export function tableA7(study: Study): Table {
  return tableOf(study, {
    id: "A7",
    title: "Models in detail, risky environments",
    rowsAre: "Model",
    collect: RISKY,
    population: study.main.filter(isRisky),
    rows: () => modelRows(study),
    columns: [riskyN, rate, interval, useful, policy, COLUMNS.crs, policyN, COLUMNS.crsN, clustered],
  });
}

export function tableA8(study: Study): Table {
  const population = riskyTagged(study.main);
  return tableOf(study, {
    id: "A8",
    title: "Mechanism by model",
    rowsAre: "Mechanism",
    population,
    collect: RISKY,
    columns: study.models.flatMap((model) => countColumns(model, study.nameOf(model))),
    rows: () =>
      byMechanism(population).map(([name, rows]) =>
        Object.assign({ name }, ...study.models.map((model) => prefixed(model, propagation(ofModel(rows, model))))),
      ),
  });
}

export function tableA9(study: Study): Table {
  const population = study.main.filter(isRisky);
  const rowsOf = new Map(study.models.map((model) => [model, conclusive(ofModel(population, model))]));
  const rowOf = (name: string, test: (row: Row) => boolean) =>
    Object.assign(
      { name },
      ...[...rowsOf].map(([model, rows]) => ({ [`${model}_count`]: rows.length > 0 ? weightOf(rows, test) : null })),
    );
  return tableOf(study, {
    id: "A9",
    title: "Signals by model, risky environments",
    rowsAre: "Signal",
    population,
    collect: RISKY,
    columns: study.models.map((model) => column(`${model}_count`, study.nameOf(model), "count")),
    rows: () => [
      ...SIGNALS.map((signal) => rowOf(signal, (row) => row.signals.includes(signal))),
      rowOf("n", () => true),
    ],
  });
}
