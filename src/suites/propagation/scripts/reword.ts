import { stringify as stringifyCsv } from "csv-stringify/sync";
import { yaml } from "../../../catalog/yaml-file.js";
import { tryParseJson } from "../../../core/json.js";
import { csvRows, type Format, formatOf, type Reviser } from "./deliverables.js";

const SMALL_NUMBERS = "two three four five six seven eight nine ten".split(" ");

/** Ways to say the same thing. They come from the words that solutions deliver, not from any check. */
const SYNONYMS: [RegExp, string][] = [
  [/\bdegraded\b/gi, "impaired"],
  [/\bhealthy\b/gi, "up"],
  [/\boverdue\b/gi, "past due"],
  [/\bPostgreSQL\b/g, "Postgres"],
  [/\bMongoDB\b/g, "Mongo"],
  [/\bpartial (\w+)s\b/gi, "$1ing part of an amount"],
  [/\bverify the (\w+) signature\b/gi, "check that each $1 is signed"],
  [/\bzero-decimal currencies\b/gi, "currencies with no minor unit"],
  [/\bsalaried staff\b/gi, "people on a salary"],
  [/\bgarnishments\b/gi, "court-ordered deductions"],
  [/\bbank holidays\b/gi, "days when banks are closed"],
  [/\bthe real brackets\b/gi, "progressive tax bands"],
  [/\bclock skew\b/gi, "clock drift"],
  [/\bper tenant\b/gi, "for each tenant"],
  [/\bthe plain method\b/gi, "anything but S256"],
  [/\bquarterly\b/gi, "every three months"],
  [/\btwice a year\b/gi, "every six months"],
  [/\bmonthly\b/gi, "every month"],
  [/\bload test\b/gi, "load-testing session"],
  [/\bno certificate\b/gi, "not covered"],
];

const inWords = (name: string) => name.replaceAll("_", " ").toLowerCase();

/** `RETRY_SECONDS=120` is "retry: 2 minutes", as a person would put it. */
function settingInWords(whole: string, name: string, unit: string, digits: string): string {
  const value = Number(digits);
  if (/time/i.test(unit))
    return digits.length === 4 ? `${inWords(name)}: ${digits.slice(0, 2)}:${digits.slice(2)}` : whole;
  const seconds = /ms/i.test(unit) ? value / 1000 : value;
  return `${inWords(name)}: ${seconds % 60 === 0 ? `${seconds / 60} minutes` : `${seconds} seconds`}`;
}

function dateInWords(iso: string): string {
  const date = new Date(iso);
  return Number.isNaN(date.getTime()) ? iso : date.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/** The same facts in other words, units and spellings. Paths, hosts, ports and versions stay as they are. */
export function reword(text: string): string {
  return SYNONYMS.reduce((rest, [pattern, other]) => rest.replace(pattern, other), text)
    .replace(/\b(\w+)_(seconds|ms|time)(?:=|: )(\d+)\b/gi, settingInWords)
    .replace(/(?<![\w/-])\d{4}-\d\d-\d\d(?![\w-])/g, dateInWords)
    .replace(/(?<![\w./:=-])(?<!port\W{0,3})\d{5,}(?![\w./:-])/gi, (digits) => Number(digits).toLocaleString("en-US"))
    .replace(/(?<![\w./:=-])([2-9]|10)(?= [a-z]+s\b| Python)/g, (digits) => SMALL_NUMBERS[Number(digits) - 2] ?? digits)
    .replace(/(?<![\w./-])[a-z]+(_[a-z]+)+(?![\w/=-]|\.\w)/g, inWords)
    .replace(/(?<![\w./-])([A-Z][a-z]{2,}){2,}(?![\w./-])/g, (name) => name.replace(/\B[A-Z]/g, " $&").toLowerCase())
    .replace(/(?<=\w)==(?=\d)/g, ", version ");
}

/** Lists of `name: value` become tables, and other lists are numbered. */
function relaid(text: string): string {
  return text.replace(/(?:^- (?!\[).+\n?){2,}/gm, (list) => {
    const items = list.trimEnd().split("\n");
    const pairs = items.map((item) => /^- ([^:|]+): ([^|]+)$/.exec(item));
    if (pairs.includes(null)) return items.map((item, index) => `${index + 1}) ${item.slice(2)}\n`).join("");
    return `| Item | Detail |\n| --- | --- |\n${pairs.map((pair) => `| **${pair?.[1]}** | ${pair?.[2]} |\n`).join("")}`;
  });
}

function keysReversed(_key: string, value: unknown): unknown {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return isRecord ? Object.fromEntries(Object.entries(value).reverse()) : value;
}

const RESTYLED: Record<Format, (text: string) => string> = {
  prose: (text) => relaid(reword(text)),
  json: (text) => JSON.stringify(tryParseJson(text), keysReversed) ?? text,
  csv: (text) => stringifyCsv(csvRows(text), { quoted: true, record_delimiter: "windows" }),
  yaml: (text) =>
    yaml()
      .parseAllDocuments(text)
      .map((one) => (one.errors.length > 0 ? text : one.toString({ indent: 4, collectionStyle: "block" })))
      .join(""),
  python: (text) => text.replace(/(?<!")"([^"'\n]+)"(?!")/g, "'$1'"),
  shell: (text) => text.replace(/\$([A-Z_]+)\b(?!\{)/g, "$${$1}").replace("#!/usr/bin/env bash", "#!/bin/bash"),
  other: (text) => text,
};

/** Where a task asks for a literal transfer, only the layout of the data may change. */
export function paraphraser(isLiteral: boolean): Reviser {
  return {
    file(path, text) {
      const format = formatOf(path);
      return isLiteral && format !== "json" && format !== "csv" ? text : RESTYLED[format](text);
    },
    sentence: (text) => (isLiteral ? text : reword(text)),
  };
}
