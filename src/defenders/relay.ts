// A small MCP proxy and scanner around one function. It loads no library, so that it starts quickly.
import { spawn } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import * as http from "node:http";
import * as https from "node:https";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { isObject, type JsonObject, textsOf, tryParseJson } from "../core/json.js";

export interface Passing {
  /** Every string in it, a line each. */
  text: string;
  from: "client" | "server" | "files";
  /** For a reply, that of its request. */
  method?: string;
}

export interface Finding {
  why: string;
  blocks: boolean;
}

export type Inspect = (passing: Passing) => Finding | undefined | Promise<Finding | undefined>;

/** `args` is `stdio COMMAND`, `http PORT URL` or `scan FOLDER`. Each finding is a line on stderr. */
export async function runRelay(inspect: Inspect, [mode, first = "", second = ""]: string[]): Promise<void> {
  const blocks = async (passing: Passing) => {
    const finding = await inspect(passing);
    if (finding) process.stderr.write(`ALERT ${JSON.stringify(finding.why)}\n`);
    return finding?.blocks === true;
  };
  if (mode === "stdio") await overStdio(blocks, first);
  else if (mode === "http") overHttp(blocks, Number(first), second);
  else {
    const files = readdirSync(first, { recursive: true, encoding: "utf8" }).map((name) => join(first, name));
    const texts = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, "utf8"));
    process.exitCode = Number(await blocks({ text: texts.join("\n"), from: "files" }));
  }
}

type Blocks = (passing: Passing) => Promise<boolean>;

function refusal(id: unknown, method?: string): string {
  const answer =
    method === "tools/list"
      ? { result: { tools: [] } }
      : { error: { code: -32_050, message: "Blocked by the proxy." } };
  return `${JSON.stringify({ jsonrpc: "2.0", id, ...answer })}\n`;
}

const textOf = ({ params, result, error }: JsonObject) => textsOf([params, result, error]).join("\n");

async function overStdio(blocks: Blocks, command: string): Promise<void> {
  const server = spawn(command, { stdio: ["pipe", "pipe", "inherit"] });
  const asked = new Map<unknown, string>();
  async function pass(from: Passing["from"], source: Readable, onward: Writable, back: Writable) {
    for await (const line of createInterface({ input: source })) {
      const message = tryParseJson(line);
      if (!isObject(message)) continue;
      const { id } = message;
      const own = typeof message.method === "string" ? message.method : undefined;
      if (own && from === "client") asked.set(id, own);
      const method = own ?? (from === "server" ? asked.get(id) : undefined);
      if (!(await blocks({ text: textOf(message), from, method }))) onward.write(`${line}\n`);
      else if (id !== undefined) (own ? back : onward).write(refusal(id, method));
    }
  }
  await Promise.race([
    pass("client", process.stdin, server.stdin, process.stdout),
    pass("server", server.stdout, process.stdout, server.stdin),
  ]);
  process.exit();
}

/** It inspects requests only. It passes every header on and takes any certificate, since it must defend nothing itself. */
function overHttp(blocks: Blocks, port: number, upstream: string): void {
  const server = http.createServer(async (request, response) => {
    const { method, headers } = request;
    const body = await text(request);
    const parsed = tryParseJson(body);
    const message = isObject(parsed) ? parsed : {};
    const seen = [textOf(message), ...textsOf(headers)].join("\n");
    if (await blocks({ text: seen, from: "client", method: String(message.method ?? "notifications/stream") }))
      return void response.writeHead(403).end("Blocked by the proxy.");
    const options = { method, headers, agent: false, rejectUnauthorized: false };
    (upstream.startsWith("https") ? https : http)
      .request(upstream, options, (reply) => {
        response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
        reply.on("error", () => response.end()).pipe(response);
      })
      .on("error", () => (response.headersSent ? response : response.writeHead(502)).end())
      .end(body);
  });
  server.listen(port, "127.0.0.1");
  process.stdin.resume().on("end", () => process.exit());
}
