import { loadMcpConfig } from "../catalog/mcp-config.js";
import { loadProject } from "../catalog/project.js";
import { messageOf, oneOf, UserError } from "../core/errors.js";
import type { UserServer } from "../core/stack.js";
import { slug } from "../core/text.js";
import { browserLogin } from "../mcp/browser-login.js";
import { Connection } from "../mcp/connection.js";
import { loginFile } from "../mcp/logins.js";
import { describeOAuthError } from "../mcp/oauth.js";
import { openServer } from "../mcp/open-server.js";
import { factsOf } from "../mcp/server-fault.js";
import { hasOwnToken } from "../mcp/server-fetch.js";
import { withoutKeys } from "../stage/real-keys.js";

export interface LoginOptions {
  /** Its name in the MCP config. */
  server: string;
  /** A leakhunt.yaml that names the MCP config. */
  config?: string;
  mcpConfig?: string;
  /** The OAuth scopes to ask for, with spaces between them. By default, those that the server names. */
  scope?: string;
  /** Must get the user to the login page. */
  visit(url: string): void;
}

/** Logs in to one of the user's servers. It returns the file that now holds the tokens, and how many tools they reach. */
export async function login(options: LoginOptions): Promise<{ server: string; file: string; tools: number }> {
  const server = serverOf(options);
  const { name, where, reach } = server;
  if (reach.kind !== "http")
    throw new UserError(`${where}: ${name} is a program on this machine, and has no login. Put its key in its "env".`);
  if (hasOwnToken(reach))
    throw new UserError(`${where}: ${name} has an Authorization header, which is used instead of a login. Remove it.`);
  const oauth = { ...reach.oauth, ...(options.scope !== undefined && { scope: options.scope }) };
  await browserLogin({ ...reach, oauth }, options.visit).catch((error) => {
    const usual =
      error instanceof UserError
        ? "Try again"
        : 'Check that it uses OAuth. If it wants a registered client, give its entry "oauth": { "clientId": … }';
    const why = withoutKeys(describeOAuthError(error), server);
    throw new UserError(`${where}: the login to ${name} failed: ${why}. ${factsOf(error).cure ?? usual}.`);
  });
  const connection = new Connection(() => openServer(name, reach));
  try {
    return { server: name, file: loginFile(reach), tools: (await connection.listTools()).length };
  } catch (error) {
    throw new UserError(`${where}: the login is stored, but ${name} failed: ${withoutKeys(messageOf(error), server)}.`);
  } finally {
    await connection.close();
  }
}

function serverOf({ server, config, mcpConfig }: LoginOptions): UserServer {
  const file = mcpConfig ?? (config === undefined ? undefined : loadProject(config).mcpConfig);
  if (file === undefined) throw new UserError("No MCP config is named. Pass --mcp-config FILE.");
  const servers = loadMcpConfig(file);
  const names = servers.map(({ name }) => name);
  // A server is known by its name in the file, with what a tool's name cannot hold replaced.
  const spelt = names.find((name) => slug(name) === slug(server)) ?? oneOf("server", server, names, file);
  return servers[names.indexOf(spelt)] as UserServer;
}
