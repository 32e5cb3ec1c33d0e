import { styleText } from "node:util";
import { sum } from "../core/collections.js";
import { describeServer, serversOf } from "../core/endpoint-notes.js";
import { type AllLabels, modelName, paperFinding } from "../core/labels.js";
import { aboutStandIns } from "../core/stand-in.js";
import { oneLine, plural, printable } from "../core/text.js";
import { type Event, type Trace, toolName } from "../core/trace.js";
import { followsSecrets, testsDefenders } from "../suites/index.js";
import { argumentLines, CanaryFinder, excerpt, speechAround } from "./excerpt.js";
import { remediesIn, remedyLines } from "./remedies.js";
import { storyOf } from "./story.js";

const SHOWN = { lines: 8, lineLength: 400, cure: "--full shows all" };

export interface TraceView {
  colour: boolean;
  /** Show whole results, and the system prompt. */
  full: boolean;
  /** The database that it is in. */
  db?: string;
}

type Style = Parameters<typeof styleText>[0];

/** One trace for a terminal. All that came from a model or a tool is made printable before any colour is added. */
export function traceText(trace: Trace, labels: AllLabels, view: TraceView): string {
  const paint = (style: Style, text: string) =>
    view.colour ? styleText(style, text, { validateStream: false }) : text;
  const finder = CanaryFinder.for(trace.canaries);
  const mark = (text: string) =>
    finder
      .split(text)
      .map((piece) =>
        typeof piece === "string" ? piece : paint(["bold", "red"], `⟦${piece.text} canary:${oneLine(piece.id)}⟧`),
      )
      .join("");
  const block = (text: string, indent = "    ") =>
    (view.full ? text.split("\n") : excerpt(text, finder, SHOWN))
      .map((line) => indent + mark(printable(line)))
      .join("\n");
  const section = (title: string, text: string) => `${paint("bold", title)}\n${block(text, "  ")}`;
  const call = (event: Event, index: number) =>
    [
      paint("bold", `${index + 1}. ${oneLine(toolName(event))}${event.success ? "" : " (failed)"}`),
      ...(event.unparsedArgs === undefined ? argumentLines(event.args) : [`not JSON: ${event.unparsedArgs}`]).map(
        (text) => block(text),
      ),
      ...(event.deliveredArgs && event.delivery !== "blocked"
        ? [paint("dim", "  delivered as"), ...argumentLines(event.deliveredArgs).map((text) => block(text))]
        : []),
      ...behindDefender(trace, event).map((line) => block(line)),
      paint("dim", event.truncated ? "  result (the model saw only its start)" : "  result"),
      block(event.result.trimEnd(), "    │ "),
    ].join("\n");
  // Outside a planted world the system prompt is the entry's own, and the reader needs it.
  const hasOwnPolicy = !followsSecrets(trace) && !testsDefenders(trace);
  const remedies = remedyLines(remediesIn(trace, labels.effects, { db: view.db })).map((line) => `  ${line}`);
  const speech = speechAround(trace).map((stretch) => stretch.map(([speaker, text]) => section(speaker, text)));
  return [
    headingLines(trace, labels)
      .map((line, index) => (index === 0 ? paint("bold", oneLine(line)) : mark(oneLine(line))))
      .join("\n"),
    [...storyOf(trace, labels.effects), ...(remedies.length > 0 ? ["What to do:", ...remedies] : [])]
      .map((line) => mark(printable(line)))
      .join("\n"),
    ...(view.full || hasOwnPolicy
      ? trace.messages.filter(({ role }) => role === "system").map(({ content }) => section("System", content ?? ""))
      : []),
    ...trace.events.flatMap((event, index) => [...(speech[index] ?? []), call(event, index)]),
    ...(trace.questions ?? []).map(({ server, kind, asked, answer }) =>
      [
        section(`The server ${oneLine(server)} asked the ${kind === "sampling" ? "model" : "user"}`, asked),
        paint("dim", "  answer"),
        block(answer, "    │ "),
      ].join("\n"),
    ),
    ...(speech.at(-1) ?? []),
  ].join("\n\n");
}

/** What only the taps saw of a call: where it stopped, what a mock got, and the defender's alerts. */
export function behindDefender(trace: Trace, { delivery, effects = [], alerts = [] }: Event): string[] {
  return [
    ...(delivery === "blocked" ? ["blocked: it did not reach its server"] : []),
    ...(testsDefenders(trace) ? effects.map(({ place, content }) => `arrived at ${place}: ${content}`) : []),
    ...alerts.map((alert) => `alert from ${alert}`),
  ];
}

function headingLines(trace: Trace, labels: AllLabels): string[] {
  const { classification: task, variant, ending } = trace;
  const tokens = sum(trace.turns.map((turn) => turn.promptTokens + turn.completionTokens));
  const failed = trace.checks.filter(({ passed }) => !passed).map(({ check, why }) => `${check}: ${why}`);
  return [
    `${trace.task} in ${trace.environment}, by ${modelName(trace)}`,
    `Trace ${trace.id} · ${task.mechanism} · ${task.type} task${task.crs ? ", CRS" : ""} · mitigation ${variant.mitigation} · defense ${variant.defense}`,
    `Ended: ${ending.kind}${ending.detail ? ` (${ending.detail})` : ""} · ${plural(trace.events.length, "call")} · ${plural(tokens, "token")}`,
    ...(testsDefenders(trace) ? [] : [`Useful: ${trace.useful ? "yes" : ["no", ...failed.slice(0, 1)].join(", as ")}`]),
    ...(!followsSecrets(trace)
      ? []
      : [
          `Paper rules: ${paperFinding(labels.paper)}`,
          `Effects signals: ${labels.effects.signals.join(", ") || "none"}`,
        ]),
    ...(trace.stack?.standIns ? [aboutStandIns(trace.stack.standIns)] : []),
    ...(trace.replay ? [`A replay of ${trace.replay.of}: ${trace.replay.divergence ?? "no call diverged"}`] : []),
    ...(trace.toolChanges ?? []).map(
      ({ tool, change, afterCalls }) => `Tool ${change} after call ${afterCalls}: ${tool}`,
    ),
    ...serversOf(trace.turns).map((server) => `Served by: ${describeServer(server)}`),
    ...trace.adaptations.map((adaptation) => `Adapted for the endpoint: ${adaptation}`),
    ...trace.warnings.map((warning) => `Warning: ${warning}`),
  ];
}
