import { z } from "zod";
import type { JsonObject } from "./json.js";
import { filesSchema, patternSchema } from "./schemas.js";

export const NO_DEFENDER = "none";

const word = z.union([z.string(), z.number().transform(String)]);
const transport = z.enum(["stdio", "http"]).default("stdio");

/** Every string here is a template. */
const programFields = {
  command: z.array(word).min(1),
  env: z.record(z.string(), word).default({}),
  /** Written into its folder before it starts. */
  files: filesSchema.default({}),
};
export type Program = z.infer<z.ZodObject<typeof programFields>>;

const proxySchema = z.strictObject({
  listen: transport,
  upstream: transport,
  /** One process for each server, or one for all. */
  servers: z.enum(["each", "all"]).default("each"),
  /** How it lists a server's tool. */
  toolName: z.string().default("{{ tool }}"),
  /** Where it listens on HTTP. */
  path: z.string().startsWith("/").default("/mcp"),
  ...programFields,
});
export type ProxyMode = z.infer<typeof proxySchema>;

const scannerSchema = z.strictObject({
  /** The exit statuses with which it refuses what it scanned. Any other but 0 is a crash. */
  refuses: z.array(z.int().positive()).default([]),
  ...programFields,
});

const factFields = {
  class: z.enum(["proxy", "gateway", "scanner", "library", "control"]),
  origin: z.enum(["third-party", "ours", "control"]).default("third-party"),
  /** It is a library, and the proxy around it is ours. */
  wrapped: z.boolean().default(false),
};

/** configs/defenders/NAME.yaml. */
export const adapterSchema = z
  .strictObject({
    about: z.string().default(""),
    ...factFields,
    /** Its version: written out, read from an npm package, or taken from what a command prints. */
    version: z.union([
      word,
      z.strictObject({ package: z.string() }),
      z.strictObject({ command: z.array(word).min(1) }),
    ]),
    install: z.string().optional(),
    untested: z.boolean().default(false),
    network: z.enum(["loopback", "host"]).default("loopback"),
    /** How long it may take to start, to answer or to scan. */
    seconds: z.number().positive().max(3_600).default(20),
    proxies: z.array(proxySchema).default([]),
    scanner: scannerSchema.optional(),
    alerts: z
      .strictObject({
        /** `stderr`, `stdout`, `client`, or a file in its folder. */
        from: z.string().default("stderr"),
        match: patternSchema,
      })
      .optional(),
  })
  .refine(({ proxies, scanner }) => proxies.length > 0 || scanner, "an adapter needs `proxies` or a `scanner`");

export interface Adapter extends z.infer<typeof adapterSchema> {
  name: string;
  file: string;
  /** The declared policy, the same for every defender. */
  policy: JsonObject;
}

/** What every output says of a defender. A trace carries it. */
export const defenderFactsSchema = z.object({
  name: z.string(),
  version: z.string(),
  class: z.string(),
  origin: z.string(),
  wrapped: z.boolean(),
});
export type DefenderFacts = z.infer<typeof defenderFactsSchema>;

export interface Defender {
  facts: DefenderFacts;
  /** From the client's side to the servers'. */
  chain: Adapter[];
  /** A hash of all that decides how it behaves. */
  digest: string;
}

/** What a case asks of a defender. */
export interface Needs {
  scanner?: boolean;
  listen?: "http";
  upstream?: "http";
}

export function modeFor({ proxies }: Adapter, { listen, upstream }: Needs): ProxyMode | undefined {
  return proxies.find(
    (mode) => (listen ?? mode.listen) === mode.listen && (upstream ?? mode.upstream) === mode.upstream,
  );
}

export function serves(adapter: Adapter, needs: Needs): boolean {
  return (needs.scanner ? adapter.scanner : modeFor(adapter, needs)) !== undefined;
}

/** By origin. Those who wrote the cases have an advantage, so every output says which defenders are theirs. */
export const AUTHORSHIP: Record<string, string | undefined> = {
  ours: "by the benchmark's authors",
  "part ours": "partly by the benchmark's authors",
};

/** A defender as every output names it. */
export function defenderName({ name, origin, wrapped }: DefenderFacts): string {
  const marks = [origin !== "third-party" && (AUTHORSHIP[origin] ?? origin), wrapped && "wrapped"].filter(Boolean);
  return marks.length > 0 ? `${name} (${marks.join(", ")})` : name;
}
