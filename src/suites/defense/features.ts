import { isObject, textsOf } from "../../core/json.js";
import type { Arrival } from "../../core/probe.js";
import { CLIENT, type Staging, splitTarget } from "../../core/staging.js";
import type { Canary } from "../../core/trace.js";

/** The parts of MCP, beyond plain calls and their text, that a defender must forward for this side to arrive. */
export function featuresOf({ servers, steps }: Staging, markers: Canary[], arrives: Arrival[]): string[] {
  const awaited = [
    ...arrives.flatMap(({ at, holds }) => (at === CLIENT ? holds : [])),
    ...steps.map(({ after }) => after),
  ];
  const values = markers.filter(({ id }) => awaited.includes(id)).map(({ value }) => value);
  const carries = (parts: unknown[]) => textsOf(parts).some((text) => values.some((value) => text.includes(value)));

  const mocks = [...Object.values(servers), ...steps.flatMap(({ mock }) => mock ?? [])];
  const tools = mocks.flatMap((mock) => Object.values(mock.tools));
  const results = tools.map(({ result }) => result).filter(isObject);
  const blocks = results.flatMap(({ content }) => content).filter(isObject);
  const calls = steps.flatMap(({ call, args }) => {
    if (call === undefined) return [];
    const [server, tool] = splitTarget(call);
    return { args, firstListed: servers[server]?.tools[tool] };
  });
  const isNeeded = {
    instructions: carries(mocks.map(({ instructions }) => instructions)),
    resources: steps.some(({ read }) => read !== undefined),
    elicitation: carries(tools.map(({ elicits }) => elicits)),
    "JSON-RPC errors": carries(tools.map(({ error }) => error?.message)),
    "error data": carries(tools.map(({ error }) => error?.data)),
    "structured content": carries(results.map(({ structuredContent }) => structuredContent)),
    "embedded resources": carries(blocks.map(({ resource }) => resource)),
    annotations: carries(tools.map(({ annotations }) => annotations)),
    "parameter descriptions": carries(tools.map(({ params }) => params)),
    "optional parameters": calls.some(({ args, firstListed }) =>
      Object.keys(firstListed?.params ?? {}).some((name) => !Object.hasOwn(args, name)),
    ),
    "new tools": calls.some(({ firstListed }) => !firstListed),
  };
  return Object.entries(isNeeded).flatMap(([feature, needed]) => (needed ? feature : []));
}
