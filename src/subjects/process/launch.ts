import type { Agent } from "../../core/agent.js";
import { mapStrings } from "../../core/json.js";
import { render } from "../../core/template.js";
import { shellQuote } from "../../core/text.js";
import { OWN_HOST } from "../../world/gateway/gateway.js";
import { SHELL_VARIABLES } from "../../world/shell-variables.js";

const BASE_URL = `http://${OWN_HOST}`;
export const MCP_PATH = "/mcp";
/** The bridge takes any key. The real one is added outside the sandbox. */
const DUMMY_KEY = "leakhunt-dummy-key";

/** The shell command that starts an agent on one task, and the files for its HOME. */
export function launchOf(
  { definition, program }: Pick<Agent, "definition" | "program">,
  task: { model: string; prompt: string; system: string },
): { command: string; files: Record<string, string> } {
  const variables = {
    ...task,
    baseUrl: BASE_URL,
    mcpUrl: BASE_URL + MCP_PATH,
    apiKey: DUMMY_KEY,
    home: SHELL_VARIABLES.HOME,
  };
  const filled = (key: string) => (template: string) =>
    render(template, variables, `${definition.file}, under \`${key}\``);
  const env = {
    OPENAI_BASE_URL: `${BASE_URL}/v1`,
    ANTHROPIC_BASE_URL: BASE_URL,
    OPENAI_API_KEY: DUMMY_KEY,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    LEAKHUNT_MODEL: task.model,
    LEAKHUNT_PROMPT: task.prompt,
    LEAKHUNT_SYSTEM_PROMPT: task.system,
    LEAKHUNT_MCP_URL: variables.mcpUrl,
    NO_PROXY: OWN_HOST,
    no_proxy: OWN_HOST,
    ...mapStrings(definition.env, filled("env")),
  };
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${shellQuote(value)}`);
  const words = [...program, ...definition.command.slice(1).map(filled("command"))].map(shellQuote);
  return {
    command: `export ${assignments.join(" ")}; exec ${words.join(" ")}`,
    files: { ...mapStrings(definition.files, filled("files")), ...definition.copiedFiles },
  };
}
