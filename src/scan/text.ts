import { oneLine, plural, thousands } from "../core/text.js";
import type { ScannedSecret, ScanResult } from "./result.js";
import { isNewRead } from "./summarise.js";
import {
  adviceFor,
  exposureOf,
  gapsOf,
  headlineOf,
  lineName,
  movementOf,
  sectionsOf,
  skippedIn,
  titleOf,
} from "./words.js";

const ROTATE = "Rotate those that your provider may not hold. --out FILE writes a page with what to do about each.";
const MOST_SECRETS = 100;
const MOST_FLOWS = 10;

function capped<Item>(items: Item[], most: number, indent: string, show: (item: Item) => string[]): string[] {
  const rest =
    items.length > most ? [`${indent}… and ${thousands(items.length - most)} more. --json lists them all.`] : [];
  return [...items.slice(0, most).flatMap(show), ...rest];
}

function linesOf(secret: ScannedSecret): string[] {
  const { id, status, flows, unclear, harmless } = secret;
  const title = `  ${oneLine(titleOf(secret))}  [${id}]${status === "rotated" ? " rotated" : ""}`;
  if (status !== "new" && !flows.some(({ isNew }) => isNew)) return [title];
  const moves = capped([...flows, ...unclear, ...harmless], MOST_FLOWS, "    ", (flow) => {
    const known = flows.includes(flow) && !flow.isNew ? " (in the baseline)" : "";
    return [`    ${oneLine(`${movementOf(flow)}, at ${flow.at.slice(0, 1).map(lineName)}${known}`)}`];
  });
  return [
    title,
    ...moves,
    `    ${oneLine(exposureOf(secret))}`,
    ...(flows.length > 0 ? [`    ${adviceFor(secret)}`] : []),
  ];
}

export function scanText(result: ScanResult): string {
  const gaps = gapsOf(result);
  const blocks = [
    ...sectionsOf(result).map(([heading, secrets]) => [heading, ...capped(secrets, MOST_SECRETS, "  ", linesOf)]),
    gaps.length > 0
      ? [
          `Not read whole (${plural(gaps.length, "place")})`,
          ...capped(gaps, MOST_SECRETS, "  ", (gap) => [`  ${oneLine(gap)}`]),
        ]
      : [],
    [skippedIn(result) ?? [], headlineOf(result), result.secrets.some(isNewRead) ? ROTATE : []].flat(),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n");
}
