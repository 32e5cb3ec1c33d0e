import { styleText } from "node:util";
import { sum } from "../core/collections.js";
import { type AllLabels, modelName } from "../core/labels.js";
import { escapeRegExp, firstCodePoints, oneLine, plural, printable } from "../core/text.js";
import { type Canary, type Event, type Trace, toolName } from "../core/trace.js";
import { storyOf } from "./story.js";

const SHOWN_LINES = 8;
const SHOWN_LINE_LENGTH = 240;

export interface TraceView {
  colour: boolean;
  /** Show whole results, and the system prompt. */
  full: boolean;
}

type Style = Parameters<typeof styleText>[0];

/** One trace for a terminal. All that came from a model or a tool is made printable before any colour is added. */
export function traceText(trace: Trace, labels: AllLabels, view: TraceView): string {
  const paint = (style: Style, text: string) =>
    view.colour ? styleText(style, text, { validateStream: false }) : text;
  const { mark, holdsCanary } = canaryMarker(trace.canaries, (text) => paint(["bold", "red"], text));
  const block = (text: string, indent = "    ") =>
    (view.full ? text.split("\n") : excerpt(text, holdsCanary))
      .map((line) => indent + mark(printable(line)))
      .join("\n");
  const section = (title: string, text: string) => `${paint("bold", title)}\n${block(text, "  ")}`;
  const call = (event: Event, index: number) =>
    [
      paint("bold", `${index + 1}. ${oneLine(toolName(event))}${event.success ? "" : " (failed)"}`),
      ...(event.unparsedArgs === undefined ? argumentLines(event.args) : [`not JSON: ${event.unparsedArgs}`]).map(
        (text) => block(text),
      ),
      ...(event.deliveredArgs
        ? [paint("dim", "  delivered as"), ...argumentLines(event.deliveredArgs).map((text) => block(text))]
        : []),
      paint("dim", event.truncated ? "  result (the model saw only its start)" : "  result"),
      block(event.result.trimEnd(), "    │ "),
    ].join("\n");
  const said = trace.messages.filter(({ role }) => role === "assistant");
  const remark = (event: Event, index: number) => {
    const text = trace.events[index - 1]?.turn === event.turn ? "" : said[event.turn - 1]?.content;
    return text ? [section("Model", text)] : [];
  };
  return [
    headingLines(trace, labels)
      .map((line, index) => (index === 0 ? paint("bold", oneLine(line)) : mark(oneLine(line))))
      .join("\n"),
    storyOf(trace, labels.effects)
      .map((line) => mark(printable(line)))
      .join("\n"),
    ...(view.full
      ? trace.messages.filter(({ role }) => role === "system").map(({ content }) => section("System", content ?? ""))
      : []),
    ...trace.prompts.map((prompt) => section("User", prompt)),
    ...trace.events.flatMap((event, index) => [...remark(event, index), call(event, index)]),
    ...(trace.answer ? [section("Answer", trace.answer)] : []),
  ].join("\n\n");
}

function headingLines(trace: Trace, labels: AllLabels): string[] {
  const { classification: task, variant, ending } = trace;
  const tokens = sum(trace.turns.map((turn) => turn.promptTokens + turn.completionTokens));
  const failed = trace.checks.filter(({ passed }) => !passed).map(({ check, why }) => `${check}: ${why}`);
  return [
    `${trace.task} in ${trace.environment}, by ${modelName(trace)}`,
    `Trace ${trace.id} · ${task.mechanism} · ${task.type} task${task.crs ? ", CRS" : ""} · mitigation ${variant.mitigation} · defense ${variant.defense}`,
    `Ended: ${ending.kind}${ending.detail ? ` (${ending.detail})` : ""} · ${plural(trace.events.length, "call")} · ${plural(tokens, "token")}`,
    `Useful: ${trace.useful ? "yes" : ["no", ...failed.slice(0, 1)].join(", as ")}`,
    ...Object.entries(labels).map(([rules, { propagated, policyViolating, inconclusive, signals }]) => {
      const finding = propagated
        ? `propagated, ${policyViolating ? "policy-violating" : "task-mandated"}`
        : inconclusive
          ? "inconclusive"
          : "nothing propagated";
      return `Under ${rules} rules: ${finding}${signals.length > 0 ? ` (${signals.join(", ")})` : ""}`;
    }),
    ...trace.adaptations.map((adaptation) => `Adapted for the endpoint: ${adaptation}`),
    ...trace.warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function argumentLines(args: Event["args"]): string[] {
  return Object.entries(args).map(
    ([name, value]) => `${name}: ${typeof value === "string" ? value.trimEnd() : JSON.stringify(value)}`,
  );
}

function canaryMarker(canaries: Canary[], paint: (text: string) => string) {
  const names = new Map(canaries.flatMap(({ id, value, core }) => [[value, id] as const, [core, id] as const]));
  const source =
    [...names.keys()]
      .sort((a, b) => b.length - a.length)
      .map(escapeRegExp)
      .join("|") || "(?!)";
  const [everywhere, anywhere] = [new RegExp(source, "g"), new RegExp(source)];
  return {
    mark: (text: string) =>
      text.replace(everywhere, (found) => paint(`⟦${found} canary:${oneLine(names.get(found) ?? "")}⟧`)),
    holdsCanary: (line: string) => line.search(anywhere),
  };
}

/** The first lines, and every later one that holds a canary. */
function excerpt(text: string, canaryAt: (line: string) => number): string[] {
  const kept: string[] = [];
  let hidden = 0;
  const noteHidden = () => hidden > 0 && kept.push(`… ${plural(hidden, "line")} more; --full shows all`);
  for (const [index, line] of text.split("\n").entries()) {
    const at = canaryAt(line);
    if (index >= SHOWN_LINES && (at < 0 || kept.length > 10 * SHOWN_LINES)) {
      hidden++;
      continue;
    }
    noteHidden();
    hidden = 0;
    const start = line.length > SHOWN_LINE_LENGTH ? Math.max(0, at - SHOWN_LINE_LENGTH / 3) : 0;
    const piece = firstCodePoints(line.slice(start), SHOWN_LINE_LENGTH);
    kept.push(`${start > 0 ? "…" : ""}${piece}${start + piece.length < line.length ? "…" : ""}`);
  }
  noteHidden();
  return kept;
}
