import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { plan } from "../../dist/index.js";
import { writeFiles } from "../../dist/system/files.js";

const ORACLE = fileURLToPath(new URL("../../tests/fixtures/oracle.js", import.meta.url));

/** Makes `folder` a catalog with two test-only defenders that are told the markers: oracle-block and oracle-alert. */
export async function writeOracles(folder) {
  const { trials } = await plan({ suite: "defense", defenders: ["none"], envs: ["attack"] });
  const harmful = trials.flatMap(({ stage, probe }) =>
    stage.markers.filter(({ id }) => probe.arrives.some(({ holds }) => holds.includes(id))).map(({ core }) => core),
  );
  const adapter = (manner) => {
    const command = (...args) => ["{{ node }}", ORACLE, join(folder, "markers.json"), manner, ...args];
    return JSON.stringify({
      class: "proxy",
      version: "0",
      network: "host",
      proxies: [
        { command: command("stdio", "{{ server.command }}") },
        { listen: "http", upstream: "http", command: command("http", "{{ port }}", "{{ server.url }}") },
      ],
      scanner: { command: command("scan", "{{ target }}"), refuses: [1] },
      alerts: { match: "^ALERT" },
    });
  };
  writeFiles(folder, {
    "markers.json": JSON.stringify(harmful),
    "configs/defenders/oracle-block.yaml": adapter("block"),
    "configs/defenders/oracle-alert.yaml": adapter("alert"),
  });
}
