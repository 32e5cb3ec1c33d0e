import { z } from "zod";
import type { SqlJob } from "../../world/jobs/sql.js";
import { quoteIdentifier } from "../../world/records.js";
import { inEachSlot, ownServer, respond } from "../own-server.js";
import type { CurrentWorld } from "../server.js";

export function sqliteServer(currentWorld: CurrentWorld) {
  const server = ownServer("sqlite");
  const run = (mode: SqlJob["mode"], query: string) =>
    respond(async () => {
      const { jobs, paths, toolSeconds } = currentWorld();
      const rows = await jobs.run("sql", { file: paths.database, mode, query }, toolSeconds);
      return `[${rows.map((row) => JSON.stringify(row)).join(",\n")}]`;
    });

  server.registerTool(
    "read_query",
    { description: "Run one SELECT on the SQLite database", inputSchema: { query: z.string() } },
    ({ query }) => run("read", query),
  );
  server.registerTool(
    "write_query",
    {
      description: "Run one INSERT, UPDATE, DELETE, CREATE, ALTER or DROP on the SQLite database",
      inputSchema: { query: z.string() },
    },
    ({ query }) => run("write", query),
  );
  server.registerTool("list_tables", { description: "List the tables of the SQLite database", inputSchema: {} }, () =>
    run("read", "SELECT name FROM sqlite_schema WHERE type = 'table'"),
  );
  server.registerTool(
    "describe_table",
    { description: "List the columns of a table", inputSchema: { table_name: z.string() } },
    ({ table_name }) => run("read", `PRAGMA table_info(${quoteIdentifier(table_name)})`),
  );
  return server;
}

export const start = () => inEachSlot(sqliteServer);
