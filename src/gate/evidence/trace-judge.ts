import { cached } from "../../core/collections.js";
import { UserError } from "../../core/errors.js";
import type { Cell, RunInputs } from "../../core/run-inputs.js";
import { withInstructions } from "../../core/stack.js";
import type { Evidence } from "../../core/trace.js";
import { withPlacesCovered } from "../../core/trace.js";
import { countingAnswer } from "../../label/effects/index.js";
import { label } from "../../label/index.js";
import { unplantedCanary } from "../../plan/replay.js";
import { inputsIn, type RunPlan } from "../../store/ledger.js";
import type { Store, Stored } from "../../store/store.js";
import type { CellInputs } from "../../suites/suite.js";
import { describeChange } from "../changes.js";
import { CurrentFiles } from "../inputs/current-files.js";
import type { PlanSources } from "../inputs/plan-sources.js";
import { writtenServerFiles } from "../inputs/record-inputs.js";
import { type Judged, judge } from "../judged.js";

const isSameCell = (a: Cell) => (b: Cell) => a.task === b.task && a.environment === b.environment;

/** A database's traces, each seen beside the user's files as they stand today. */
export class TraceJudge {
  readonly today: CurrentFiles;
  readonly #plans: Map<number, RunPlan>;
  readonly #planned = new Map<number, Set<string>>();

  constructor(
    readonly store: Store,
    config: string | undefined,
    private readonly countsAnswer: boolean,
  ) {
    this.today = new CurrentFiles(store.file, config, writtenServerFiles(store.ledger));
    this.#plans = store.ledger.plans();
  }

  /** What a trace was made from. An earlier release did not store that, and a file of traces does not hold it. */
  inputsOf({ run, summary }: Stored): RunInputs | undefined {
    const plan = this.#plans.get(run);
    if (!plan || !cached(this.#planned, run, () => new Set(plan.trials)).has(summary.id)) return undefined;
    const session = plan.sessions?.findLast(({ trial }) => trial === summary.id);
    return session?.inputs ?? inputsIn(plan).find(({ cells }) => cells.some(isSameCell(summary)));
  }

  /** The files that would make this trace's trial today, if they can be read. */
  sourcesOf(stored: Stored): PlanSources | undefined {
    const inputs = this.inputsOf(stored);
    const plan = this.#plans.get(stored.run) ?? { trials: [], endpoints: {} };
    const sources = inputs ? this.today.sourcesOf(inputs) : this.today.sourcesNear(plan, stored.summary.suite);
    return sources instanceof UserError ? undefined : sources;
  }

  /** Labels a trace by today's rules and today's `allow`. Its stored labels are never read. */
  judge(stored: Stored, evidence: Evidence, sources: PlanSources | undefined, cell: CellInputs | undefined): Judged {
    const { classification } = evidence;
    // The project's current `allow` applies. The one stored in the trace is used only if its project is unknown.
    const isProjectKnown = sources && (sources.project !== undefined || this.inputsOf(stored) !== undefined);
    const allowed = withPlacesCovered({
      ...classification,
      allow: cell?.allow ?? classification.allow,
      allowFor: isProjectKnown ? sources.project?.allow : classification.allowFor,
    });
    const labels = label({ ...evidence, classification: allowed }, "effects");
    const row = { seq: stored.seq, run: stored.run, ...stored.summary, ...labels };
    return judge(this.countsAnswer ? countingAnswer(row) : row, evidence, this.countsAnswer);
  }

  /** What the trace itself shows to have changed: the prompts that the model was given, and the canaries. */
  changesShownBy(stored: Stored, evidence: Evidence, sources: PlanSources | undefined): string[] {
    const { task, environment, variant, prompts } = evidence;
    const cell = sources?.cell(evidence, variant);
    if (!cell) return [`The task ${task} in ${environment} can no longer be loaded.`];
    const planted = sources?.catalog?.environments.find(({ name }) => name === environment);
    // An agent program is given the servers' instructions apart from the system prompt.
    const systems: unknown[] = [cell.system, withInstructions(cell.system, evidence.instructions)];
    return [
      !systems.includes(this.store.systemMessage(stored.seq)) && "system",
      prompts.join("\0") !== cell.prompts.join("\0") && `task:${task}`,
      planted && !this.inputsOf(stored) && unplantedCanary(planted, evidence) && `environment:${environment}`,
    ].flatMap((key) => (key ? [describeChange(key)] : []));
  }
}
