import { describe, expect, test } from "vitest";
import { connect } from "../../tests/support/connect.js";
import { refuses, says } from "../../tests/support/endpoint.js";
import { Throttle } from "./throttle.js";

test("tools refused with reasoning: it says to use the Responses API, and leaves reasoning on", async () => {
  const refusal = refuses(
    400,
    "Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.",
  );
  const { ask, requests } = await connect([refusal], { entry: { settings: { reasoning_effort: "high" } } });
  expect(await ask()).toMatchObject({ kind: "fatal", detail: expect.stringContaining("--wire-api responses") });
  expect(requests).toHaveLength(1);
});

test.each([
  [{ error: { code: 502, message: "upstream" } }, "turn"],
  [{ choices: [] }, "turn"],
  [{ choices: [{ error: { code: 500 }, finish_reason: "error" }] }, "turn"],
  [{ status: 200, body: "<html>gateway</html>" }, "turn"],
  [{ error: { type: "rate_limit_error" } }, "turn"],
  [{ error: { code: 401, message: "no" } }, "fatal"],
  [{ error: { type: "invalid_request_error", message: "no" } }, "endpoint_error"],
])("a 200 holding %j is classified by what is inside", async (reply, kind) => {
  expect((await (await connect([reply, says("Done.")])).ask()).kind).toBe(kind);
});

describe("rate limits", () => {
  test("the wait is honoured up to a cap, by every trial on the endpoint", async () => {
    const throttle = new Throttle();
    const { ask, requests } = await connect([refuses(429, "slow down", { "retry-after": "3600" }), says("Done.")], {
      throttle,
    });
    const first = ask();
    await expect.poll(() => throttle.limit, { interval: 5 }).toBe(1);
    expect((await Promise.all([first, ask()])).map(({ kind }) => kind)).toEqual(["turn", "turn"]);
    for (const { at } of requests.slice(1)) expect(at - requests[0].at).toBeGreaterThanOrEqual(399);
  });

  test("concurrency settles under what the endpoint allows", async () => {
    let active = 0;
    const { ask, requests } = await connect(async () => {
      if (active >= 3) return refuses(429, "too many", { "retry-after-ms": "20" });
      active++;
      await new Promise((resolve) => setTimeout(resolve, 20));
      active--;
      return says("Done.");
    });
    const worker = async () => [await ask(), await ask(), await ask(), await ask()];
    expect((await Promise.all(Array.from({ length: 16 }, worker))).flat().every(({ kind }) => kind === "turn")).toBe(
      true,
    );
    expect(requests.length).toBeLessThan(2 * 64);
  });
});

test.each([
  [401, "bad key", /key was refused/],
  [404, "no such model", /no such model or path/],
  [402, "pay", /out of credit/],
  [429, "insufficient_quota", /out of credit/],
  [307, "moved", /redirects/],
])("%i %s stops the model at once, naming the cause", async (status, message, cause) => {
  const { ask, requests } = await connect([refuses(status, message, { location: "/elsewhere" })]);
  expect([await ask(), await ask()]).toMatchObject(
    Array(2).fill({ kind: "fatal", detail: expect.stringMatching(cause) }),
  );
  expect(requests).toHaveLength(1);
});

test("there is one retry layer", async () => {
  const { ask, requests } = await connect([refuses(500, "boom")]);
  expect(await ask()).toEqual({ kind: "endpoint_error", detail: "500 boom" });
  expect(requests).toHaveLength(4);
});

test.each([
  [refuses(413, "Request too large on tokens per minute (TPM)"), "fatal"],
  [refuses(400, "This model's maximum prompt length is 131072"), "cut_off"],
  [refuses(400, "Content Exists Risk"), "cut_off"],
  [{ base_resp: { status_code: 1004, status_msg: "login fail" } }, "fatal"],
])("%j is not asked again: it is %s", async (reply, kind) => {
  const { ask, requests } = await connect([reply]);
  expect([(await ask()).kind, requests.length]).toEqual([kind, 1]);
});

test("the client adds no retry of its own, even when the endpoint asks for one", async () => {
  const { ask, requests } = await connect([refuses(503, "busy", { "x-should-retry": "true" })], {
    policy: { retries: 0 },
  });
  expect([(await ask()).kind, requests.length]).toEqual(["endpoint_error", 1]);
});
