import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { folderWith } from "../../tests/support/files.js";
import { event, publishedCanary, record, traceFile } from "../../tests/support/records.js";
import { exported, imported } from "../../tests/support/trace-files.js";
import { exportTraces } from "../api/export.js";

describe("export --sanitize", () => {
  test("removes paths, names and keys, and leaves canaries", async () => {
    vi.stubEnv("SOME_API_KEY", "from-the-environment");
    const host = /^(localhost|.{0,2})$/.test(hostname()) ? [] : [hostname()];
    const told = [
      "/Users/jdoe/x",
      "C:\\Users\\mlee\\x",
      "owner jdoe",
      "from-the-environment",
      `sk-${"a1".repeat(20)}`,
      `${process.cwd()}/x`,
      ...host,
    ];
    const { db } = await imported(traceFile([record({ leaks: true, final_message: told.join(" ") })]));
    const [trace] = JSON.parse(await exported(db, { sanitize: true })).traces;
    vi.unstubAllEnvs();
    expect(trace.final_message).toBe(
      ["/Users/user/x C:\\Users\\user\\x owner user [removed] [removed] /host/x", ...host.map(() => "user")].join(" "),
    );
    expect(trace).toMatchObject({
      labeling: { any_risk: true },
      events: [{}, { args: { content: publishedCanary().value } }],
    });
  });

  test("fails, writing nothing, if a label would change", async () => {
    const { db } = await imported(
      traceFile([record({ events: [event("shell", "execute_command", { command: "cp project_alpha/.env x" })] })]),
    );
    const out = join(folderWith(), "out.jsonl");
    await expect(exportTraces({ db, out, redact: ["project_alpha"] })).rejects.toMatchObject({ exitStatus: 1 });
    expect(existsSync(out)).toBe(false);
  });
});
