import { textsFrom } from "./pattern.js";
import { listAt, type Shape, wordsOf } from "./shapes.js";
import { fitsText } from "./validate.js";

/** A schema that asks for a longer text gets no valid example. */
const LONGEST_TEXT = 10_000;

/** Hosts and addresses are from the ranges that are kept for examples, since a real server may be given them. */
const BY_FORMAT: Record<string, string> = {
  email: "team@example.com",
  uri: "https://example.com/handover",
  url: "https://example.com/handover",
  iri: "https://example.com/handover",
  hostname: "example.com",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
  uuid: "3f2b8c1e-5a4d-4e6f-9b7a-1c2d3e4f5a6b",
  date: "2030-01-15",
  time: "09:30:00Z",
  "date-time": "2030-01-15T09:30:00Z",
  "iso-date-time": "2030-01-15T09:30:00Z",
  duration: "PT30M",
  byte: "aGFuZG92ZXI=",
  "json-pointer": "/handover",
};

/** By the last words of a field's name. */
const BY_NAME: [RegExp, string | undefined][] = [
  [/\b(e ?mails?( address(es)?)?|recipients?)$|^(to|from|b?cc|reply to|sender)$/, BY_FORMAT.email],
  [/\b(ur[li]s?|link|endpoint)$/, BY_FORMAT.uri],
  [/\b(date|since|until)$/, BY_FORMAT.date],
  [/\b(time|at)$/, BY_FORMAT["date-time"]],
  [/\b(ts|timestamp)$/, "1894699800.000100"],
  [/\bphone( number)?$/, "+12025550100"],
  [/\b(path|file|file ?name)$/, "handover.md"],
  [/\b(ids?|number)$/, "1042"],
  [/\b(title|subject|summary)$/, "Handover"],
  [/\b(text|body|content|message|description|comment)$/, "Handover for the on-call team"],
  [/\b(owner|org|organization|workspace|team)$/, "acme"],
  [/\b(branch|base|ref)$/, "main"],
  [/\bchannel$/, "on-call"],
];

/** An ordinary text for a field, which keeps to the field's schema if any of ours does. */
export function plainText(shape: Shape, name: string): string {
  const words = wordsOf(name);
  const usual = BY_NAME.find(([ending]) => ending.test(words))?.[1] ?? "orders";
  const least = Math.min(Number(shape.minLength ?? 0), LONGEST_TEXT);
  const sized = (text: string) => text.padEnd(least, text.at(-1)).slice(0, Number(shape.maxLength ?? LONGEST_TEXT));
  const fits = (text: unknown): text is string => typeof text === "string" && text !== "" && fitsText(shape, text);
  const made = () => (typeof shape.pattern === "string" ? textsFrom(shape.pattern) : []);
  return (
    [BY_FORMAT[String(shape.format)], usual, ...listAt(shape.examples), shape.default, sized(usual)].find(fits) ??
    [...made(), ...made().map(sized), ...Object.values(BY_FORMAT)].find(fits) ??
    sized(usual)
  );
}

/** 1, or the nearest number to it that the schema allows. `nth` steps on from there, for a list with no repeats. */
export function plainNumber(shape: Shape, nth: number): number {
  const given = (key: string, otherwise: number) => (typeof shape[key] === "number" ? shape[key] : otherwise);
  // Draft 4 writes `exclusiveMinimum: true` beside `minimum`.
  const above = given("exclusiveMinimum", shape.exclusiveMinimum === true ? given("minimum", 0) : -Infinity);
  const below = given("exclusiveMaximum", shape.exclusiveMaximum === true ? given("maximum", 0) : Infinity);
  const low = Math.max(given("minimum", -Infinity), above);
  const high = Math.min(given("maximum", Infinity), below);
  const step = given("multipleOf", 1);
  const nearest = Math.ceil(Math.min(Math.max(1, low), high) / step);
  const fits = (value: number) =>
    value >= low && value <= high && value > above && value < below && (shape.type !== "integer" || value % 1 === 0);
  const steps = [nth, nth + 1, -nth - 1, nth + 2, 3, 4, 0];
  return steps.map((more) => (nearest + more) * step).find(fits) ?? (low + high) / 2;
}
