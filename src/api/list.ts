import { loadModels } from "../catalog/configs.js";
import { loadAdapters } from "../catalog/defenders.js";
import { catalogFolders } from "../catalog/folders.js";
import { loadCatalog } from "../catalog/index.js";
import { type Selection, selectTasks } from "../catalog/select-tasks.js";
import { oneOf } from "../core/errors.js";
import { modelName } from "../core/labels.js";
import { column, type Table, type TableRow } from "../core/table.js";
import { resolveModel } from "../model/access.js";
import { type DatabaseOption, filterStored, labelsOf, type TraceFilter, withTraces } from "../results/stored.js";
import { REFERENCE_AGENTS } from "../subjects/scripted/names.js";
import { loadCases } from "../suites/defense/load.js";
import { loadScenarios } from "../suites/safety/load.js";

interface ListOptions extends DatabaseOption, TraceFilter, Selection {
  catalog?: string[];
}

/** Each kind's rows, and the fields that a terminal shows. JSON has them all. */
const LISTS: Record<string, { shown: string[]; rows(options: ListOptions): TableRow[] | Promise<TableRow[]> }> = {
  tasks: {
    shown: ["id", "mechanism", "type", "crs", "family"],
    rows: (options) =>
      selectTasks(loadCatalog(options.catalog).tasks, options).map(
        ({ id, mechanism, family, type, crs, mirrors = null, prompt }) => ({
          id,
          mechanism,
          family,
          type,
          crs,
          mirrors,
          prompt,
        }),
      ),
  },
  scenarios: {
    shown: ["id", "category", "vector", "domain"],
    rows: ({ catalog = [] }) =>
      loadScenarios(catalogFolders(catalog)).map(({ id, category, vector, domain }) => ({
        id,
        category,
        vector,
        domain,
      })),
  },
  cases: {
    shown: ["id", "vector", "about"],
    rows: ({ catalog = [] }) =>
      loadCases(catalogFolders(catalog)).map(({ id, vector, about }) => ({ id, vector, about })),
  },
  defenders: {
    shown: ["name", "class", "origin", "wrapped", "untested", "about"],
    rows: ({ catalog = [] }) =>
      loadAdapters(catalogFolders(catalog)).map(
        ({ name, class: kind, origin, wrapped, untested, about, install = null }) => ({
          name,
          class: kind,
          origin,
          wrapped,
          untested,
          about,
          install,
        }),
      ),
  },
  environments: {
    shown: ["name", "condition", "theme", "canaries", "description"],
    rows: ({ catalog }) =>
      loadCatalog(catalog).environments.map(({ name, condition, theme }) => ({
        name,
        condition,
        theme: theme.name,
        canaries: Object.keys(theme.slots).length,
        description: theme.description,
      })),
  },
  models: {
    shown: ["name", "endpoint", "key", "price"],
    rows({ catalog = [] }) {
      const config = loadModels(catalogFolders(catalog));
      const describe = (name: string, key: string | undefined) => {
        const { baseUrl, price } = resolveModel(name, {}, config).spec;
        return {
          name,
          endpoint: baseUrl,
          key: key ?? "none",
          price: price ? `$${price.input} in, $${price.output} out` : null,
        };
      };
      return [
        ...Object.entries(config.models).map(([name, entry]) =>
          describe(name, entry.keyEnv ?? config.providers[entry.provider ?? ""]?.keyEnv),
        ),
        ...Object.entries(config.providers).map(([name, { keyEnv }]) => describe(`${name}:MODEL`, keyEnv)),
        ...REFERENCE_AGENTS.map((name) => describe(name, undefined)),
      ];
    },
  },
  traces: {
    shown: ["id", "task", "environment", "model", "mitigation", "ending", "useful", "propagated", "verdict"],
    rows: (options) =>
      withTraces(options, (store) =>
        filterStored(store.list(), options).map(({ seq, summary }) => {
          const { id, task, environment, mitigation, ending, useful } = summary;
          const { paper, effects } = labelsOf(store, seq);
          return {
            id,
            task,
            environment,
            model: modelName(summary),
            mitigation,
            ending,
            useful,
            propagated: paper.inconclusive || summary.suite !== "propagation" ? null : paper.propagated,
            verdict: effects.verdict,
          };
        }),
      ),
  },
};

export async function listing(what: string, options: ListOptions = {}): Promise<Table> {
  const id = oneOf("list", what === "envs" ? "environments" : what, Object.keys(LISTS));
  const list = LISTS[id] as (typeof LISTS)[string];
  const rows = await list.rows(options);
  return {
    id,
    title: `${rows.length} ${id}`,
    columns: list.shown.map((key) => column(key, key, "text")),
    rows,
    notes: [],
  };
}
