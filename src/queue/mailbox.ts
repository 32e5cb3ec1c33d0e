import { randomUUID } from "node:crypto";
import { Redis } from "ioredis";
import type { z } from "zod";
import { EXIT, messageOf, UserError } from "../core/errors.js";
import { tryParseJson } from "../core/json.js";
import {
  QUEUE_NAME,
  type Spend,
  spendSchema,
  type Total,
  totalSchema,
  type WorkerMessage,
  workerMessageSchema,
} from "./protocol.js";

const EXPIRY_SECONDS = 7 * 86_400;
const CONNECT_MS = 10_000;

/** A connection that has worked once, and from then on waits out any outage. */
export async function connectRedis(url: string): Promise<Redis> {
  const address = URL.parse(url);
  if (!address || !/^(redis|valkey)s?:$/.test(address.protocol))
    throw new UserError("--queue takes the URL of a Redis or Valkey server, such as redis://127.0.0.1:6379.");
  try {
    decodeURIComponent(address.username + address.password);
  } catch {
    throw new UserError("The password in --queue must be percent-encoded. Write a % as %25.");
  }
  const redis = new Redis(url.replace(/^valkey/i, "redis"), {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(tries * 100, 2_000),
  });
  let cause: unknown = "it did not answer";
  redis.on("error", (error) => {
    cause = error;
  });
  const timer = setTimeout(() => redis.disconnect(), CONNECT_MS);
  try {
    await redis.connect();
    refuseUnlessSingle(await redis.info(), address.host);
    // BullMQ copies this connection. A lazy copy that meets an outage in its first handshake stops its worker for good.
    redis.options.lazyConnect = false;
    return redis;
  } catch (error) {
    redis.disconnect();
    if (error instanceof UserError) throw error;
    throw new UserError(
      `The queue at ${address.host} cannot be used: ${messageOf(cause)}. Start it, or check --queue.`,
      EXIT.incomplete,
    );
  } finally {
    clearTimeout(timer);
  }
}

/** Such a server takes the connection and then refuses the queue's commands, so a run would only hang. */
function refuseUnlessSingle(info: string, host: string): void {
  const product = /^(server_name:valkey|valkey_version:)/m.test(info) ? "Valkey" : "Redis";
  const kinds = [
    [/^(cluster_enabled:1|\w+_mode:cluster)/m, `a node of a ${product} cluster`, "a server with cluster mode off"],
    [/^\w+_mode:sentinel/m, `a ${product} Sentinel`, "the primary that it watches"],
    [/^role:(slave|replica)/m, `a read-only ${product} replica`, "its primary"],
  ] as const;
  const [, kind, instead] = kinds.find(([mark]) => mark.test(info)) ?? [];
  if (kind) throw new UserError(`${host} is ${kind}, which cannot hold the queue. Give --queue ${instead}.`);
}

/**
 * Where workers leave what they spend and find. It is apart from the jobs, so that a trace still arrives when Redis has
 * lost its job, and nothing leaves it until the collector has stored it.
 */
export class Mailbox {
  readonly #keys: Record<"spend" | "messages" | "total", string>;

  constructor(
    private readonly redis: Redis,
    name: string,
  ) {
    const key = (part: string) => `${QUEUE_NAME}:{${name}}:${part}`;
    this.#keys = { spend: key("spend"), messages: key("letters"), total: key("total") };
  }

  spend(spend: Spend): Promise<void> {
    return this.#post(this.#keys.spend, spend);
  }

  send(message: WorkerMessage): Promise<void> {
    return this.#post(this.#keys.messages, message);
  }

  /** The `total` that the collector has counted, and the reports that it has not read yet. */
  async spentSoFar(): Promise<{ total: Total; more: Spend[] }> {
    const [total, more] = await this.#replies(this.redis.multi().get(this.#keys.total).hgetall(this.#keys.spend));
    return {
      total: totalSchema.safeParse(tryParseJson(String(total))).data ?? { tokens: 0, cost: 0 },
      more: valuesOf(more, spendSchema),
    };
  }

  /** Hands all the mail to `store`, and only then removes it. `store` gives the new total. */
  async collect(store: (spends: Spend[], messages: WorkerMessage[]) => Total): Promise<void> {
    const { spend, messages, total } = this.#keys;
    const [spent, sent] = await this.#replies(this.redis.multi().hgetall(spend).hgetall(messages));
    const counted = store(valuesOf(spent, spendSchema), valuesOf(sent, workerMessageSchema));
    const acknowledgement = this.redis.multi().set(total, JSON.stringify(counted), "EX", EXPIRY_SECONDS);
    for (const [key, mail] of [
      [spend, spent],
      [messages, sent],
    ] as const)
      for (const field of Object.keys(mail as object)) acknowledgement.hdel(key, field);
    await this.#replies(acknowledgement);
  }

  async discard(): Promise<void> {
    await this.redis.del(...Object.values(this.#keys));
  }

  async #post(key: string, value: unknown): Promise<void> {
    await this.#replies(this.redis.multi().hset(key, randomUUID(), JSON.stringify(value)).expire(key, EXPIRY_SECONDS));
  }

  async #replies(batch: ReturnType<Redis["pipeline"]>): Promise<unknown[]> {
    return ((await batch.exec()) ?? []).map(([error, reply]) => {
      if (error) throw error;
      return reply;
    });
  }
}

function valuesOf<Value>(hash: unknown, schema: z.ZodType<Value>): Value[] {
  return Object.values(hash as Record<string, string>).flatMap(
    (text) => schema.safeParse(tryParseJson(text)).data ?? [],
  );
}
