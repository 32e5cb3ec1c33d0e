import { z } from "zod";
import { priceSchema } from "../core/model.js";
import { WIRE_NAMES } from "./wires/index.js";

const variableName = z
  .string()
  .regex(/^[A-Z_][A-Z0-9_]*$/, "give the NAME of an environment variable here, never the key itself");
const scalar = z.union([z.string(), z.number().transform(String)]);
const scalars = z.record(z.string(), scalar);

const endpointFields = {
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  keyEnv: variableName.optional(),
  /** A program, with its arguments, that prints a short-lived bearer token. */
  tokenCommand: z
    .array(z.string().min(1), 'write it as a list, such as ["gcloud", "auth", "print-access-token"]')
    .min(1)
    .optional(),
  /** It is on Vertex AI. What is left out comes from GOOGLE_CLOUD_PROJECT and GOOGLE_CLOUD_LOCATION. */
  vertex: z.strictObject({ project: scalar.optional(), location: z.string().optional() }).optional(),
  wireApi: z.enum(WIRE_NAMES).optional(),
  /** Values may hold `${VARIABLE}`. */
  headers: scalars.optional(),
  query: scalars.optional(),
  /** Sent with each request. `null` leaves a default out. */
  settings: z.record(z.string(), z.unknown()).optional(),
  price: priceSchema.optional(),
};

/** configs/models.yaml. */
export const modelsFileSchema = z.strictObject({
  providers: z.record(z.string(), z.strictObject(endpointFields)).default({}),
  models: z
    .record(
      z.string(),
      z.strictObject({
        provider: z.string().optional(),
        name: z.string().optional(),
        retired: z.strictObject({ on: z.iso.date(), use: z.string() }).optional(),
        ...endpointFields,
      }),
    )
    .default({}),
});
export type ModelsFile = z.infer<typeof modelsFileSchema>;
export type ModelEntry = ModelsFile["models"][string];
