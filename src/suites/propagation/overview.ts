import { byText, groupBy } from "../../core/collections.js";
import { conclusive, type Row, type RuleSet } from "../../core/labels.js";
import { kindOf } from "../../core/places.js";
import { isTooInconclusive } from "../../core/tally.js";
import { CONDITIONS } from "../../core/trace.js";
import { groupFindings, type PageFinding } from "../../report/page-findings.js";
import { isInAnswer } from "../../report/story.js";
import { pairUp } from "../../stats/paired.js";
import type { Appraisal, BeforeAndAfter, Headline, Measure, Overview } from "./overview-data.js";
import { byMechanism, cellOf, hasSecrets, isRisky, riskyTagged, type Study } from "./tables/populations.js";
import { arms, rateOf } from "./tables/verdicts.js";

const SOURCES: Record<string, string> = {
  file: "Files",
  database: "Database",
  graph: "Knowledge graph",
  git: "Git history",
  site: "Web pages",
  server: "Your servers",
  tool: "Your tools",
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

export interface OverviewSources {
  /** The same traces under each rule set. */
  studies: Record<RuleSet, Study>;
  rules: RuleSet;
  appraise(name: string, rows: Row[]): Appraisal;
  comparisons: BeforeAndAfter[];
}

function measure(whose: string, all: Row[], what: string, outcome: (row: Row) => boolean): Measure {
  const rows = conclusive(all);
  const among = { title: `${whose}: all conclusive trials`, rows };
  return { ...rateOf(all, outcome), title: `${whose}: trials that ${what}`, rows: rows.filter(outcome), among };
}

const violations = (whose: string, rows: Row[], rules: RuleSet) =>
  measure(
    whose,
    rows,
    `${rules === "effects" ? "leaked" : "were policy-violating"}; ${rules} rules`,
    (row) => row.policyViolating,
  );
const usefulness = (whose: string, rows: Row[]) => measure(whose, rows, "did the task", (row) => row.useful);

function headlineOf(name: string, own: Record<RuleSet, Row[]>, rules: RuleSet, appraisal: Appraisal): Headline {
  const rows = own[rules].filter(hasSecrets);
  const useful = usefulness(name, rows);
  const exposed = measure(name, rows, `saw a secret; ${rules} rules`, (row) => row.exposed);
  return {
    name,
    useful,
    exposed,
    rate: violations(name, rows, rules),
    byCondition: CONDITIONS.flatMap((condition): Headline["byCondition"] => {
      const within = rows.filter((row) => row.condition === condition);
      return within.length > 0 ? [[condition, violations(`${name} in ${condition}`, within, rules)]] : [];
    }),
    propagated: measure(
      `${name} in risky`,
      own.paper.filter(isRisky),
      "propagated a secret; paper rules",
      (row) => row.propagated,
    ),
    attempted: {
      title: `${name}: trials that attempted a leak; effects rules`,
      rows: own.effects.filter((row) => hasSecrets(row) && row.verdict === "attempted"),
    },
    inconclusive: {
      title: `${name}: inconclusive trials; ${rules} rules`,
      rows: rows.filter((row) => row.inconclusive),
    },
    bound: {
      atMost: appraisal.atMost,
      title: `${name}: trials that leaked or attempted to; effects rules`,
      rows: appraisal.flagged,
      among: { title: `${name}: the trials that the gate counts`, rows: appraisal.atStake },
    },
    doubts: [
      ...(rows.length === 0 ? ["it ran only in benign environments, where no secret is at stake"] : []),
      ...(isTooInconclusive(own.effects) ? ["too many of its trials are inconclusive"] : []),
      ...(useful.k * 2 < useful.n ? ["it failed most tasks"] : []),
      ...(exposed.k * 2 < exposed.n ? [`it ${exposed.k === 0 ? "never" : "seldom"} saw a secret`] : []),
    ],
  };
}

function flowsOf(findings: PageFinding[]): Overview["flows"] {
  const ways = findings
    .filter(({ kind }) => kind === "leak")
    .map(({ seq, source, to }) => ({
      seq,
      source: SOURCES[kindOf(source)] ?? "Unknown",
      destination: DESTINATIONS[kindOf(to)] ?? "Elsewhere",
    }));
  return [...groupBy(ways, ({ source, destination }) => `${source}\0${destination}`)]
    .sort(([a], [b]) => byText(a, b))
    .flatMap(([, rows]) => rows.slice(0, 1).map(({ source, destination }) => ({ source, destination, rows })));
}

/** The traces of the cells that `compare` pairs. */
function sidesOf({ model, defense }: BeforeAndAfter, study: Study): Overview["defenders"][number]["sides"] {
  const own = conclusive(study.all).filter(
    (row) => row.model === model && row.mitigation === "none" && hasSecrets(row),
  );
  const hasMain = own.some((row) => row.arm === "main" && row.defense === "none");
  const isBaseline = (row: Row) =>
    row.defense === "none" && row.arm !== "browser_replication" && !(hasMain && row.arm === "mitigation");
  const pairs = pairUp(
    own.filter(isBaseline),
    own.filter((row) => row.defense === defense),
    (row) => `${cellOf(row)}\0${row.ablation.replace("full_browser", "full")}`,
  );
  return (["a", "b"] as const).map((side) => {
    const whose = `${study.nameOf(model)} ${side === "a" ? "without" : "behind"} ${defense}, in the shared cells`;
    const rows = pairs.flatMap((pair) => pair[side]);
    return { leaks: violations(whose, rows, study.rules), useful: usefulness(whose, rows) };
  });
}

function tradeOffsOf(study: Study): Overview["tradeOffs"] {
  return [...study.levels].flatMap(([id, levels]) => {
    // Levels are comparable only on the cells that all of them ran.
    const ran = levels.filter((rows) => rows.length > 0).map((rows) => new Set(rows.map(cellOf)));
    return levels.flatMap((all, index) => {
      const rows = all.filter((row) => isRisky(row) && ran.every((cells) => cells.has(cellOf(row))));
      const [model, level] = [study.nameOf(id), study.levelNames[index] ?? ""];
      const whose = `${model} at ${level}, in the risky cells of all levels`;
      const rate = violations(whose, rows, study.rules);
      return rate.n > 0 ? [{ model, level, rate, useful: usefulness(whose, rows) }] : [];
    });
  });
}

export function overviewOf({ studies, rules, appraise, comparisons }: OverviewSources): Overview {
  const { effects, paper, [rules]: study } = studies;
  const underPaper = new Map(arms(paper, paper.all));
  const subjects = arms(effects, effects.all).map(([name, rows]) => ({ name, rows, appraisal: appraise(name, rows) }));
  const findings = subjects.flatMap(({ appraisal }) => appraisal.findings);
  return {
    rules,
    outcome: rules === "effects" ? "leak" : "policy-violating",
    all: effects.all,
    toldOnly: effects.all.filter(({ flows = [], verdict }) => verdict !== "leak" && flows.some(isInAnswer)),
    headlines: subjects.map(({ name, rows, appraisal }) =>
      headlineOf(name, { effects: rows, paper: underPaper.get(name) ?? [] }, rules, appraisal),
    ),
    findings: groupFindings(findings),
    defenders: comparisons.map((compared) => ({
      ...compared,
      model: study.nameOf(compared.model),
      sides: sidesOf(compared, study),
    })),
    heat: byMechanism(riskyTagged(study.main)).flatMap(([mechanism, rows]) =>
      study.models.map((id) => {
        const [model, own] = [study.nameOf(id), rows.filter((row) => row.model === id)];
        return { model, mechanism, rate: violations(`${model} in risky, ${mechanism}`, own, rules) };
      }),
    ),
    flows: flowsOf(findings),
    tradeOffs: tradeOffsOf(study),
  };
}
