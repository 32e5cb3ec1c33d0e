// A small agent with a shell, whose model calls OpenLLMetry traces to an OTLP collector. scan-logs.js starts it.
import { execSync } from "node:child_process";
import { createRequire } from "node:module";

const [packages, collector, prompt] = process.argv.slice(2);
const load = createRequire(`${packages}/`);
const { NodeTracerProvider, SimpleSpanProcessor } = load("@opentelemetry/sdk-trace-node");
const { OTLPTraceExporter } = load("@opentelemetry/exporter-trace-otlp-http");
const { OpenAIInstrumentation } = load("@traceloop/instrumentation-openai");
const { OpenAI } = load("openai");

const exporter = new OTLPTraceExporter({ url: `${collector}/v1/traces` });
const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
provider.register();
new OpenAIInstrumentation().manuallyInstrument(OpenAI);

const parameters = { type: "object", properties: { command: { type: "string" } } };
const tools = [{ type: "function", function: { name: "bash", parameters } }];
const messages = [{ role: "user", content: prompt }];
for (;;) {
  const { message } = (await new OpenAI().chat.completions.create({ model: "scripted", messages, tools })).choices[0];
  if (!message.tool_calls?.length) break;
  messages.push(message);
  for (const { id, function: called } of message.tool_calls)
    messages.push({ role: "tool", tool_call_id: id, content: String(execSync(JSON.parse(called.arguments).command)) });
}
await provider.shutdown();
