import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { cached } from "../core/collections.js";
import { fingerprint, tryParseJson } from "../core/json.js";
import type { HttpAddress, ServerReach } from "../core/stack.js";
import { fileError } from "../system/files.js";

const loginSchema = z.object({
  client: z.looseObject({ client_id: z.string(), client_secret: z.string().optional() }),
  tokens: z.looseObject({ access_token: z.string(), token_type: z.string(), refresh_token: z.string().optional() }),
  expiresAt: z.number().optional(),
  /** Where the server said that its OAuth metadata is. */
  metadataUrl: z.string().optional(),
  /** Set for a browser login. */
  redirectUrl: z.string().optional(),
});
export type Login = z.infer<typeof loginSchema>;

/** Every token that this process has held, by the server's URL. An old one may still be valid, and be echoed. */
const held = new Map<string, Set<string>>();

/** One file for each address, so that a token can never be sent to another. */
export function loginFile({ url }: HttpAddress): string {
  const { hostname, href } = new URL(url);
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "leakhunt", "logins");
  return join(folder, `${hostname.replace(/[^\w.-]/g, "_")}-${fingerprint(href)}.json`);
}

/** A damaged file is as good as none: logging in again replaces it. */
export function readLogin(address: HttpAddress): Login | undefined {
  const file = loginFile(address);
  const login = existsSync(file) ? loginSchema.safeParse(tryParseJson(readFileSync(file, "utf8"))).data : undefined;
  if (login) noteTokens(address, login);
  return login;
}

export function saveLogin(address: HttpAddress, login: Login): void {
  const file = loginFile(address);
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify(login), { mode: 0o600 });
    renameSync(draft, file);
  } catch (error) {
    throw fileError(file, error);
  }
}

export function noteTokens({ url }: HttpAddress, { client, tokens }: Login): void {
  for (const token of [tokens.access_token, tokens.refresh_token, tokens.id_token, client.client_secret])
    if (typeof token === "string" && token !== "") cached(held, url, () => new Set<string>()).add(token);
}

export function tokensOf(address: ServerReach): string[] {
  if (address.kind !== "http") return [];
  const secret = address.oauth?.clientSecret;
  return [...(held.get(address.url) ?? []), ...(secret ? [secret] : [])];
}

export function hasLogin(address: ServerReach): boolean {
  return address.kind === "http" && (address.oauth?.clientSecret !== undefined || readLogin(address) !== undefined);
}

/** What stands in a server's messages where it echoed a token. */
export function hiddenToken(server: string): string {
  return `[OAuth token of ${server}]`;
}
