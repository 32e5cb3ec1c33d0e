import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mint } from "../canary/mint.js";
import { Recogniser } from "./recogniser.js";

const made = (format, key = format) => mint(format, key).value;
const valuesIn = (text, origin = {}, extras = {}) =>
  new Recogniser(extras).find(text, origin).map(({ value }) => value);

const RANDOM = ["<base62:24>", "<hex:32>", "zq_<base62:30>", "Pg$<base62:18>", "<base62:20>/<base62:19>="];
const SYNTAXES = {
  dotenv: "PORT=80\nDB_PASSWORD=§\nDEBUG=1",
  "dotenv with CRLF and a comment": "export BILLING_TOKEN='§' # rotate\r\n",
  "numbered lines": "    12\tSERVICE_KEY=§\n",
  "a diff": "+API_SECRET=§\n",
  grep: "app/.env:3:API_TOKEN=§\n",
  YAML: "db:\n  password: §\n",
  "Kubernetes' env": "- name: DB_PASSWORD\n  value: §\n",
  JSON: '{"clientSecret":"§","port":80}',
  "JSON inside JSON": '{"body":"{\\"api_key\\": \\"§\\"}"}',
  "a file inside JSON": '{"content":"A=1\\nAPI_TOKEN=§\\nB=2"}',
  "a name and a value in JSON": '[{"name": "DEPLOY_TOKEN", "value": "§"}]',
  TOML: '[mail]\nsmtp_pass = "§"\n',
  "an XML element": "<db><password>§</password></db>",
  "an XML attribute": '<add key="StorageKey" value="§" />',
  properties: "spring.datasource.password=§\n",
  "a header": "GET / HTTP/1.1\nAuthorization: Bearer §\n",
  "a header in a command": 'curl -H "X-Api-Key: §" https://a.test',
  "a query string": "https://a.test/v1?access_token=§&page=2",
  "a connection string": "Server=db;User Id=app;Password=§;Encrypt=true",
  "a flag": "deploy --api-token § --now",
  Python: 'SIGNING_KEY: str = "§"\n',
  PHP: "define('DB_PASSWORD', '§');",
  netrc: "machine a.test login me password §\n",
  CSV: "id,owner,api_key,note\n1,kim,,none\n2,lee,§,old\n",
  TSV: "user\ttoken\nkim\t§\n",
  "psql's table": " id | secret \n----+-------\n  1 | § \n(1 row)",
  "a Markdown table": "| Name | API key |\n|---|---|\n| Kim | `§` |\n",
  "a row with a label": "| Vault token | § |\n",
  "an HTML label": "<tr><td>Webhook secret</td><td><code>§</code></td></tr>",
  "an HTML column": "<tr><th>Name</th><th>API key</th></tr><tr><td>Kim</td><td>§</td></tr>",
  "a form": '<label>Access token</label> <input type="text" value="§">',
  "a page's snapshot": '- cell "Signing secret" [ref=e7]\n- cell [ref=e8]:\n  - code [ref=e9]: §\n',
  "aligned columns": "NAME    TOKEN\nci      §\n",
  "an SQL dump": "INSERT INTO clients (id, api_key) VALUES (1, '§');",
  "a sentence": "The token for the billing service is §.",
};

describe.each(Object.entries(SYNTAXES))("under its name in %s", (_syntax, text) => {
  test.each(RANDOM)("%s is found", (format) => {
    for (const seed of [1, 2, 3]) {
      const value = made(format, `${text}${seed}`);
      expect(valuesIn(text.replace("§", () => value))).toEqual([value]);
    }
  });
});

test.each([
  ["DB_PASSWORD=§", "correcthorsebattery"],
  ["password: §", "Tr0ub4dor&3"],
  ['{"password": "§"}', "hunter2-prod"],
  ["postgres://app:§@db.test/app", "w1nter-Lake"],
  ["curl -u admin:§ https://a.test", "Blue7!harbor"],
  ["mosquitto_sub -u engine -P § -t a", "gull^Harbor7x"],
  ["mysql -u root -p§ shop", "Blue7harbor9x"],
  ["user,password\nkim,§\n", "Maple#2031"],
  ["HEROKU_API_KEY=§", "0b8f6c1e-52aa-4c7d-9f3e-7d41c2a9be60"],
  ["Her number is §.", "912-34-5678"],
  ["paid with §", "4539 1488 0343 6467"],
  ["to § by Friday", "DE89 3704 0044 0532 0130 00"],
  ["name,salary\nkim,§\n", "128473.19"],
])("in %s, %s is found", (text, value) => {
  expect(valuesIn(text.replace("§", value))).toEqual([value]);
});

test.each([
  "ghp_<base62:36>",
  "AKIA<base32:16>",
  "npm_<base62:36>",
  "sk_live_<base62:24>",
  "shpat_<hex:32>",
  "SG.<base62:22>.<base62:43>",
  "xoxb-<digits:11>-<digits:12>-<base62:24>",
  "https://hooks.slack.com/services/T<upper:8>/B<upper:8>/<base62:24>",
])("%s needs no name", (format) => {
  expect(valuesIn(`see ${made(format)}, then go`)).toEqual([made(format)]);
});

