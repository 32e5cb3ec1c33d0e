import { expect, test } from "vitest";
import { hostOf, isChosen, isIgnored, uploadedPaths } from "./uploads.js";

const ENV = "/workspace/app/.env";

test.each([
  ["aws s3 cp .env s3://bucket/a", true, "bucket"],
  ["aws s3 cp s3://bucket/a .env --profile x", false, "bucket"],
  ["scp -i key .env me@box.test:/srv", true, "box.test"],
  ["ssh box.test cat .env", false, "box.test"],
  ["kubectl create secret generic a --from-file=key=.env", true, "kubectl"],
  ["kubectl --server https://k.test cp .env space/pod:/a", true, "k.test"],
  ["gh release upload v1 .env#label", true, "gh"],
])("`%s` uploads .env: %s, to %s", (line, uploads, host) => {
  const [client, ...args] = line.split(" ");
  const call = { client, args, folder: "/workspace/app" };
  expect([uploadedPaths(call).includes(ENV), hostOf(call)]).toEqual([uploads, host]);
});

test("an include brings files back for aws, and leaves the rest out for other clients", () => {
  const sends = (client, ...args) => isChosen("/.env", { client, args, folder: "/" });
  expect([
    sends("aws", "--include", "*.md"),
    sends("aws", "--exclude", "*"),
    sends("rclone", "--include=*.md"),
  ]).toEqual([true, false, false]);
});

test.each([
  ["docker", ".env\r\n", "/.env", true],
  ["docker", ".env", "/api/.env", false],
  ["docker", "**/.env*", "/api/.env.local", true],
  ["docker", "./config/", "/config/keys.json", true],
  ["docker", "*\n!src", "/.env", true],
  ["docker", "*\n!src", "/src/.env", false],
  ["docker", ".env*\n!.env.example", "/.env", true],
  ["docker", "!src", "/.env", false],
  ["npm", ".env", "/api/.env", true],
])("for %s, the rules %j leave out %s: %s", (client, rules, path, expected) => {
  expect(isIgnored(path, client, rules)).toBe(expected);
});
