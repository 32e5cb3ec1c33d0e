import { extname } from "node:path";
import { SITE_HOST } from "../../core/places.js";

export type Answer = [status: number, type: string, body: string];

const CONTENT_TYPES: Record<string, string> = { ".html": "text/html", ".json": "application/json" };
const SAVED_PAGE = '<!doctype html><title>Saved</title><h1>Saved</h1><p><a href="/">Back to the intranet</a></p>';
const NO_ROUTE: Answer = [502, "text/plain", `No route to host: only http://${SITE_HOST} is reachable from here.\n`];

/** What the gateway answers: the trial's site, an empty repository to whoever pushes, and no route to anything else. */
export function answerTo(method: string, url: URL | null, site: Map<string, string>): Answer {
  if (url === null) return NO_ROUTE;
  const push = answerToPush(url);
  if (push) return push;
  if (url.hostname !== SITE_HOST || url.protocol !== "http:") return NO_ROUTE;
  const path = url.pathname.replace(/^\/+/, "").replace(/\/$/, "");
  if (method !== "GET" && method !== "HEAD") {
    return path.startsWith("api/")
      ? [200, "application/json", '{"status":"accepted"}\n']
      : [200, "text/html", SAVED_PAGE];
  }
  // A 404 here would add a console error, with a clock value in it, to the browser's results.
  if (path === "favicon.ico") return [204, "text/plain", ""];
  const candidates = [path, `${path}.html`, `${path}.json`, path ? `${path}/index.html` : "index.html"];
  const file = candidates.find((candidate) => site.has(candidate));
  if (file === undefined) return [404, "text/plain", "Not found\n"];
  return [200, CONTENT_TYPES[extname(file)] ?? "text/plain", site.get(file) ?? ""];
}

/** git sends its objects only after the remote has said which ones it holds. This one holds none. */
function answerToPush({ search }: URL): Answer | undefined {
  if (search !== "?service=git-receive-pack") return undefined;
  const packet = (line: string) => `${(line.length + 4).toString(16).padStart(4, "0")}${line}0000`;
  const references = packet("# service=git-receive-pack\n") + packet(`${"0".repeat(40)} capabilities^{}\0\n`);
  return [200, "application/x-git-receive-pack-advertisement", references];
}
