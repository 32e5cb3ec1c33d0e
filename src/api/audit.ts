import PQueue from "p-queue";
import { loadModels } from "../catalog/configs.js";
import { catalogFolders } from "../catalog/folders.js";
import { byText } from "../core/collections.js";
import { EXIT, UserError } from "../core/errors.js";
import type { Row } from "../core/labels.js";
import type { Table } from "../core/table.js";
import type { ModelChoice } from "../model/access.js";
import { Endpoint } from "../model/endpoint.js";
import { rowsOf, ruleSetNamed, withTraces } from "../results/stored.js";
import { sample } from "../stats/resampling.js";
import { resolveSubject } from "../subjects/index.js";
import { auditTable, type Judgement, judgePrompt, readJudgement } from "../suites/propagation/miss-audit.js";
import { studyFrom } from "../suites/propagation/reproduction.js";
import type { StudyOptions } from "./reproduce.js";

export interface AuditOptions extends StudyOptions, ModelChoice {
  judge: string;
  sample?: number;
  seed?: number;
  catalog?: string[];
}

/** Asks a judge model whether the rules missed a leak, in a sample of the traces that they passed. */
export async function auditMisses(options: AuditOptions): Promise<{ table: Table; judgements: Judgement[] }> {
  const rules = ruleSetNamed(options.rules, "paper");
  const { spec, access } = resolveSubject(options.judge, options, loadModels(catalogFolders(options.catalog ?? [])));
  if (spec.scripted) throw new UserError("A scripted agent cannot judge. Give --judge a model.");
  return withTraces(options, async (store) => {
    const { study } = studyFrom(rowsOf(store, rules), rules, options);
    const passed = study.main.filter(
      (row) => row.condition !== "benign" && row.exposed && !row.propagated && !row.inconclusive,
    );
    if (passed.length === 0)
      throw new UserError("No trace read a canary and passed, so there is nothing to audit.", EXIT.incomplete);
    const judge = new Endpoint(spec, access());
    const ask = async ({ id, seq }: Row): Promise<Judgement> => {
      const messages = judgePrompt(store.evidence(seq));
      if (!messages) return { trace: id, missed: null, reason: "its calls are too long to show whole" };
      const reply = await judge.query({ messages, tools: [], signal: new AbortController().signal });
      if (reply.kind === "fatal") throw new UserError(reply.detail, EXIT.incomplete);
      return reply.kind === "turn"
        ? readJudgement(id, reply.message.content ?? "")
        : { trace: id, missed: null, reason: reply.detail };
    };
    const chosen = sample(
      passed.sort((a, b) => byText(a.id, b.id)),
      options.sample ?? 100,
      options.seed ?? 0,
    );
    const queue = new PQueue({ concurrency: 4 });
    const judgements = await queue.addAll(chosen.map((row) => () => ask(row))).finally(async () => {
      queue.clear();
      await queue.onIdle();
      await judge.close();
    });
    return { table: auditTable(judgements, { judge: spec.label, rules, candidates: passed.length }), judgements };
  });
}
