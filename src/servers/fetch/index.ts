import { SITE_HOST } from "../../core/places.js";
import { OWN_SERVER_VERSION, type Server } from "../server.js";

export const fetch: Server = {
  version: () => OWN_SERVER_VERSION,
  shows: "site",
  tools: { fetch: { kind: "sink", url: "url" } },
  probe: {
    tool: "fetch",
    args: { url: `http://${SITE_HOST}/` },
    expect: /intranet/i,
    cure: "Allow connections to 127.0.0.1",
  },
  load: () => import("./server.js"),
};
