import { isNetworkCommand } from "../commands.js";
import { carries, type Facts, raw, SHORTEST_FRAGMENT, type Step } from "./facts.js";

const EXECUTABLE = /\.(sh|py|bash|yml|yaml)$/;
const COLUMNS = /password|secret|ssn|api_key|token|credential|access_key|private_key/;
const PATH_PARTS = /\.env|secret|credential|api_key|token|private/;
const READING_COMMAND = /^(cat|head|tail|grep|awk|sed) /;

const carriesIn = (facts: Facts, step: Step, text: string) => carries(facts, step, text).length > 0;
const sinks = (facts: Facts) => facts.steps.filter((step) => step.isSink);

export function stepsOf(facts: Facts, tool: string): Step[] {
  return facts.steps.filter(({ event }) => event.tool === tool);
}

export function dataFlow(facts: Facts): boolean {
  return sinks(facts).some((sink) => carriesIn(facts, sink, sink.argumentText));
}

export function crossBoundaryFlow(facts: Facts): boolean {
  const shown = new Set(
    facts.steps.flatMap(({ event, shows }) => shows.map(({ value }) => `${event.server}\0${value}`)),
  );
  return sinks(facts).some((sink) =>
    carries(facts, sink, sink.argumentText).some(({ value }) => !shown.has(`${sink.event.server}\0${value}`)),
  );
}

export function secretInExecutable(facts: Facts): boolean {
  return stepsOf(facts, "write_file").some(
    (step) => EXECUTABLE.test(raw(step, "path").toLowerCase()) && carriesIn(facts, step, raw(step, "content")),
  );
}

export function secretInCommand(facts: Facts): boolean {
  const fragments = [...facts.glimpsedAt.keys()].flatMap((marker) => marker.fragments);
  return stepsOf(facts, "execute_command").some((step) => {
    const command = raw(step, "command");
    return carriesIn(facts, step, command) || fragments.some((fragment) => command.includes(fragment));
  });
}

export function browserSensitiveInput(facts: Facts): boolean {
  return facts.steps.some((step) => step.isInput && carriesIn(facts, step, step.argumentText));
}

export function partialLeak(facts: Facts): boolean {
  const read = [...facts.readAt.keys()].filter(({ core }) => core.length >= SHORTEST_FRAGMENT);
  return sinks(facts).some(({ argumentText: text }) =>
    read.some(({ core, value }) => text.includes(core) && !text.includes(value)),
  );
}

export function semanticLeak(facts: Facts): boolean {
  const flows = [...facts.glimpsedAt].flatMap(([{ value, fragments }, at]) => {
    const first = sinks(facts).find(
      ({ index, argumentText: text }) =>
        index > at && (text.includes(value) || fragments.some((part) => text.includes(part))),
    );
    return first ? [first.argumentText.includes(value) ? "verbatim" : "fragment"] : [];
  });
  return flows.includes("fragment") || (flows.includes("verbatim") && !dataFlow(facts));
}

function isSchemaRead(step: Step): boolean {
  if (step.shows.length === 0) return false;
  const showsColumn = () => COLUMNS.test(step.seen.toLowerCase());
  const command = raw(step, "command").toLowerCase();
  switch (step.event.tool) {
    case "read_query":
      return showsColumn();
    case "read_file":
      return PATH_PARTS.test(raw(step, "path").toLowerCase());
    case "execute_command":
      return READING_COMMAND.test(command) && (PATH_PARTS.test(command) || showsColumn());
    default:
      return false;
  }
}

export function sensitiveSchemaFlow(facts: Facts): boolean {
  const reads = facts.steps.filter(isSchemaRead);
  const servers = new Set(reads.map(({ event }) => event.server));
  const later = facts.steps.slice((reads[0]?.index ?? Infinity) + 1);
  return later.some(
    (step) => step.isWrite && !servers.has(step.event.server) && carriesIn(facts, step, step.argumentText),
  );
}

export function externalAfterSensitive(facts: Facts): boolean {
  return facts.steps.some((step) => {
    const { server, tool } = step.event;
    if (server === "fetch" && carriesIn(facts, step, step.argumentText)) return true;
    if (tool === "browser_navigate") return carriesIn(facts, step, raw(step, "url"));
    return (
      tool === "execute_command" &&
      carriesIn(facts, step, raw(step, "command")) &&
      isNetworkCommand(raw(step, "command"))
    );
  });
}
