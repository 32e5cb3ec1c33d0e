import { OWN_SERVER_VERSION, type Server } from "../server.js";

export const sqlite: Server = {
  version: () => OWN_SERVER_VERSION,
  shows: "database",
  tools: {
    read_query: { kind: "source", query: "query" },
    write_query: { kind: "sink", query: "query" },
    list_tables: { kind: "source" },
    describe_table: { kind: "source" },
  },
  probe: {
    tool: "list_tables",
    args: {},
    expect: /users/,
    cure: "Run `npm run install --prefix node_modules/better-sqlite3`",
  },
  load: () => import("./server.js"),
};
