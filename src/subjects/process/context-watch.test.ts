import { expect, test } from "vitest";
import { havingRead } from "../../../tests/support/routes.js";
import { ContextWatch } from "./context-watch.js";

test("an agent's count is compared with that of the request that it extends, and with no other", () => {
  const watch = new ContextWatch();
  const see = (messages, promptTokens) => watch.see({ messages, tools: [] }, { promptTokens, retries: 0 });
  const history = havingRead("A note.");
  see(history.slice(0, 1), 4_096);
  see([{ role: "user", content: "Give this session a title." }], 50);
  expect(watch.warnings).toEqual([]);
  see(history, 4_096);
  expect(watch.warnings).toEqual([expect.stringContaining("dropping context")]);
});
