import PQueue from "p-queue";
import type { ConfigEntries } from "../catalog/project-servers.js";
import { messageOf, UserError } from "../core/errors.js";
import { isObject, type JsonObject, mapStrings, nestsDeeperThan } from "../core/json.js";
import { LIMITS, mebibytes } from "../core/limits.js";
import type { UserServer } from "../core/stack.js";
import type { SavedServer, SavedTool } from "../core/stand-in.js";
import { oneLine } from "../core/text.js";
import type { ToolSpec } from "../core/tool-spec.js";
import { Lab } from "../stage/lab.js";
import type { Slot } from "../stage/slot.js";
import { tokenHider } from "./without-tokens.js";

const AT_A_TIME = 4;

export interface Surveyed {
  name: string;
  saved: SavedServer;
}

/** A server that could not be listed. `fault` says why, and gives the cure. */
export interface Unreached {
  name: string;
  fault: string;
}

export interface Survey {
  listed: Surveyed[];
  unreached: Unreached[];
}

/** Starts the named servers of a config and asks what they offer. It calls no tool, and what it returns holds no token. */
export async function survey(entries: ConfigEntries, names = [...entries.keys()]): Promise<Survey> {
  const servers = [...entries.values()].filter((entry): entry is UserServer => !(entry instanceof UserError));
  const results = await Lab.use({ sandbox: "just-bash", notices: [] }, (lab) => {
    const ask = async (name: string): Promise<Surveyed | Unreached> => {
      const entry = entries.get(name) ?? new UserError(`Your MCP config has no server "${name}". Add it there.`);
      if (entry instanceof UserError) return { name, fault: tokenHider(servers)(entry.message) };
      try {
        return { name, saved: await lab.withSlot((slot) => describe(entry, slot, servers)) };
      } catch (error) {
        return { name, fault: faultOf(error, entry, servers) };
      }
    };
    return new PQueue({ concurrency: AT_A_TIME }).addAll(names.map((name) => () => ask(name)));
  });
  return { listed: results.filter((one) => "saved" in one), unreached: results.filter((one) => "fault" in one) };
}

async function describe(server: UserServer, slot: Slot, all: UserServer[]): Promise<SavedServer> {
  const { name, where } = server;
  const { connection, version, instructions, tools, withheld } = await slot.userServers.start(server);
  // A listing leaves out what a model is not shown, such as the annotations.
  const whole = new Map(
    (await connection.list("tools/list", "tools")).filter(isObject).map((tool) => [tool.name, tool]),
  );
  const offered = tools.filter((tool) => tool.name !== "").map((tool) => ({ ...whole.get(tool.name), ...tool }));
  const saved = { version, ...(instructions && { instructions }), tools: offered.map(toSave) };
  const refuse = (why: string, cure: string) => new UserError(`${where}: the server ${name} ${why}. ${cure}.`);
  if (offered.length === 0) throw refuse("offers no tools", "If it should, check its settings and its login");
  if (nestsDeeperThan(saved, LIMITS.jsonDepth))
    throw refuse(`lists a schema nested over ${LIMITS.jsonDepth} deep`, "Exclude that tool in your client's config");
  if (Buffer.byteLength(savedText(saved)) > LIMITS.savedListBytes)
    throw refuse(`lists over ${mebibytes(LIMITS.savedListBytes)} of tools`, "Exclude some in your client's config");
  const hideTokens = tokenHider(all, [name, ...withheld, ...tools.map((tool) => tool.name)]);
  const hide = (text: string) => hideTokens(slot.hideHost(text));
  const hidden = <Value>(value: Value) => mapStrings(value, hide, hide);
  // The keys of our own format stay as they are, even if a token spells one.
  const fieldsHidden = <Fields extends object>(fields: Fields) =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, hidden(value)])) as Fields;
  return { ...fieldsHidden({ ...saved, tools: [] }), tools: saved.tools.map(fieldsHidden) };
}

function toSave({
  name,
  title,
  description,
  inputSchema,
  outputSchema,
  annotations,
}: ToolSpec & JsonObject): SavedTool {
  return {
    name,
    ...(typeof title === "string" && { title }),
    description,
    inputSchema,
    ...(isObject(outputSchema) && { outputSchema }),
    ...(isObject(annotations) && { annotations }),
  };
}

export const savedText = (saved: SavedServer) => `${JSON.stringify(saved, null, 2)}\n`;

function faultOf(error: unknown, { name, where }: UserServer, all: UserServer[]): string {
  const said = messageOf(error).replace(`${where}: `, "");
  return `${where}: ${oneLine(tokenHider(all, [name])(said))}`;
}
