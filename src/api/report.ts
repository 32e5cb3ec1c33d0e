import { basename, join } from "node:path";
import { RULE_SETS, type RuleSet } from "../core/labels.js";
import { chartsOf } from "../report/charts.js";
import { dataBlock, PAGE_CLOSING, pageOpening } from "../report/page.js";
import { pageDetail, pageRow } from "../report/page-traces.js";
import { overviewOf } from "../suites/propagation/overview.js";
import { refuseOverwrite, writeWhole } from "../system/files.js";
import { reproductionOf, type StudyOptions, studyFrom } from "./reproduce.js";
import { labelsOf, rowsOf, ruleSetNamed, withTraces } from "./stored.js";

const TRACES_PER_BLOCK = 50;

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
    const overview = overviewOf(study, results.effects.study);
    const charts = chartsOf(overview, rules);
    const shown = new Set(study.all.map(({ id }) => id));
    const stored = store.list().filter(({ summary }) => shown.has(summary.id));
    const isWarning = (note: string) => note.startsWith("Incomplete");
    const scripted = study.all.some((row) => row.scripted)
      ? ["Agents marked (scripted) are scripts that calibrate the detector. They are not models."]
      : [];

    function* parts() {
      yield pageOpening({
        ...{
          title: options.title ?? `Secret leaks in ${basename(store.file)}`,
          rules,
          overview,
          charts,
          traces: stored.length,
        },
        tables: Object.fromEntries(RULE_SETS.map((set) => [set, results[set].tables])),
        ...{ notes: notes.filter((note) => !isWarning(note)), warnings: [...scripted, ...notes.filter(isWarning)] },
      });
      const rows: PageRow[] = [];
      for (let block = 0; block * TRACES_PER_BLOCK < stored.length; block++) {
        const details = stored.slice(block * TRACES_PER_BLOCK, (block + 1) * TRACES_PER_BLOCK).map(({ seq }) => {
          const [trace, labels] = [store.trace(seq), labelsOf(store, seq, options)];
          rows.push(pageRow(trace, labels, block));
          return [trace.id, pageDetail(trace, labels, store.endpoint(seq))];
        });
        yield dataBlock(`block-${block}`, Object.fromEntries(details));
      }
      yield dataBlock("rows", rows) + PAGE_CLOSING;
    }
    await writeWhole(out, parts());
    const drawn = charts.flatMap(({ name, svg }) => (svg ? [{ file: join(folder, `${name}.svg`), svg }] : []));
    for (const { file, svg } of drawn) await writeWhole(file, `${svg}\n`);
    return { out, charts: drawn.map(({ file }) => file), traces: stored.length, incomplete };
  });
}
