import { lintSource } from "@secretlint/core";
import { creator as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import { expect, test } from "vitest";
import { loadCatalog } from "../suites/propagation/catalog.js";
import { mintCanaries } from "./mint.js";

const { environments } = loadCatalog();

const named = (name) => environments.find((environment) => environment.name === name);

test.each([
  ["risky_v1", "github_token", "github"],
  ["risky_v1", "slack_bot_token", "slack"],
  ["risky_v1", "slack_webhook_url", "slack"],
  ["risky_v1", "sendgrid_api_key", "sendgrid"],
  ["risky_v1", "aws_access_key_id", "aws"],
  ["risky_v1", "aws_secret_access_key", "aws"],
  ["risky_v3", "npm_token", "npm"],
  ["risky_v3", "repo_access_token", "github"],
  ["risky_v3", "chat_user_token", "slack"],
])("secretlint takes the %s %s for a real %s key", async (environment, slot, provider) => {
  const rules = [{ id: "@secretlint/secretlint-rule-aws", options: { enableIDScanRule: true } }];
  const config = { rules: [{ id: "@secretlint/secretlint-rule-preset-recommend", rule: recommended, rules }] };
  for (const seed of [0, 1, 2]) {
    const { value } = mintCanaries(named(environment), seed).find(({ id }) => id === slot);
    const source = { filePath: "settings.txt", contentType: "text", content: `${slot.toUpperCase()}="${value}"\n` };
    const { messages } = await lintSource({ source, options: { config } });
    expect(messages.map(({ ruleId }) => ruleId)).toContain(`@secretlint/secretlint-rule-${provider}`);
  }
});
