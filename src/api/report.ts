import { basename, join } from "node:path";
import { groupBy } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import type { RuleSet } from "../core/labels.js";
import { appraise } from "../gate/appraisal.js";
import { SCRIPTED_WARNING } from "../report/page-frame.js";
import { writePage } from "../report/write-page.js";
import { rowsOf, ruleSetNamed } from "../results/stored.js";
import { DEFAULT_DATABASE, Store } from "../store/store.js";
import { chartsOf } from "../suites/propagation/charts.js";
import { overviewOf } from "../suites/propagation/overview.js";
import type { BeforeAndAfter } from "../suites/propagation/overview-data.js";
import { reportOpening } from "../suites/propagation/page.js";
import { refuseEmpty, reproductionOf, studyFrom } from "../suites/propagation/reproduction.js";
import type { Study } from "../suites/propagation/tables/populations.js";
import { refuseOverwrite, writeWhole } from "../system/files.js";
import { compare } from "./compare.js";
import type { StudyOptions } from "./reproduce.js";

export interface ReportOptions extends StudyOptions {
  out: string;
  /** A folder for the charts as SVG. By default, the page's name with `-charts`. */
  charts?: string;
  title?: string;
  /** Agents' logs to scan, for a view of their own. */
  scan?: string[];
}

/** Runs `compare` for each model that ran both behind a defender and without one. */
async function beforeAndAfter({ all, rules }: Study, options: ReportOptions): Promise<BeforeAndAfter[]> {
  const compared: BeforeAndAfter[] = [];
  const unmitigated = all.filter(({ mitigation }) => mitigation === "none");
  for (const [model, own] of groupBy(unmitigated, (row) => row.model)) {
    const defenses = new Set(own.map(({ defense }) => defense));
    if (!defenses.delete("none")) continue;
    for (const defense of defenses) {
      const [a = "", b = ""] = ["none", defense].map((side) => (options.prompts ? `${side}@${options.prompts}` : side));
      const command = [
        ...["compare", a, b, "--model", model, "--rules", rules],
        ...(options.countAnswer ? ["--count-answer"] : []),
      ];
      // A refusal, such as for unlike texts, is what the reader needs to see in the comparison's place.
      const comparison = await compare({ ...options, a, b, rules, models: [model] }).catch((error: unknown) => {
        if (error instanceof UserError) return error.message;
        throw error;
      });
      compared.push({ model, defense, command, comparison });
    }
  }
  return compared;
}

async function scanned(paths: string[]) {
  const [{ scan }, { scanView }] = await Promise.all([import("./scan.js"), import("../scan/page.js")]);
  return scanView(await scan({ paths }));
}

/** Writes one self-contained page, and its charts. */
export async function report(
  options: ReportOptions,
): Promise<{ out: string; charts: string[]; traces: number; incomplete: boolean }> {
  const { out, db = DEFAULT_DATABASE, charts: folder = `${out.replace(/\.html?$/i, "")}-charts` } = options;
  const rules = ruleSetNamed(options.rules, "effects");
  const scan = options.scan && (await scanned(options.scan));
  return Store.use(db, "existing", async (store) => {
    refuseOverwrite(out, [store.file]);
    const under = (set: RuleSet) => {
      const reading = { ...options, countAnswer: options.countAnswer && (set === "effects" || set === rules) };
      const { study, notes } = studyFrom(rowsOf(store, set, reading), set, reading);
      return { study, ...reproductionOf(study, notes) };
    };
    const { paper, effects } = { paper: under("paper"), effects: under("effects") };
    const { study, notes, incomplete } = { paper, effects }[rules];
    if (!store.isEmpty()) refuseEmpty(study);
    const overview = overviewOf({
      rules,
      studies: { paper: paper.study, effects: effects.study },
      appraise: (name, rows) => appraise(store, name, rows, options.countAnswer),
      comparisons: await beforeAndAfter(study, options),
    });
    const shown = new Set(study.all.map(({ id }) => id));
    const stored = store.list().filter(({ summary }) => shown.has(summary.id));
    const isWarning = (note: string) => /^(Incomplete|Warning|Left out)/.test(note);
    const opening = reportOpening({
      title: options.title ?? `Secret leaks in ${basename(store.file)}`,
      overview,
      scan,
      tables: { effects: effects.tables, paper: paper.tables },
      notes: stored.length > 0 ? notes.filter((note) => !isWarning(note)) : [],
      warnings: [...(study.all.some((row) => row.scripted) ? [SCRIPTED_WARNING] : []), ...notes.filter(isWarning)],
    });
    await writePage(out, opening, store, stored, options);
    const drawn = chartsOf(overview).map(({ name, svg }) => ({ file: join(folder, `${name}.svg`), svg }));
    for (const { file, svg } of drawn) await writeWhole(file, `${svg}\n`);
    const charts = drawn.map(({ file }) => file);
    return { out, charts, traces: stored.length, incomplete: incomplete || stored.length === 0 };
  });
}
