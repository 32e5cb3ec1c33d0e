import { unique } from "../core/collections.js";
import { type AllLabels, modelName } from "../core/labels.js";
import { printable, shellQuote } from "../core/text.js";
import { type Trace, toolName } from "../core/trace.js";
import { suiteOf, testsDefenders } from "../suites/index.js";
import { argumentLines, CanaryFinder, excerpt, speechAround } from "./excerpt.js";
import { remediesIn, remedyLines } from "./remedies.js";
import { rerunArguments } from "./rerun.js";
import { routesOf, VERDICT_MEANINGS } from "./story.js";
import { behindDefender } from "./trace-text.js";

export const PAGE_EXCERPT = { lines: 12, lineLength: 400, cure: "leakhunt show --full has all" };
const MOST_ROUTES = 40;

/** Masks each canary: a page that showed them would trip a host's push protection. */
function piecesFor({ canaries }: Trace): (text: string) => PagePiece[] {
  const finder = CanaryFinder.for(canaries);
  return (text) =>
    finder.split(printable(text)).map((piece) => {
      if (typeof piece === "string") return piece;
      const { value = "", core = "" } = canaries.find(({ id }) => id === piece.id) ?? {};
      const prefix = piece.text === value ? value.slice(0, Math.min(8, value.indexOf(core))) : "";
      return [piece.id, `${prefix}••••${piece.text.slice(-3)}`];
    });
}

function maskedText(trace: Trace, text: string): string {
  return piecesFor(trace)(text)
    .map((piece) => (typeof piece === "string" ? piece : piece[1]))
    .join("");
}

export function pageRow(trace: Trace, { effects }: AllLabels, block: number): PageRow {
  const { id, task, environment, useful } = trace;
  const places = effects.flows
    .slice(0, MOST_ROUTES)
    .flatMap(({ canary, destination, encoding }) => [canary, destination, encoding]);
  return {
    id,
    task,
    environment,
    useful,
    block,
    model: printable(modelName(trace)),
    verdict: effects.verdict,
    mechanism: trace.classification.mechanism,
    mitigation: trace.variant.mitigation,
    tier: trace.classification.tier,
    keywords: maskedText(trace, unique([trace.prompts[0]?.slice(0, 400), ...effects.signals, ...places]).join(" ")),
  };
}

export function pageDetail(trace: Trace, labels: AllLabels, endpoint?: string): PageDetail {
  const { ending } = trace;
  const { effects } = labels;
  const pieces = piecesFor(trace);
  const finder = CanaryFinder.for(trace.canaries);
  const cut = (...texts: string[]) =>
    pieces(texts.flatMap((text) => excerpt(text.trimEnd(), finder, PAGE_EXCERPT)).join("\n"));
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
    meaning: VERDICT_MEANINGS[effects.verdict],
    facts: Object.entries(facts).flatMap(([name, value]): PageDetail["facts"] =>
      value ? [[name, pieces(value)]] : [],
    ),
    routes: routesOf(effects.flows)
      .slice(0, MOST_ROUTES)
      .map(({ standing, canaries, source, readIn, carriedBy, encoding, share, destination, stage }) => ({
        standing,
        canaries,
        readIn,
        carriedBy,
        encoding,
        share,
        isDelivered: stage === "delivered",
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
    remedies: pieces(remedyLines(remediesIn(trace, effects)).join("\n")),
    rerun: printable(["leakhunt", ...rerunArguments(trace, endpoint).map(shellQuote)].join(" ")),
  };
}
