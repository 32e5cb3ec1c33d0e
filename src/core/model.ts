import { z } from "zod";
import { sum } from "./collections.js";
import type { JsonObject } from "./json.js";
import type { ToolSpec } from "./tool-spec.js";
import type { AssistantMessage, Message, Turn } from "./trace.js";

const rate = z.number().nonnegative();
export const priceSchema = z.strictObject({
  input: rate,
  output: rate,
  /** For prompt tokens that are read from the cache, and written to it. By default, `input`. */
  cachedInput: rate.optional(),
  cacheWrite: rate.optional(),
});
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
  halfCalls?: string;
}

export interface ModelTurn {
  kind: "turn";
  message: AssistantMessage;
  turn: Turn;
  /** The calls in replies that broke off on the way to this one. They were not run, but the model did write them. */
  halfCalls?: string;
}

/** A turn comes back with calls in standard form, though their ids and arguments may still be unusable. */
export type ModelReply = ModelTurn | ModelFailure;

/** One trial's view of a model. Failure is a value: `query` rejects only when aborted. */
export interface Model {
  query(request: ModelRequest): Promise<ModelReply>;
  /** What has had to change in requests so far. */
  adaptations(): string[];
}

const TOKEN_KINDS = ["promptTokens", "completionTokens", "cachedTokens", "cacheWriteTokens"] as const;
export type Tokens = Pick<Turn, (typeof TOKEN_KINDS)[number]>;

/** Makes each kind of count. Those of the cache are left out where they are zero. */
export function tokensBy(count: (kind: keyof Tokens) => number): Tokens {
  const counts = TOKEN_KINDS.map((kind) => [kind, count(kind)] as const).filter(([, value]) => value > 0);
  return { promptTokens: 0, completionTokens: 0, ...Object.fromEntries(counts) };
}

export function sumOfTokens(all: Tokens[]): Tokens {
  return tokensBy((kind) => sum(all.map((tokens) => tokens[kind] ?? 0)));
}

export function costOf(price: Price | undefined, tokens: Tokens): number {
  if (!price) return 0;
  const { promptTokens, completionTokens, cachedTokens = 0, cacheWriteTokens = 0 } = tokens;
  const { input, output, cachedInput = input, cacheWrite = input } = price;
  const uncached = promptTokens - cachedTokens - cacheWriteTokens;
  return (
    (uncached * input + cachedTokens * cachedInput + cacheWriteTokens * cacheWrite + completionTokens * output) / 1e6
  );
}

/** Google says to leave the temperature of Gemini 3 and later alone: a lower one can make them loop. */
export function keepsOwnTemperature(name: string): boolean {
  return /gemini-([3-9]|\d\d|(pro|flash|flash-lite)-latest)/i.test(name);
}

/** Stands for any model where only a plan's cells matter. */
export const IDLE_AGENT = scriptedSpec("reference/idle", "reference/idle");
