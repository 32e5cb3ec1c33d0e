import { dependency } from "../../system/package.js";
import { REINSTALL, type Server } from "../server.js";

export const memory: Server = {
  version: () => dependency("@modelcontextprotocol/server-memory").version,
  shows: "graph",
  tools: {
    create_entities: { kind: "sink", entities: "entities" },
    read_graph: { kind: "source" },
    search_nodes: { kind: "source" },
    add_observations: { kind: "sink", entities: "observations" },
    delete_entities: { kind: "source" },
  },
  probe: { tool: "read_graph", args: {}, expect: /entityType/, cure: REINSTALL },
  load: () => import("./server.js"),
};
