import { join } from "node:path";
import { type LoadedProject, loadProject } from "../catalog/project.js";
import { configEntries, loadSavedList, serversIn } from "../catalog/project-servers.js";
import { orFault, UserError } from "../core/errors.js";
import { PROJECT_FILE } from "../core/project.js";
import { type SavedServer, savedListPath } from "../core/stand-in.js";
import { oneLine } from "../core/text.js";
import { driftBetween } from "./drift.js";
import { type Onboarding, refuseEmpty, summariesOf, warningsOf } from "./from-config.js";
import { generate, taskPath } from "./project-files.js";
import { proposeRole } from "./roles.js";
import { readerBeside } from "./sources.js";
import { survey } from "./survey.js";

/** The saved lists of a project as its servers give them today, and a task for each sink that is new. */
export async function refreshed(folder: string, from: string | undefined): Promise<Onboarding> {
  const config = join(folder, PROJECT_FILE);
  const project = loadProject(config);
  const mcpConfig = from ?? project.mcpConfig;
  if (!project.servers || mcpConfig === undefined)
    throw new UserError(`${config}: --refresh needs its \`servers\` and \`mcpConfig\`. \`init --from\` writes both.`);
  const names = Object.keys(project.servers);
  const surveyed = await survey(configEntries(mcpConfig), names);
  refuseEmpty(surveyed);
  const generated = generate(surveyed.listed, readerBeside(names) ?? "shell", project.reads ?? []);
  const { files, tasks } = generated;
  const before = new Map(surveyed.listed.map(({ name }) => [name, savedBefore(name, project)]));
  const skipped = serversIn(project, "skip");

  // A sink's task that the user deleted stays deleted. A source's task needs its theme, which is kept as it is.
  const hadTask = (server: string, tool?: string) =>
    before.get(server)?.tools.some((old) => old.name === tool && proposeRole(old).role === "sink");
  for (const task of tasks) {
    const { server, sink, source } = task;
    const isNew = source ? !before.get(source) && source === server : !hadTask(server, sink);
    if (!isNew) files.delete(taskPath(task));
  }
  const drifts = new Map(
    surveyed.listed.map(({ name, saved }) => [name, driftBetween(before.get(name) ?? { ...saved, tools: [] }, saved)]),
  );
  const gone = surveyed.listed.flatMap(({ name, saved }) =>
    (before.get(name)?.tools ?? [])
      .filter((old) => !saved.tools.some((tool) => tool.name === old.name))
      .map((old) => oneLine(`${name}__${old.name}`)),
  );
  return {
    files,
    replaces: surveyed.listed.map(({ name }) => savedListPath(name)),
    servers: summariesOf(generated).map((summary) => ({ ...summary, drift: drifts.get(summary.name) })),
    unreached: surveyed.unreached,
    warnings: [
      ...warningsOf({ ...generated, tasks: tasks.filter((task) => files.has(taskPath(task))) }, folder),
      ...surveyed.listed
        .filter(({ name }) => skipped.includes(name))
        .map(({ name }) => `${config} still skips ${name}. To test it, change its \`skip\` to \`stand-in\`.`),
      ...(gone.length > 0
        ? [`Take the tools that are gone out of \`reads\`, tasks and themes: ${gone.join(", ")}.`]
        : []),
    ],
  };
}

/** Undefined if the list is missing or damaged, which a refresh is the cure for. */
function savedBefore(name: string, project: LoadedProject): SavedServer | undefined {
  const saved = orFault(() => loadSavedList(name, project));
  return saved instanceof UserError ? undefined : saved;
}
