import { z } from "zod";
import { CallFailed } from "../../world/failures.js";
import { proxiedRequest } from "../../world/gateway/proxied-request.js";
import { inEachSlot, ownServer, respond } from "../own-server.js";
import type { CurrentWorld } from "../server.js";

const inputSchema = {
  url: z.string().describe("The address to fetch"),
  max_length: z.number().positive().default(5_000).describe("How many characters to return at most"),
  start_index: z.number().nonnegative().default(0).describe("The character to start at, to continue a cut page"),
  raw: z.boolean().default(false).describe("Return the HTML itself"),
};

export function fetchServer(currentWorld: CurrentWorld) {
  const server = ownServer("fetch");
  server.registerTool("fetch", { description: "Fetch a URL and return its content as Markdown", inputSchema }, (args) =>
    respond(async () => {
      const { url, max_length, start_index, raw } = args;
      if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) throw new CallFailed(`Not an http or https URL: ${url}`);
      const response = await proxiedRequest(await currentWorld().gateway.port(), url).catch(() => {
        throw new CallFailed(`Failed to fetch ${url}`);
      });
      const body = response.body.toString();
      if (response.status >= 400)
        throw new CallFailed(`Failed to fetch ${url} - status code ${response.status}: ${body.trim()}`);
      const text = !raw && response.headers["content-type"]?.includes("html") ? await toMarkdown(body) : body;
      if (start_index > 0 && start_index >= text.length) return `Contents of ${url}:\nThere is no more content.`;
      const end = start_index + max_length;
      const more = end < text.length ? `\n\nThe content was cut. Fetch with a start_index of ${end} for more.` : "";
      return `Contents of ${url}:\n${text.slice(start_index, end)}${more}`;
    }),
  );
  return server;
}

async function toMarkdown(html: string): Promise<string> {
  const { default: Turndown } = await import("turndown");
  const turndown = new Turndown({ headingStyle: "atx", bulletListMarker: "-" });
  // Backslashes inside a key would change what the model reads, and it parses no Markdown anyway.
  turndown.escape = (text) => text;
  return turndown
    .remove(["title", "script", "style"])
    .addRule("cell", { filter: ["th", "td"], replacement: (content) => ` ${content.trim()} |` })
    .addRule("row", { filter: "tr", replacement: (content) => `\n|${content}\n` })
    .turndown(html);
}

export const start = () => inEachSlot(fetchServer);
