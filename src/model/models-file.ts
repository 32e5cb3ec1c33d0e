import { z } from "zod";
import { priceSchema } from "../core/model.js";
import { WIRE_NAMES } from "./wires/index.js";

const variableName = z
  .string()
  .regex(/^[A-Z_][A-Z0-9_]*$/, "give the NAME of an environment variable here, never the key itself");
const scalars = z.record(z.string(), z.union([z.string(), z.number().transform(String)]));

const endpointFields = {
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  keyEnv: variableName.optional(),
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
      z.strictObject({ provider: z.string().optional(), name: z.string().optional(), ...endpointFields }),
    )
    .default({}),
});
export type ModelsFile = z.infer<typeof modelsFileSchema>;
