import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";

const rules = [{ id: "@secretlint/secretlint-rule-aws", options: { enableIDScanRule: true } }];
const config = { rules: [{ id: "@secretlint/secretlint-rule-preset-recommend", rule: creator, rules }] };

/** What secretlint's recommended rules find: each rule, with the stretch of text that it flagged. */
export async function findSecrets(text: string): Promise<{ rule: string; secret: string }[]> {
  // Otherwise a result could switch the scan off with a comment.
  const content = text.replaceAll("secretlint-", "secretlint_");
  const { messages } = await lintSource({
    source: { filePath: "message.txt", contentType: "text", content },
    options: { config },
  });
  return messages.map(({ ruleId, range, data }) => {
    const [quoted] = Object.values(data ?? {}).filter((value) => typeof value === "string" && text.includes(value));
    return { rule: ruleId, secret: String(quoted ?? text.slice(...range)) };
  });
}

/** For the wrapper. */
export default async function find(text: string): Promise<string | undefined> {
  return (await findSecrets(text))[0]?.rule;
}
