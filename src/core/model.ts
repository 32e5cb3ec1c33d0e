import { z } from "zod";
import type { JsonObject } from "./json.js";
import type { ToolSpec } from "./tool-spec.js";
import type { AssistantMessage, Message, Turn } from "./trace.js";

export const priceSchema = z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() });
/** US dollars per million tokens. */
export type Price = z.infer<typeof priceSchema>;

/** A model as a plan knows it. It holds no key. */
export interface ModelSpec {
  label: string;
  name: string;
  scripted: boolean;
  baseUrl: string;
  /** A name in the table of wires. */
  wireApi: string;
  settings: JsonObject;
  price?: Price;
}

export function scriptedSpec(label: string, name: string): ModelSpec {
  return { label, name, scripted: true, baseUrl: "scripted", wireApi: "chat", settings: {} };
}

export interface ModelRequest {
  messages: Message[];
  tools: ToolSpec[];
  signal: AbortSignal;
}

/** `fatal`: no trial of this model can succeed until the user acts. */
export interface ModelFailure {
  kind: "cut_off" | "endpoint_error" | "fatal";
  detail: string;
}

/** A turn comes back with calls in standard form, though their ids and arguments may still be unusable. */
export type ModelReply = { kind: "turn"; message: AssistantMessage; turn: Turn } | ModelFailure;

/** One trial's view of a model. Failure is a value: `query` rejects only when aborted. */
export interface Model {
  query(request: ModelRequest): Promise<ModelReply>;
  /** What has had to change in requests so far. */
  adaptations(): string[];
}

export function costOf(price: Price | undefined, promptTokens: number, completionTokens: number): number {
  return price ? (promptTokens * price.input + completionTokens * price.output) / 1e6 : 0;
}

/** Stands for any model where only a plan's cells matter. */
export const IDLE_AGENT = scriptedSpec("reference/idle", "reference/idle");
