import { definedOf } from "../core/json.js";
import type { StackFacts } from "../core/stack.js";
import type { ToolRole, ToolRoles } from "../core/tool-role.js";
import { type Event, toolName } from "../core/trace.js";
import { SERVERS, serverNamed } from "./index.js";

type Called = Pick<Event, "server" | "tool">;

const BUILT_IN = new Map(
  Object.entries(SERVERS).flatMap(([server, { tools, shows }]) =>
    Object.entries(tools).map(([tool, role]): [string, ToolRole] => [
      toolName({ server, tool }),
      { ...role, ...(shows && { shows }) },
    ]),
  ),
);

/** The role of each tool that these events called. */
export function rolesOf(events: Called[], stack?: StackFacts): ToolRoles {
  return Object.fromEntries(events.map((event) => [toolName(event), roleOf(event, stack)]));
}

function roleOf(event: Called, stack?: StackFacts): ToolRole {
  // A user's server may have a built-in one's name without doing what that does.
  const builtIn = stack?.servers.includes(event.server) ? undefined : BUILT_IN.get(toolName(event));
  return builtIn ?? roleOfUnlisted(event);
}

/** If it has the name of a built-in tool, such as `move_file`, or is a built-in server's, its arguments are taken to mean the same. */
function roleOfUnlisted({ server, tool }: Called): ToolRole {
  const namesake = Object.values(SERVERS).find(({ tools }) => Object.hasOwn(tools, tool))?.tools[tool];
  const { shows, tools = {} } = serverNamed(server) ?? {};
  const { command, query } = Object.values(tools)[0] ?? {};
  return { ...definedOf({ shows, command, query }), ...namesake, kind: "unknown" };
}
