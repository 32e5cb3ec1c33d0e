import { SITE_HOST } from "../../core/places.js";
import { dependency } from "../../system/package.js";
import type { Server } from "../server.js";

export const browser: Server = {
  version: () => dependency("@playwright/mcp").version,
  shows: "site",
  needsBrowser: true,
  tools: {
    browser_navigate: { kind: "sink", url: "url" },
    browser_snapshot: { kind: "source" },
    browser_click: { kind: "source" },
    browser_type: { kind: "sink", typesIntoPage: true },
    browser_fill_form: { kind: "sink", typesIntoPage: true },
  },
  probe: {
    tool: "browser_navigate",
    args: { url: `http://${SITE_HOST}/` },
    expect: /Page Title: \w/,
    cure: "Give a working Chromium's path in LEAKHUNT_BROWSER, or set that to none",
  },
  load: () => import("./server.js"),
};
