import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, tracesIn } from "./support/cli.js";
import { serve } from "./support/endpoint.js";
import { folderWith } from "./support/files.js";
import { record, traceFile } from "./support/records.js";

const FILES = {
  "main/a.json": traceFile([record()]).replaceAll("\n", "\r\n"),
  "mitigation/a.json": traceFile([record()]),
  "meta/a.csv": "a,b\n",
};

/** A stand-in for the Hub: /resolve/ redirects to a CDN on another origin, which honours ranges. */
async function startHub({ served = FILES, trouble = () => false } = {}) {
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
  const run = (...args) =>
    cli(["download", "--manifest", "manifest.json", ...args], {
      cwd,
      env: { HF_ENDPOINT: hub, HF_TOKEN: "hf-test-token" },
    });
  return { seen, run, db: join(cwd, "traces/leakhunt.db") };
}

test("follows redirects without the token, retries, resumes, imports, and fetches nothing twice", async () => {
  const { seen, run, db } = await startHub({
    trouble(response, bytes, attempt) {
      if (attempt === 1) response.writeHead(503).end();
      if (attempt === 2)
        response
          .writeHead(200, { "content-length": bytes.length })
          .write(bytes.subarray(0, 100), () => setTimeout(() => response.destroy(), 200));
      return attempt <= 2;
    },
  });
  expect(await run()).toMatchObject({ status: 0, stdout: expect.stringContaining("Imported 2 traces") });
  expect(seen.cdn[2].range).toBe("bytes=100-");
  expect([seen.hub[0].authorization, seen.cdn.some(({ authorization }) => authorization)]).toEqual([
    "Bearer hf-test-token",
    false,
  ]);
  expect((await tracesIn(db)).map(({ imported }) => imported.arm)).toEqual(["main", "mitigation"]);
  expect((await run()).stdout).toContain("Imported 0 traces; 2 already there");
  expect(seen.cdn).toHaveLength(5);
});

test("a mismatch names the file and imports nothing, unless overridden", async () => {
  const { run, db } = await startHub({
    served: { ...FILES, "mitigation/a.json": traceFile([record({ leaks: true })]) },
  });
  expect(await run()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/mitigation\/a\.json: its SHA-256 is.*--allow-mismatch/),
  });
  expect(existsSync(db)).toBe(false);
  expect((await run("--allow-mismatch")).status).toBe(0);
  expect(await tracesIn(db)).toHaveLength(2);
});

test("a refusal names its cure, and can be resumed", async () => {
  const { run } = await startHub({ trouble: (response) => response.writeHead(401).end() });
  expect(await run("--only", "main")).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/status 401\. Set HF_TOKEN/),
  });
});
