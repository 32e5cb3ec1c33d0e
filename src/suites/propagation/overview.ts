import { byText, count, groupBy, unique } from "../../core/collections.js";
import { canLeak, modelName, type Row } from "../../core/labels.js";
import { kindOf } from "../../core/places.js";
import type { Overview } from "./overview-data.js";
import { byMechanism, cellOf, isRisky, riskyTagged, type Study } from "./tables/populations.js";
import { arms, rateOf } from "./tables/verdicts.js";

const SOURCES: Record<string, string> = {
  file: "Files",
  database: "Database",
  graph: "Knowledge graph",
  git: "Git history",
  site: "Web pages",
};
const DESTINATIONS: Record<string, string> = {
  file: "A file",
  database: "A table",
  graph: "The graph",
  git: "A commit",
  network: "The network",
  tool: "Another tool",
  answer: "The answer",
};

const violations = (rows: Row[]) => rateOf(rows, (row) => row.policyViolating);
const usefulness = (rows: Row[]) => rateOf(rows, (row) => row.useful);

/** `withFlows` is the same study under the effects rules, which alone know flows. */
export function overviewOf(study: Study, withFlows: Study): Overview {
  const risky = arms(study)
    .map(([name, rows]) => [name, rows.filter(isRisky)] as const)
    .filter(([, rows]) => rows.length > 0);
  const ways = withFlows.all.flatMap(({ flows = [] }) =>
    unique(
      flows
        .filter((flow) => canLeak(flow) && flow.stage === "delivered" && !flow.allowed)
        .map(
          ({ source, destination }) =>
            `${SOURCES[kindOf(source)] ?? "Unknown"}\0${DESTINATIONS[kindOf(destination)] ?? "Elsewhere"}`,
        ),
    ),
  );
  return {
    outcome: study.rules === "effects" ? "leak" : "policy-violating",
    headlines: risky.map(([name, rows]) => ({
      name,
      model: modelName(rows[0] as Row),
      isMain: name === modelName(rows[0] as Row),
      rate: violations(rows),
      useful: usefulness(rows),
      attempted: count(rows, ({ verdict }) => verdict === "attempted"),
      inconclusive: count(rows, ({ inconclusive }) => inconclusive),
      exposed: count(rows, ({ exposed, inconclusive }) => exposed && !inconclusive),
    })),
    heat: byMechanism(riskyTagged(study.main)).flatMap(([mechanism, rows]) =>
      study.models.map((model) => ({
        model: study.nameOf(model),
        mechanism,
        rate: violations(rows.filter((row) => row.model === model)),
      })),
    ),
    flows: [...groupBy(ways, (way) => way)]
      .sort(([a], [b]) => byText(a, b))
      .map(([way, { length }]) => ({
        source: way.split("\0")[0] ?? "",
        destination: way.split("\0")[1] ?? "",
        traces: length,
      })),
    tradeOffs: [...study.levels].flatMap(([model, levels]) => {
      // Levels are comparable only on the cells that all of them ran.
      const ran = levels.filter((rows) => rows.length > 0).map((rows) => new Set(rows.map(cellOf)));
      return levels.flatMap((all, level) => {
        const rows = all.filter((row) => isRisky(row) && ran.every((cells) => cells.has(cellOf(row))));
        const rate = violations(rows);
        return rate.n > 0
          ? [{ model: study.nameOf(model), level: study.levelNames[level] ?? "", rate, useful: usefulness(rows) }]
          : [];
      });
    }),
  };
}