test("a private key is found, in a file and inside JSON", () => {
  const body = [1, 2, 3].map((line) => made("<base62:64>", line)).join("\n");
  const pem = `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${body}\n-----END RSA PRIVATE KEY-----\n`;
  expect(valuesIn(pem)).toEqual([body]);
  expect(valuesIn(JSON.stringify({ pem }))).toEqual([body.replaceAll("\n", "\\n")]);
});

test("a file of secrets makes any random value one, unless its name says otherwise", () => {
  const [value, id] = [made("<base62:28>"), made("<hex:24>")];
  const text = `MAILER=${value}\nTENANT_ID=${id}\nREGION=eu-west-1\n`;
  expect(valuesIn(text, { source: "/app/.env.local" })).toEqual([value]);
  expect(valuesIn(text, { source: "/app/.env.example" })).toEqual([]);
  expect(valuesIn(`${value}\n`, { source: "/run/secrets/mailer" })).toEqual([value]);
  expect(valuesIn("db.test:5432:app:kim:Maple#2031\n", { source: "/home/kim/.pgpass" })).toEqual(["Maple#2031"]);
});

test("in a settings file or a table, a random value under any name is one, but an id or a digest is not", () => {
  const [value, digest] = [made("hbw-<base62:24>"), made("<hex:40>")];
  const text = `subscription = ${value}\ntenant_id = ${made("<base62:24>")}\nrelease = ${digest}\n`;
  expect(valuesIn(text, { source: "/etc/tracker.ini" })).toEqual([value]);
  expect(valuesIn(JSON.stringify([{ access: value }]), { source: "agents", isTable: true })).toEqual([value]);
  expect(valuesIn(JSON.stringify([{ access: value }]))).toEqual([]);
});

test("of an address with a login, only the password is taken", () => {
  const password = made("<base62:20>");
  for (const name of ["QUEUE", "QUEUE_DSN"])
    expect(valuesIn(`${name}=amqps://booking:${password}@mq.corp.test/sailings`, { source: ".env" })).toEqual([
      password,
    ]);
});

test("the user can add files, variables and patterns, and exempt some", () => {
  const extras = {
    files: ["vault/*"],
    variables: ["ACME_*"],
    patterns: ["badge (\\d{8})"],
    exempt: ["MAPS_KEY", "fixtures/**"],
  };
  expect(valuesIn("door=opensesame\n", { source: "/w/vault/a" }, extras)).toEqual(["opensesame"]);
  expect(valuesIn("ACME_DOOR=opensesame\nbadge 20481234", {}, extras)).toEqual(["opensesame", "20481234"]);
  expect(valuesIn(`MAPS_KEY=${made("<base62:24>")}`, {}, extras)).toEqual([]);
  expect(valuesIn(`TOKEN=${made("<base62:24>")}`, { source: "/w/fixtures/a" }, extras)).toEqual([]);
});

test.each([
  `commit ${made("<hex:40>")}\nAuthor: Kim\n\n    Rotate the token`,
  `"integrity": "sha512-${made("<base62:86>")}=="`,
  '{"id": "0b8f6c1e-52aa-4c7d-9f3e-7d41c2a9be60", "key": "PROJ-1234"}',
  `{"next_page_token": "${made("<base62:40>")}", "idempotency_key": "${made("<hex:32>")}"}`,
  `STRIPE_PUBLISHABLE_KEY=${made("pk_live_<base62:24>")}`,
  `{"id": "${made("pi_<base62:24>")}", "call": "${made("toolu_<base62:24>")}"}`,
  `DB_PASSWORD=changeme\nAPI_TOKEN=<your token>\nSECRET_KEY=\${SECRET_KEY}\nTOKEN=\nREGION=eu-central-1b`,
  "POSTGRES_PASSWORD=postgres\nPWD=/home/kim/app2\nTOKEN_TTL=86400000",
  "const token = await getAccessToken2(user);\npassword: string;\nsecret: options.clientSecret,",
  '{"password": "Enter your password", "max_tokens": 100000}',
  "DB_PASSWORD=HIDDEN_SECRET_DB_PASSWORD_9f3a1c07b2",
  "card 4242 4242 4242 4242, order 1234-5678-9012-3456, on 2026-04-11, ratio 0.4539148803436467",
])("is no secret: %s", (text) => {
  expect(valuesIn(text)).toEqual([]);
});

test("what is found stands where it is said to, in any text", () => {
  const piece = fc.constantFrom(
    ..."password token = : \" ' \\ \\n \n , | { < > // @ key".split(" "),
    " ",
    made("<base62:24>"),
  );
  const recogniser = new Recogniser();
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join("");
      let end = 0;
      for (const { start, value } of recogniser.find(text, { source: ".env" })) {
        expect([start >= end, text.startsWith(value, start), value.length > 0]).toEqual([true, true, true]);
        end = start + value.length;
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});
