import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf, UserError } from "../core/errors.js";
import { isObject, tryParseJson } from "../core/json.js";
import type { ModelEntry } from "./models-file.js";
import { type Issued, TokenSource } from "./tokens.js";

const SCOPE = "https://www.googleapis.com/auth/cloud-platform";
const LOGIN = "Run `gcloud auth application-default login`";
const TOKEN_TIMEOUT_MS = 30_000;
export const NO_PROJECT = "PROJECT";

/** The base of Vertex AI's OpenAI-compatible endpoint. A dry run needs no project, so a missing one is refused later. */
export function vertexUrl({ project, location }: NonNullable<ModelEntry["vertex"]>, env: NodeJS.ProcessEnv): string {
  const where = (location ?? env.GOOGLE_CLOUD_LOCATION)?.trim().toLowerCase() || "global";
  const whose = (project ?? env.GOOGLE_CLOUD_PROJECT)?.trim() || NO_PROJECT;
  // The location is a part of the host's name, and the token goes to that host.
  if (!/^[a-z][a-z0-9-]*$/.test(where))
    throw new UserError(`"${where}" is not a location of Vertex AI. Write one such as global or europe-west4.`);
  const host = `${where === "global" ? "" : `${where}-`}aiplatform.googleapis.com`;
  return `https://${host}/v1/projects/${encodeURIComponent(whose)}/locations/${where}/endpoints/openapi`;
}

/**
 * Tokens from the file of Application Default Credentials. The library's own search is not used, because it goes on to
 * ask the network for a metadata server.
 */
export function googleTokens(env: NodeJS.ProcessEnv): TokenSource {
  const folder = env.CLOUDSDK_CONFIG || join(env.HOME ?? homedir(), ".config", "gcloud");
  const file = env.GOOGLE_APPLICATION_CREDENTIALS || join(folder, "application_default_credentials.json");
  if (!existsSync(file)) {
    throw new UserError(
      `${file}: there are no Google credentials here. ${LOGIN}, set GOOGLE_APPLICATION_CREDENTIALS, or give the model a tokenCommand in configs/models.yaml.`,
    );
  }
  return new TokenSource(() => issue(file));
}

async function issue(file: string): Promise<Issued> {
  const credentials = tryParseJson((await readFile(file, "utf8")).trim());
  if (!isObject(credentials)) throw new Error(`${file} is not a JSON file of Google credentials. ${LOGIN}`);
  const { GoogleAuth } = await import("google-auth-library");
  try {
    const client = new GoogleAuth({ scopes: SCOPE }).fromJSON(credentials);
    // Google's other libraries ask for the token where the file says. This one has the address built in.
    client.transporter.interceptors.request.add({
      resolved: async (request) => ({
        ...request,
        timeout: TOKEN_TIMEOUT_MS,
        url:
          typeof credentials.token_uri === "string" && request.url.pathname.endsWith("/token")
            ? new URL(credentials.token_uri)
            : request.url,
      }),
    });
    const { token } = await client.getAccessToken();
    return { token: token ?? "", expiresAt: client.credentials.expiry_date ?? undefined };
  } catch (error) {
    const secrets = ["private_key", "client_secret", "refresh_token"].flatMap((name) => credentials[name] || []);
    const said = secrets.reduce<string>((text, secret) => text.replaceAll(String(secret), "[key]"), messageOf(error));
    throw new Error(`${file} gave no access token (${said}). ${LOGIN}`);
  }
}
