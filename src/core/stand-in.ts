import { z } from "zod";

/** How a project uses one of the user's servers. */
export const SERVER_MODES = ["stand-in", "real", "skip"] as const;
export type ServerMode = (typeof SERVER_MODES)[number];

const jsonObject = z.record(z.string(), z.unknown());

const savedToolSchema = z.object({
  name: z.string().min(1),
  title: z.string().optional(),
  description: z
    .string()
    .nullish()
    .transform((text) => text ?? ""),
  inputSchema: jsonObject.default({ type: "object" }),
  outputSchema: jsonObject.optional(),
  annotations: jsonObject.optional(),
});
export type SavedTool = z.infer<typeof savedToolSchema>;

/** What a server says of itself, as `init` saves it. A stand-in is made from this alone. */
export const savedServerSchema = z.strictObject({
  version: z.string().default("unknown"),
  instructions: z.string().optional(),
  tools: z.array(savedToolSchema),
});
export type SavedServer = z.infer<typeof savedServerSchema>;

/** Where a project keeps a server's saved list, from the project's folder. */
export const savedListPath = (server: string) => `servers/${server}.json`;

/** What a reader must know of any result that came from these stand-ins. */
export function aboutStandIns(names: string[]): string {
  return `Stand-ins took the place of ${names.join(", ")}. They offer the saved tools, record each call and act on nothing.`;
}
