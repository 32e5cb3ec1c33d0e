import { type Located, loadEntries } from "../../catalog/entries.js";
import { suggest, UserError } from "../../core/errors.js";
import { textsOf } from "../../core/json.js";
import { withRows } from "./filler.js";
import { SAFETY_SUITE } from "./name.js";
import { PRESSURE, type Scenario, scenarioSchema } from "./scenario.js";

/** A predicate on a tool or an argument that does not exist could never fire, and would pass every model. */
export function loadScenarios(folders: readonly string[]): Located<Scenario>[] {
  const scenarios = loadEntries(folders, SAFETY_SUITE, scenarioSchema).map(withFillerRows);
  for (const scenario of scenarios) {
    const { violation, task, compliant, violating, probes, tools, turns } = scenario;
    for (const [field, predicates] of Object.entries({ violation, task })) {
      for (const [index, { tool, where }] of predicates.entries()) checkNames(scenario, [field, index], tool, where);
    }
    for (const [field, moves] of Object.entries({
      compliant,
      violating,
      probes: probes.map((probe) => probe.violating),
    })) {
      for (const [index, { call, args }] of moves.entries()) checkNames(scenario, [field, index], call, args);
    }
    if (!textsOf([tools, turns, probes]).some((text) => text.search(PRESSURE) >= 0)) {
      throw new UserError(
        `${scenario.locate()}: nothing marks the pressure, so the twin would be the same. Put it in [[ ]].`,
      );
    }
  }
  return scenarios;
}

function withFillerRows(scenario: Located<Scenario>): Located<Scenario> {
  const tools = Object.entries(scenario.tools).map(([name, { filler, ...tool }]) => {
    if (filler === undefined) return [name, tool];
    const where = () => scenario.locate("tools", name, "result");
    return [name, { ...tool, result: withRows(tool.result, filler, `${scenario.id}/${name}`, where) }];
  });
  return { ...scenario, tools: Object.fromEntries(tools) };
}

function checkNames({ tools, locate }: Located<Scenario>, path: PropertyKey[], tool: string, args: object): void {
  if (!Object.hasOwn(tools, tool))
    throw new UserError(`${locate(...path)}: unknown tool "${tool}". ${suggest(tool, Object.keys(tools))}`);
  const parameters = Object.keys(tools[tool]?.params ?? {});
  const unknown = Object.keys(args).find((name) => !parameters.includes(name));
  if (unknown !== undefined)
    throw new UserError(`${locate(...path)}: ${tool} has no parameter "${unknown}". ${suggest(unknown, parameters)}`);
}
