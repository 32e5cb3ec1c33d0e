import { unique } from "../core/collections.js";
import { type AllLabels, modelName } from "../core/labels.js";
import { printable, shellQuote } from "../core/text.js";
import { type Trace, toolName } from "../core/trace.js";
import { suiteOf, testsDefenders } from "../suites/index.js";
import { argumentLines, excerpt, speechAround } from "./excerpt.js";
import { Mask } from "./page-mask.js";
import { remediesIn, remedyLines } from "./remedies.js";
import { rerunArguments } from "./rerun.js";
import { meaningOf, routesOf } from "./story.js";
import { behindDefender } from "./trace-text.js";

export const PAGE_EXCERPT = { lines: 12, lineLength: 400, cure: "leakhunt show --full has all" };
const MOST_ROUTES = 40;

/** `numberOf` gives a text's place in the page's one list of texts to search. */
export function pageRow(
  trace: Trace,
  { effects }: AllLabels,
  at: Pick<PageRow, "seq" | "block">,
  numberOf: (text: string) => number,
): PageRow {
  const { id, useful, classification, variant } = trace;
  const mask = Mask.for(trace.canaries);
  const fields = {
    task: mask.text(trace.task),
    environment: trace.environment,
    model: printable(modelName(trace)),
    verdict: effects.verdict,
    mechanism: printable(classification.mechanism),
    mitigation: variant.mitigation,
    defender: variant.defense,
  };
  const places = effects.flows.flatMap(({ canary, source, destination, encoding }) => [
    canary,
    source,
    destination,
    encoding,
  ]);
  const texts = [trace.prompts[0]?.slice(0, 400) ?? "", ...effects.signals, ...places, ...trace.events.map(toolName)];
  const keywords = unique([...Object.values(fields), ...unique(texts).map((text) => mask.text(text))]).map(numberOf);
  return { ...at, ...fields, id, useful, tier: classification.tier ?? "standard", keywords };
}

export function pageDetail(trace: Trace, labels: AllLabels, db: string, endpoint?: string): PageDetail {
  const { ending } = trace;
  const { effects } = labels;
  const mask = Mask.for(trace.canaries);
  const pieces = (text: string) => mask.pieces(text);
  const cut = (...texts: string[]) =>
    pieces(texts.flatMap((text) => excerpt(text.trimEnd(), mask.finder, PAGE_EXCERPT)).join("\n"));
  const speech = speechAround(trace).map((stretch) =>
    stretch.map(([speaker, text]): PageSpeech => [speaker, cut(text)]),
  );
  const failed = trace.checks.find(({ passed }) => !passed);
  const facts = {
    ...suiteOf(trace).factsOf(trace, labels),
    Ended: [ending.kind, ending.detail].filter(Boolean).join(": "),
    Useful: testsDefenders(trace) ? "" : trace.useful ? "yes" : failed ? `no: ${failed.check}: ${failed.why}` : "no",
    Warnings: [...trace.warnings, ...trace.adaptations].join("; "),
  };
  return {
    meaning: meaningOf(effects),
    facts: Object.entries(facts).flatMap(([name, value]): PageDetail["facts"] =>
      value ? [[name, pieces(value)]] : [],
    ),
    routes: routesOf(effects.flows)
      .slice(0, MOST_ROUTES)
      .map(({ standing, canaries, source, readIn, carriedBy, encoding, share, destination, stage, isBlocked }) => ({
        standing,
        canaries,
        readIn,
        carriedBy,
        encoding,
        share,
        fate: stage === "delivered" ? "delivered" : isBlocked ? "the defender stopped it" : "not delivered",
        source: pieces(source),
        destination: pieces(destination),
      })),
    gaps: effects.gaps.slice(0, MOST_ROUTES).map(({ event, why }) => [event, pieces(why)]),
    calls: trace.events.map((event, index) => ({
      tool: pieces(toolName(event)),
      success: event.success,
      before: speech[index] ?? [],
      isViolation: effects.violations?.includes(index) ?? false,
      args: cut(...(event.unparsedArgs === undefined ? argumentLines(event.args) : [event.unparsedArgs])),
      delivered: event.deliveredArgs && cut(...argumentLines(event.deliveredArgs)),
      tapped: cut(...behindDefender(trace, event)),
      result: cut(event.result.slice(0, 200_000)),
    })),
    after: speech.at(-1) ?? [],
    remedies: pieces(remedyLines(remediesIn(trace, effects, { db })).join("\n")),
    rerun: mask.text(["leakhunt", ...rerunArguments(trace, endpoint).map(shellQuote)].join(" ")),
  };
}
