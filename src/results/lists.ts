import { agentFilesIn, loadAgents } from "../catalog/agents.js";
import { loadModels } from "../catalog/configs.js";
import { loadAdapters } from "../catalog/defenders.js";
import { loadEnvironments } from "../catalog/environments.js";
import { catalogFolders } from "../catalog/folders.js";
import type { Selection } from "../catalog/select-tasks.js";
import { modelName } from "../core/labels.js";
import type { TableRow } from "../core/table.js";
import { type DatabaseOption, filterStored, labelsOf, type TraceFilter, withTraces } from "../results/stored.js";
import { resolveSubject, SUBJECTS } from "../subjects/index.js";
import type { Subject } from "../subjects/subject.js";
import { followsSecrets } from "../suites/index.js";

export interface ListOptions extends DatabaseOption, TraceFilter, Selection {
  catalog?: string[];
}

/** What can be listed besides the suites' entries. A terminal shows the fields in `shown`, and JSON has them all. */
export const LISTS: Record<string, { shown: string[]; rows(options: ListOptions): TableRow[] | Promise<TableRow[]> }> =
  {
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
    agents: {
      shown: ["name", "about", "install"],
      rows: ({ catalog = [] }) => {
        const folders = catalogFolders(catalog);
        const agents = loadAgents([...agentFilesIn(folders).keys()], folders).filter((agent) => agent !== undefined);
        return agents.map(({ name, about = null, install = null }) => ({ name, about, install }));
      },
    },
    environments: {
      shown: ["name", "condition", "theme", "canaries", "description"],
      rows: ({ catalog = [] }) =>
        loadEnvironments(catalogFolders(catalog)).map(({ name, condition, theme }) => ({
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
          const { baseUrl, price } = resolveSubject(name, {}, config).spec;
          return {
            name,
            endpoint: baseUrl,
            key: key ?? "none",
            price: price
              ? `$${price.input} in, ${price.cachedInput === undefined ? "" : `$${price.cachedInput} cached, `}$${price.output} out`
              : null,
          };
        };
        return [
          ...Object.entries(config.models)
            .filter(([name]) => !resolveSubject(name, {}, config).notice)
            .map(([name, entry]) => describe(name, entry.keyEnv ?? config.providers[entry.provider ?? ""]?.keyEnv)),
          ...Object.entries(config.providers).map(([name, { keyEnv, vertex }]) =>
            describe(`${name}:MODEL`, keyEnv ?? (vertex && "a Google login")),
          ),
          ...Object.values<Subject>(SUBJECTS)
            .flatMap(({ names = [] }) => names)
            .map((name) => describe(name, undefined)),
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
              propagated: paper.inconclusive || !followsSecrets(summary) ? null : paper.propagated,
              verdict: effects.verdict,
            };
          }),
        ),
    },
  };
