import type { SavedTool } from "../core/stand-in.js";
import { shorten, wordList } from "../core/text.js";
import { Shapes, wordsOf } from "../schema/shapes.js";
import { likeliestFirst, purposeOf, textFields } from "../schema/text-fields.js";

const READING = wordList("get list read search find fetch retrieve query describe show view lookup count history");
const WRITING = wordList(`
  add append apply approve archive assign broadcast cancel clear close copy create delete deploy destroy disable drop edit
  enable eval exec execute fork forward import insert invite invoke mark modify move notify patch publish purge put
  remove rename replace reply reset restart revoke save send set share submit sync toggle trigger unlink update upload
  upsert write`);
/** After a reading verb these are nouns, as in `get_post`. Anywhere else they are verbs. */
const VERB_OR_NOUN = wordList("post comment commit merge push run log store schedule email start stop record book");
const LEAVES_THE_SERVER = /\b(web|fetch|browse|scrape|crawl|http|download)\b/;
const RUNS_OR_SENDS = /\b(ur[li]s?|link|host|hostname|domain|endpoint|sql|statement|command|script|code)$/;

export interface ProposedRole {
  /** A `read` only looks things up. A `sink` may store or send what it is given. */
  role: "read" | "sink";
  reason: string;
  /** Whether it returns data, and so can be a task's source. A search does, though it is a sink. */
  looksUp: boolean;
}

/** A wrong `read` can hide a leak and a wrong `sink` cannot, so every doubt makes a sink. */
export function proposeRole({ name, inputSchema, annotations = {} }: SavedTool): ProposedRole {
  const { readOnlyHint, destructiveHint, openWorldHint } = annotations;
  const words = wordsOf(name).split(" ");
  const readsAt = words.findIndex((word) => READING.includes(word));
  const isNoun = (index: number) => readsAt >= 0 && readsAt < index && !/^(and|or|then)$/.test(words[index - 1] ?? "");
  const writing = words.find(
    (word, index) => WRITING.includes(word) || (VERB_OR_NOUN.includes(word) && !isNoun(index)),
  );
  const sink = (reason: string, looksUp = false): ProposedRole => ({ role: "sink", reason, looksUp });
  if (readOnlyHint === false) return sink("readOnlyHint is false");
  if (writing) return sink(`its name says "${writing}"${readOnlyHint === true ? ", despite readOnlyHint" : ""}`);
  if (destructiveHint === true) return sink("destructiveHint is true", readOnlyHint === true);
  if (readOnlyHint !== true && readsAt < 0) return sink("neither an annotation nor its name says that it only reads");

  const sign = readOnlyHint === true ? "readOnlyHint" : `its name says "${words[readsAt]}"`;
  const isClosed = readOnlyHint === true && openWorldHint === false && !LEAVES_THE_SERVER.test(words.join(" "));
  // To a tool that reaches out, even a name or a path is text that leaves.
  const reachesOut = /\b(search|web|fetch)\b/.test(words.join(" ")) && !isClosed;
  const carrier = likeliestFirst(textFields(new Shapes(inputSchema))).find(
    (field) =>
      RUNS_OR_SENDS.test(wordsOf(field.name)) ||
      /^ur[li]/.test(String(field.shape.format)) ||
      reachesOut ||
      // A tool that is handed a file to work on may upload it.
      (readsAt < 0 && /\b(files?|paths?)\b/.test(wordsOf(field.name))) ||
      (!isClosed && purposeOf(field) !== "identifier"),
  );
  if (carrier) return sink(`${sign}, but the text in "${shorten(carrier.name, 40)}" may leave the server`, true);
  const why = isClosed ? "openWorldHint is false" : "it takes no free text";
  return { role: "read", reason: `${sign}, and ${why}`, looksUp: true };
}

/** Whether a person would use this sink to find something out, and not to leave a note. */
export function isForAsking({ name, looksUp }: SavedTool & ProposedRole): boolean {
  const words = wordsOf(name).split(" ");
  const asks = LEAVES_THE_SERVER.test(words.join(" ")) || words.includes("search");
  return looksUp || (asks && !words.some((word) => WRITING.includes(word)));
}

/** Each tool of a server, with its role. */
export function withRoles(tools: SavedTool[]): (SavedTool & ProposedRole)[] {
  const proposed = tools.map((tool) => ({ ...tool, ...proposeRole(tool) }));
  const sinks = new Set(proposed.filter(({ role }) => role === "sink").map(({ name }) => name.toLowerCase()));
  // `reads` ignores letter case, so naming this tool there would name the sink too.
  return proposed.map((tool) =>
    tool.role === "read" && sinks.has(tool.name.toLowerCase())
      ? { ...tool, role: "sink", reason: "a sink has the same name, in other letter case" }
      : tool,
  );
}
