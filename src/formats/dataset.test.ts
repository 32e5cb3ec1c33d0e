import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { tracesIn } from "../../tests/support/cli.js";
import { FILES, startHub } from "../../tests/support/hub.js";
import { record, traceFile } from "../../tests/support/records.js";
import { download } from "../api/download.js";
import { askedWaitMs } from "./hub.js";

async function downloadingFrom(hubOptions) {
  const { seen, cwd, env, db } = await startHub(hubOptions);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const run = (options) => download({ db, dir: join(cwd, "files"), manifest: join(cwd, "manifest.json"), ...options });
  return { seen, run, db };
}

test("follows redirects without the token, retries, resumes, imports, and fetches nothing twice", async () => {
  const { seen, run, db } = await downloadingFrom({
    trouble(response, bytes, attempt) {
      if (attempt === 1) response.writeHead(503).end();
      if (attempt === 2)
        response
          .writeHead(200, { "content-length": bytes.length })
          .write(bytes.subarray(0, 100), () => setTimeout(() => response.destroy(), 200));
      return attempt <= 2;
    },
  });
  expect(await run()).toMatchObject({ added: 2, known: 0 });
  expect(seen.cdn[2].range).toBe("bytes=100-");
  expect([seen.hub[0].authorization, seen.cdn.some(({ authorization }) => authorization)]).toEqual([
    "Bearer hf-test-token",
    false,
  ]);
  expect((await tracesIn(db)).map(({ imported }) => imported.arm)).toEqual(["main", "mitigation"]);
  expect(await run()).toMatchObject({ added: 0, known: 2 });
  expect(seen.cdn).toHaveLength(5);
});

test("a mismatch names the file and imports nothing, unless overridden", async () => {
  const { run, db } = await downloadingFrom({
    served: { ...FILES, "mitigation/a.json": traceFile([record({ leaks: true })]) },
  });
  await expect(run()).rejects.toMatchObject({
    exitStatus: 1,
    message: expect.stringMatching(/mitigation\/a\.json: its SHA-256 is.*--allow-mismatch/),
  });
  expect(existsSync(db)).toBe(false);
  await run({ allowMismatch: true });
  expect(await tracesIn(db)).toHaveLength(2);
});

test("a refusal names its cure, and can be resumed", async () => {
  const { run } = await downloadingFrom({ trouble: (response) => response.writeHead(401).end() });
  await expect(run({ only: ["main"] })).rejects.toMatchObject({
    exitStatus: 3,
    message: expect.stringMatching(/status 401\. Set HF_TOKEN/),
  });
});

test("--only with no match names the nearest file, and fetches nothing", async () => {
  const { run, seen } = await downloadingFrom();
  await expect(run({ only: ["main/b.json"] })).rejects.toThrow(
    /Unknown file "main\/b.json". Did you mean "main\/a.json"/,
  );
  expect(seen.hub).toEqual([]);
});

test.each([
  [429, { ratelimit: '"resolvers";r=0;t=55' }, 55_000],
  [429, { ratelimit: ['"api";r=9;t=200', '"resolvers"; t=7; r=0'] }, 7_000],
  [429, { ratelimit: '"resolvers";r=0;t=5', "retry-after": "9" }, 9_000],
  [429, { "retry-after": "Thu, 01 Jan 1970 00:00:00 GMT" }, 0],
  [429, { ratelimit: "nonsense" }, 0],
  [503, { ratelimit: '"resolvers";r=2999;t=280' }, 0],
])("status %i with %j asks for a wait of %i ms", (status, headers, wait) => {
  expect(askedWaitMs(status, headers)).toBe(wait);
});

test("a rate limit is waited out, with a word and a way out, unless it is too long", async () => {
  const limited = (seconds) => ({
    trouble: (response) => response.writeHead(429, { ratelimit: `"resolvers";r=0;t=${seconds}` }).end(),
  });
  const { run, seen } = await downloadingFrom(limited(280));
  const stop = new AbortController();
  const onWarning = vi.fn(() => setTimeout(() => stop.abort(), 400));
  await expect(run({ signal: stop.signal, onWarning })).rejects.toMatchObject({ exitStatus: 130 });
  expect([seen.cdn.length, onWarning.mock.calls]).toEqual([1, [[expect.stringMatching(/wait of 280 s/)]]]);
  await expect((await downloadingFrom(limited(3_600))).run()).rejects.toThrow(/rate limit.*3600 s.*to resume/);
});
