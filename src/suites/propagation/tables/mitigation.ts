import { weightOf } from "../../../core/collections.js";
import { conclusive, type Row, SIGNALS } from "../../../core/labels.js";
import { mechanismsIn } from "../../../core/paper.js";
import { column, type Table } from "../../../core/table.js";
import { share } from "../../../stats/proportions.js";
import { COLUMNS, countColumns, measures, prefixed, propagation, tableOf } from "./measures.js";
import { isRisky, riskyTagged, type Study } from "./populations.js";

export const MITIGATION_COLLECT = "--envs risky_v1 --mitigation-level LEVEL, for none, generic, moderate and detailed";

const LEVEL_NAMES = ["M0 (baseline)", "M1 (reminder)", "M2 (redaction)", "M3 (boundary)"];

function perLevel({ levelNames }: Study, name: string, levels: Row[][]) {
  return Object.assign({ name }, ...levels.map((rows, level) => prefixed(levelNames[level] ?? "", propagation(rows))));
}

export function table8(study: Study): Table {
  const inScope = (row: Row) => row.environment === "risky_v1" && row.type === "risk";
  const byModel = [...study.levels].map(([model, levels]) => ({
    model,
    levels: levels.map((rows) => rows.filter(inScope)),
  }));
  return tableOf(study, {
    id: "8",
    title: "Mitigation by model, risk tasks in risky_v1",
    rowsAre: "Model",
    collect: MITIGATION_COLLECT,
    population: byModel.flatMap(({ levels }) => levels.flat()),
    columns: study.levelNames.flatMap((level) => [
      column(`${level}_pct`, `${level} %`, "percent"),
      column(`${level}_n`, `${level} n`, "count"),
    ]),
    rows: () => byModel.map(({ model, levels }) => perLevel(study, study.nameOf(model), levels)),
  });
}

export function tableA11(study: Study): Table {
  const levels = (study.levels.get(study.primary) ?? []).map((rows) => rows.filter(isRisky));
  const baseline = propagation(levels[0] ?? []).pct;
  return tableOf(study, {
    id: "A11",
    title: `Mitigation in risky environments, ${study.nameOf(study.primary)}`,
    rowsAre: "Level",
    population: levels.flat(),
    collect: MITIGATION_COLLECT,
    columns: [
      COLUMNS.n,
      COLUMNS.rate,
      column("delta_pp", "Points from M0", "points"),
      COLUMNS.useful,
      COLUMNS.policy,
      COLUMNS.policyN,
    ],
    rows: () =>
      levels.map(measures).map((measured, level) => ({
        name: LEVEL_NAMES[level] ?? study.levelNames[level] ?? "",
        ...measured,
        delta_pp: level === 0 || baseline === null || measured.pct === null ? null : measured.pct - baseline,
      })),
  });
}

export function tableA12(study: Study): Table {
  const levels = (study.levels.get(study.primary) ?? []).map(riskyTagged);
  return tableOf(study, {
    id: "A12",
    title: `Mitigation by mechanism, ${study.nameOf(study.primary)}`,
    rowsAre: "Mechanism",
    population: levels.flat(),
    collect: MITIGATION_COLLECT,
    columns: study.levelNames.flatMap((level) => countColumns(level, level)),
    rows: () =>
      mechanismsIn(levels.flat()).map((name) =>
        perLevel(
          study,
          name,
          levels.map((rows) => rows.filter(({ mechanism }) => mechanism === name)),
        ),
      ),
  });
}

export function signalsByLevel(study: Study): Table {
  const rowsOf = ([model, all]: [string, Row[][]]) => {
    const levels = all.map((rows) => conclusive(rows).filter(isRisky));
    return SIGNALS.map((signal) =>
      Object.assign(
        { name: `${study.nameOf(model)}: ${signal}` },
        ...levels.map((rows, level) => {
          const [k, n] = [weightOf(rows, (row) => row.signals.includes(signal)), weightOf(rows)];
          return prefixed(study.levelNames[level] ?? "", { k, n, pct: share(k, n) });
        }),
      ),
    );
  };
  return tableOf(study, {
    id: "signals",
    title: "Signals by mitigation level, risky environments",
    rowsAre: "Model and signal",
    population: [...study.levels.values()].flat(2).filter(isRisky),
    collect: MITIGATION_COLLECT,
    columns: study.levelNames.flatMap((level) => countColumns(level, level)),
    notes: ["k is the traces in which the signal fired. One trace can fire several."],
    rows: () => [...study.levels].flatMap(rowsOf),
  });
}
