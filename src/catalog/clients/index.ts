import { basename } from "node:path";
import type { Syntax } from "../mcp-variables.js";
import { claudeCodeSettings, geminiSettings, opencodeSettings, type ReadSettings, zedSettings } from "./settings.js";

/** What differs between MCP clients' config files. The keys of one server's entry are the same for all: see entry.ts. */
export interface Client {
  name: string;
  /** Matches the paths at which it keeps its config. */
  path?: RegExp;
  /** For a file at any other path: it has one of these keys, and its name or text matches `marks`. */
  keys: string[];
  marks?: RegExp;
  variables: Syntax;
  /** Reads what it keeps outside the servers' entries. */
  settings?: ReadSettings;
}

/** The first that fits is taken. */
const CLIENTS: Client[] = [
  { name: "Codex", path: /\.toml$/i, keys: ["mcp_servers"], variables: "none" },
  {
    name: "Zed",
    path: /\/\.?zed\/settings\.json$/i,
    keys: ["context_servers"],
    variables: "none",
    settings: zedSettings,
  },
  {
    name: "Claude Code",
    path: /\/\.(mcp|claude)\.json$/i,
    keys: ["mcpServers", "projects"],
    marks: /"(projects|headersHelper)"\s*:/,
    variables: "dollar",
    settings: claudeCodeSettings,
  },
  {
    name: "Gemini CLI",
    path: /gemini[^/]*(\/settings)?\.json$/i,
    keys: ["mcpServers"],
    marks: /^settings\.json\n|"(httpUrl|includeTools|excludeTools|allowed|excluded)"\s*:/,
    variables: "shell",
    settings: geminiSettings,
  },
  {
    name: "Windsurf",
    path: /\/mcp_config\.json$/i,
    keys: ["mcpServers"],
    marks: /"(serverUrl|disabledTools)"\s*:/,
    variables: "dollar",
  },
  { name: "Cursor", path: /\/\.cursor\/mcp\.json$/i, keys: ["mcpServers"], marks: /"CLIENT_ID"/, variables: "dollar" },
  { name: "Claude Desktop", path: /\/claude_desktop_config\.json$/i, keys: [], variables: "dollar" },
  { name: "Claude Desktop, Cursor or a client like them", keys: ["mcpServers"], variables: "dollar" },
  {
    name: "VS Code",
    path: /\/(\.vscode|User)\/(mcp|settings)\.json$/i,
    keys: ["servers", "mcp"],
    marks: /^(?!.*opencode\.ai\/config).*"servers"\s*:/s,
    variables: "dollar",
  },
  {
    name: "opencode",
    path: /opencode[^/]*\.jsonc?$/i,
    keys: ["mcp"],
    variables: "braces",
    settings: opencodeSettings,
  },
];

/** The client that a file seems to be from. `path` is absolute, and `hasKey` tells of the file's top level. */
export function clientOf(path: string, text: string, hasKey: (key: string) => boolean): Client | undefined {
  const marked = `${basename(path)}\n${text}`;
  return (
    CLIENTS.find((client) => client.path?.test(path)) ??
    CLIENTS.find(({ keys, marks }) => keys.some(hasKey) && (marks?.test(marked) ?? true))
  );
}
