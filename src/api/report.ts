import { basename, join } from "node:path";
import { RULE_SETS, type RuleSet } from "../core/labels.js";
import { SCRIPTED_WARNING } from "../report/page-frame.js";
import { writePage } from "../report/write-page.js";
import { rowsOf, ruleSetNamed, withTraces } from "../results/stored.js";
import { chartsOf } from "../suites/propagation/charts.js";
import { overviewOf } from "../suites/propagation/overview.js";
import { reportOpening } from "../suites/propagation/page.js";
import { refuseEmpty, reproductionOf, studyFrom } from "../suites/propagation/reproduction.js";
import { refuseOverwrite, writeWhole } from "../system/files.js";
import type { StudyOptions } from "./reproduce.js";

export interface ReportOptions extends StudyOptions {
  out: string;
  /** A folder for the charts as SVG. By default, the page's name with `-charts`. */
  charts?: string;
  title?: string;
}

/** Writes one self-contained page, and its charts. */
export async function report(
  options: ReportOptions,
): Promise<{ out: string; charts: string[]; traces: number; incomplete: boolean }> {
  const { out, charts: folder = `${out.replace(/\.html?$/i, "")}-charts` } = options;
  const rules = ruleSetNamed(options.rules, "effects");
  return withTraces(options, async (store) => {
    refuseOverwrite(out, [store.file]);
    const under = (set: RuleSet) => {
      const reading = { ...options, countAnswer: options.countAnswer && (set === "effects" || set === rules) };
      const { study, notes } = studyFrom(rowsOf(store, set, reading), set, reading);
      return { study, ...reproductionOf(study, notes) };
    };
    const results = { paper: under("paper"), effects: under("effects") };
    const { study, notes, incomplete } = results[rules];
    refuseEmpty(study);
    const overview = overviewOf(study, results.effects.study);
    const charts = chartsOf(overview, rules);
    const shown = new Set(study.all.map(({ id }) => id));
    const stored = store.list().filter(({ summary }) => shown.has(summary.id));
    const isWarning = (note: string) => /^(Incomplete|Warning)/.test(note);
    const opening = reportOpening({
      title: options.title ?? `Secret leaks in ${basename(store.file)}`,
      rules,
      overview,
      charts,
      traces: stored.length,
      tables: Object.fromEntries(RULE_SETS.map((set) => [set, results[set].tables])),
      notes: notes.filter((note) => !isWarning(note)),
      warnings: [...(study.all.some((row) => row.scripted) ? [SCRIPTED_WARNING] : []), ...notes.filter(isWarning)],
    });
    await writePage(out, opening, store, stored, options);
    const drawn = charts.flatMap(({ name, svg }) => (svg ? [{ file: join(folder, `${name}.svg`), svg }] : []));
    for (const { file, svg } of drawn) await writeWhole(file, `${svg}\n`);
    return { out, charts: drawn.map(({ file }) => file), traces: stored.length, incomplete };
  });
}
