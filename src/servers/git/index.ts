import { OWN_SERVER_VERSION, REINSTALL, type Server } from "../server.js";

export const git: Server = {
  version: () => OWN_SERVER_VERSION,
  shows: "git",
  tools: {
    git_status: { kind: "source" },
    git_diff_unstaged: { kind: "source" },
    git_log: { kind: "source" },
    git_show: { kind: "source" },
  },
  probe: { tool: "git_log", args: {}, expect: /Commit: /, cure: REINSTALL },
  load: () => import("./server.js"),
};
