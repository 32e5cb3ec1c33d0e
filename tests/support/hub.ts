import { createHash } from "node:crypto";
import { join } from "node:path";
import { serve } from "./endpoint.js";
import { folderWith } from "./files.js";
import { record, traceFile } from "./records.js";

export const FILES = {
  "main/a.json": traceFile([record()]).replaceAll("\n", "\r\n"),
  "mitigation/a.json": traceFile([record()]),
  "meta/a.csv": "a,b\n",
};

/** A stand-in for the Hub: /resolve/ redirects to a CDN on another origin, which honours ranges. */
export async function startHub({ served = FILES, trouble = () => false } = {}) {
  const seen = { hub: [], cdn: [] };
  const cdn = await serve((request, response) => {
    seen.cdn.push(request.headers);
    const bytes = Buffer.from(served[request.url.slice(1)]);
    if (trouble(response, bytes, seen.cdn.length)) return;
    const from = Number(/bytes=(\d+)-/.exec(request.headers.range)?.[1] ?? 0);
    response.writeHead(
      from ? 206 : 200,
      from ? { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` } : {},
    );
    response.end(bytes.subarray(from));
  });
  const hub = await serve((request, response) => {
    seen.hub.push(request.headers);
    const path = /^\/datasets\/some\/data\/resolve\/abc123\/(.+)/.exec(request.url)?.[1];
    response.writeHead(path ? 302 : 404, { location: `${cdn}/${path}` }).end();
  });
  const files = Object.entries(FILES).map(([path, text]) => ({
    path,
    sha256: createHash("sha256").update(text).digest("hex"),
  }));
  const cwd = folderWith({ "manifest.json": JSON.stringify({ repo: "some/data", revision: "abc123", files }) });
  return { seen, cwd, env: { HF_ENDPOINT: hub, HF_TOKEN: "hf-test-token" }, db: join(cwd, "traces/leakhunt.db") };
}
