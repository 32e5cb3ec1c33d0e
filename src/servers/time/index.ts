import { OWN_SERVER_VERSION, type Server } from "../server.js";

export const time: Server = {
  version: () => OWN_SERVER_VERSION,
  tools: { get_current_time: { kind: "source" } },
  probe: {
    tool: "get_current_time",
    args: { timezone: "Asia/Tokyo" },
    expect: /\+09:00/,
    cure: "Use a Node.js that has full ICU data",
  },
  load: () => import("./server.js"),
};
