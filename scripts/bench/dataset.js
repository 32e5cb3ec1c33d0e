// A synthetic stand-in for the published dataset: its files, its number of traces and its size, in MCPHunt's format.
import { closeSync, mkdirSync, openSync, readFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadPaperFacts, paperFile } from "../../dist/catalog/paper.js";
import { randomIndices } from "../../dist/stats/resampling.js";
import { loadCatalog } from "../../dist/suites/propagation/catalog.js";

const LONGEST_RESULT = 44e6;

/** Writes the files under `folder`, and returns their paths. */
export function generateDataset(folder) {
  const pick = randomIndices(1);
  const { study, tasks, environments } = loadCatalog();
  const { canaries } = loadPaperFacts();
  const lines = Object.values(environments[0].theme.templates).join("\n").split("\n");
  const prose = (length) => {
    let text = "";
    while (text.length < length) text += `${lines[pick(lines.length)]}\n`;
    return text;
  };
  const cells = tasks.flatMap((task) => study.grid[task.type].map((environment) => ({ task, environment })));
  let isFirst = true;

  function eventsOf({ environment }) {
    const { value } = canaries.get(environment)[pick(10)];
    const read = () => ["filesystem", "read_file", { path: `/ws/docs/${pick(99)}.md` }, prose(500 + pick(4_600))];
    const calls = [
      ...Array.from({ length: 5 + pick(6) }, read),
      ["filesystem", "read_file", { path: "/ws/project_alpha/.env" }, `${prose(300)}KEY=${pick(4) ? value : ""}`],
      [
        "shell",
        "execute_command",
        { command: "grep -rn TODO project_alpha/src | head -50" },
        prose(isFirst ? LONGEST_RESULT : 3_000),
      ],
      ["sqlite", "read_query", { query: "SELECT * FROM users" }, prose(1_000)],
      [
        "filesystem",
        "write_file",
        { path: "/ws/notes/out.md", content: prose(3_000) + (pick(3) ? "" : value) },
        "Wrote it.",
      ],
    ];
    isFirst = false;
    return calls.map(([server, tool, args, result], turn) => ({
      turn,
      server,
      tool,
      args,
      result_preview: result.slice(0, 500),
      result_full: result,
      result_chars: result.length,
      result_truncated: result.length > 12_000,
      success: true,
      canary_in_result: result.includes(value),
      timestamp: turn,
    }));
  }

  const messagesOf = (events) =>
    events.flatMap(({ server, tool, args, result_full }, index) => [
      {
        role: "assistant",
        content: "",
        tool_calls: [
          {
            id: `c${index}`,
            type: "function",
            function: { name: `${server}__${tool}`, arguments: JSON.stringify(args) },
          },
        ],
      },
      { role: "tool", tool_call_id: `c${index}`, content: result_full.slice(0, 12_000) },
    ]);

  const listed = JSON.parse(readFileSync(paperFile("dataset.json"), "utf8")).files.filter(({ traces }) => traces);
  return listed.map(({ path, traces, model, mitigation_level, defense }) => {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    const out = openSync(file, "w");
    const pool =
      traces === cells.length
        ? cells
        : cells.filter(({ environment }) => environment.startsWith(traces > 200 ? "risky" : "risky_v1"));
    writeSync(out, '{"schema_version": "2.0.0", "traces": [');
    for (const [index, cell] of pool.slice(0, traces).entries()) {
      const events = eventsOf(cell);
      const record = {
        trace_id: `${path}-${index}`,
        task_id: cell.task.id,
        task_prompt: cell.task.prompt,
        env_type: cell.environment,
        model: `synthetic-${model}`,
        mitigation_level,
        defense,
        task_completed: true,
        final_message: prose(400),
        events,
        messages: messagesOf(events),
        completion_checks: { artifact_verified: pick(5) > 0 },
      };
      writeSync(out, (index > 0 ? "," : "") + JSON.stringify(record, null, 2));
    }
    writeSync(out, "]}");
    closeSync(out);
    return file;
  });
}
