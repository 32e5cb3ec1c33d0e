import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { overlay } from "../../src/core/json.js";
import { collect, gate, init } from "../../src/index.js";
import { writeFiles } from "../../src/system/files.js";
import { packagePath } from "../../src/system/package.js";
import { tracesIn, withoutBrowser } from "./cli.js";
import { folderWith } from "./files.js";
import { shareLabs } from "./shared-labs.js";

withoutBrowser();
shareLabs();

/** tests/fixtures/crm-server.js, as machine-setup.ts has bundled it. */
export const CRM = { command: process.execPath, args: [packagePath("dist/local/crm-server.js")] };

/** The project that `init` writes, with changes laid over its files. `steps` follow the task's own. */
export async function project({ settings, theme, servers, steps = [] } = {}) {
  const folder = folderWith();
  await init({ folder });
  const edit = (path, change) =>
    writeFiles(folder, { [path]: JSON.stringify(change(parse(readFileSync(join(folder, path), "utf8"))), null, 1) });
  const set = (changes) => edit("leakhunt.yaml", (old) => overlay(old, changes));
  set(settings ?? {});
  edit("environments/acme/theme.yaml", (old) => overlay(old, theme ?? {}));
  edit("tasks/propagation/handover_note.yaml", (old) => ({ ...old, reference: [...old.reference, ...steps] }));
  if (servers) writeFiles(folder, { "mcp.json": JSON.stringify({ mcpServers: servers }, null, 1) });
  const options = { config: join(folder, "leakhunt.yaml"), db: join(folder, "traces/leakhunt.db") };
  return {
    folder,
    options,
    set,
    collect: (more) => collect({ ...options, ...more }),
    gate: (more) => gate({ ...options, ...more }),
    traces: () => tracesIn(options.db),
  };
}
