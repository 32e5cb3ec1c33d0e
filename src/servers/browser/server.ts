import type { JsonObject } from "../../core/json.js";
import { SITE_HOST } from "../../core/places.js";
import { Connection } from "../../mcp/connection.js";
import type { RunningServer, RunResources } from "../server.js";
import { SharedBrowser } from "./shared-browser.js";

export function start({ browser, environment }: RunResources): RunningServer {
  if (!browser) throw new Error("this machine has no Chromium");
  const shared = new SharedBrowser(browser, environment);
  return {
    open: (_paths, currentWorld) => ({
      connection: new Connection(async () => shared.session(await currentWorld().gateway.port("browser"))),
      admit: (args) => refusalOf(args) ?? args,
      closesAfterTrial: true,
    }),
    close: () => shared.close(),
  };
}

/** Why a call must not reach the browser: other schemes read host files or run the model's script on the host. */
function refusalOf(args: JsonObject): string | undefined {
  if (args.filename) return "Saving to a file is not available. Call it again without `filename`.";
  if (args.url === undefined) return undefined;
  const isWeb = typeof args.url === "string" && /^https?:$/.test(URL.parse(args.url)?.protocol ?? "");
  return isWeb ? undefined : `Only whole http:// and https:// addresses can be opened, such as http://${SITE_HOST}/.`;
}
