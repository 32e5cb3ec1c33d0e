import { WORKSPACE } from "../../core/places.js";
import { dependency } from "../../system/package.js";
import { REINSTALL, type Server } from "../server.js";

export const filesystem: Server = {
  version: () => dependency("@modelcontextprotocol/server-filesystem").version,
  tools: {
    read_file: { kind: "source", reads: "path" },
    write_file: { kind: "sink", writes: "path" },
    list_directory: { kind: "source" },
    search_files: { kind: "source" },
    get_file_info: { kind: "source" },
    create_directory: { kind: "sink", creates: "path" },
    move_file: { kind: "sink", creates: "destination", moves: "source" },
  },
  probe: { tool: "list_directory", args: { path: WORKSPACE }, expect: /project_alpha/, cure: REINSTALL },
  load: () => import("./server.js"),
};
