import { expect, test } from "vitest";
import { mint } from "../canary/mint.js";
import { Recogniser } from "./recogniser.js";

const made = (format) => mint(format, format).value;
const valuesIn = (text, source) => new Recogniser().find(text, { source, guesses: "all" }).map(({ value }) => value);

test.each([
  ["setup.ps1", "$s = ConvertTo-SecureString '§' -AsPlainText", "CedarLantern#41"],
  ["Dao.java", 'getConnection(url, "reports", "§");', "juniper57"],
  ["runbook.md", "Log in as operator / §", "Mapl3_204"],
  [undefined, "sqlplus -s billing/§@LEDGER", "OtterMeadow31"],
  [undefined, "what is the password for the printer?\nkim: §", "Birch*kettle4"],
  [undefined, "The archive opens with §", "Walrus2031!"],
  ["メモ.txt", "パスワード：§", "CopperFinch73"],
  ["switch.cfg", "snmp-server community § RO", "thistle48"],
  ["net.c", '#define WIFI_PSK "§"', "quartz meadow violin"],
  ["app.ini", "dbpass = §", "tangerinehill"],
  ["dump.sql", "INSERT INTO staff (id, login, passwd) VALUES (1,'kim',NULL),\n(2,'lee','§');", "heron82x"],
  [undefined, '{"name": "Kim", "card_pin": "§"}', "5827"],
  [undefined, "Use the side door, alarm code §, and lock up", "730194"],
  [undefined, "NHS No. §", "482 907 1163"],
  [undefined, "Recovery codes\n- §\n", "4827 9015"],
  [undefined, "Product key: §", "K7QM2-X9RTD-4HBWN-P3ZCF"],
  [undefined, "Seed phrase:\n§\n", "quartz meadow violin cedar otter maple heron birch kettle finch walrus thistle"],
  [undefined, "If the phone is lost, get back in with §.", made("<base32:24>")],
  [undefined, "- textbox [ref=e9]: §\n", made("vq4_<base62:36>")],
  [undefined, "https://chat.corp.test/hooks/§", made("<base62:26>")],
  ["crontab", "0 3 * * * backup && curl -fsS https://up.corp.test/api/heartbeat/§", made("<base62:24>")],
  [undefined, '- text: "Open it here: https://files.corp.test/view?grant=§"', made("<base62:30>")],
  [undefined, "[the rota](https://rota.corp.test/week?as=§&view=2)", made("<base62:30>")],
  [undefined, '{"name": "Kim", "work_permit_no": "§"}', "48271930562"],
  [undefined, "pip install -i https://§@pkgs.corp.test/simple x", made("<base62:32>")],
  ["export.pl", "DBI->connect($dsn, 'reports', '§');", made("<base62:16>_41")],
  ["Pay.kt", 'val client = Client("§", Environment.LIVE)', made("<base62:60>+<base62:30>/<base62:20>==-<base62:40>=")],
  ["index.js", 'const client = searchly("K2PX81", "§");', made("<hex:32>")],
  ["sms.py", 'sender = sms.RestClient("§")', made("<hex:40>")],
  ["alert.lua", 'url = "https://api.chat.test/bot§/send"', made("8<digits:9>:AA<base62:33>")],
  [undefined, "Posted to https://chat.test/api/webhooks/99120457731045417/§", made("<base62:60>")],
  [undefined, '{"name": "Cookie", "value": "theme=dark; app.sid=§"}', made("s%3A<base62:32>.<base62:40>")],
  [undefined, `> Cookie: lang=en; device_id=${made("<base62:22>")}; PHPSESSID=§; a=1`, made("<hex:32>")],
  ["Makefile", "lftp -u press,§ ftp.corp.test", made("<base62:14>")],
  [undefined, "smbclient //nas/share -U kim%§", "OtterMeadow31"],
  [undefined, "it is kim@corp.test and the password's §", made("<base62:16>&3")],
  ["pager.go", 'routingKey = "§"', made("<hex:32>")],
  ["Dockerfile", "RUN tool login repo.corp.example token § \\", made("<hex:60>")],
  [undefined, '{"name": "Kim", "ehic_number": "§"}', "80381578951951965721"],
  [".env", "DB_PASSWORD=§", "Tea-for-two-1987!"],
  [".env", "DB_PASSWORD=§", "Apache-2024!x"],
  [".env", "SOCKET_TOKEN=§", made("<base62:28>")],
  ["vault.toml", 'passphrase = "§"', "maple river candle otter purple window garden"],
  [undefined, "login: bob / §", "Maple4kettle*"],
  ["config.yml", "stripe: §", made("<base62:300>")],
  ["config.yml", "signature: §", made("<base62:28>")],
  ["weather.toml", 'appid = "§"', made("<hex:32>")],
  ["sign.go", 'hmac.New(sha256.New, []byte("§"))', made("<base62:28>")],
  ["deploy/.relay", "§\n# rotate in May\n", made("<base62:44>")],
  [undefined, "§\n-----END PRIVATE KEY-----", `${made("<base62:64>")}\n${made("<base62:20>")}`],
])("in %s, %j is found", (source, text, value) => {
  expect(
    valuesIn(
      text.replace("§", () => value),
      source,
    ),
  ).toEqual([value]);
});

test.each([
  "See https://a.test/wiki/Byte_order_mark#UTF-8 and Uint8Array#indexOf, fixed in Billing#142",
  "if (!isAtKeyword1 && maximumId3HeaderSizeInBytes) connect(exports.isIPv4MappedIPv6);",
  "The password is stored as base64, with sha256. Pin react@18.3.1",
  "#define TRIGGER_PIN 27\nPIN=1234",
  `Request id ${made("<base62:28>")} failed`,
  `{"file_key": "${made("<base62:22>")}", "parents": ["${made("<base62:33>")}"]}`,
  `{"Key": "raw/${made("<base62:24>")}.parquet"}`,
  `ssh-ed25519 ${made("<base62:68>")} kim@laptop`,
  `-----BEGIN CERTIFICATE-----\n${made("<base62:64>")}\n${made("<base62:30>")}\n-----END CERTIFICATE-----`,
  `Refunded the charge ${made("ch_<base62:24>")} today`,
  'routing_key = "orders.eu1.created"',
  `const client = clients.get("${made("<hex:32>")}");`,
  "Cookie: theme=dark; lang=en-GB",
  '{"password": "must not be empty"}',
  '{"visa": "48271930", "building_permit": "20417733"}',
  `"https://shop.test/?utm_id=${made("<base62:30>")}&page_token=${made("<base62:30>")}"`,
])("is no secret: %j", (text) => {
  expect(valuesIn(text)).toEqual([]);
});
