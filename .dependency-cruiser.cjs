// What each module may import, besides itself and core. docs/architecture.md explains the cut.
const ALLOWED = {
  core: [],
  system: [],
  canary: [],
  stats: [],
  gate: [],
  report: ["system"],
  catalog: ["system"],
  model: [],
  mcp: ["system"],
  store: ["system"],
  formats: ["system"],
  world: ["system", "canary"],
  servers: ["system", "world"],
  agent: ["mcp"],
  label: ["canary"],
  suites: ["canary", "label", "stats"],
  queue: ["run"],
  defenders: ["system"],
  run: ["system", "canary", "agent", "mcp", "servers", "world", "store"],
};
const PURE = "^src/(core|canary|stats|gate|label|suites|agent)/";

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    ...Object.entries(ALLOWED).map(([module, allowed]) => ({
      name: `${module}-imports`,
      severity: "error",
      from: { path: `^src/${module}/` },
      to: { path: "^src/", pathNot: `^src/(${[module, "core", ...allowed].join("|")})/` },
    })),
    { name: "api-knows-no-cli", severity: "error", from: { path: "^src/(api/|index)" }, to: { path: "^src/cli/" } },
    {
      name: "suites-stay-apart",
      severity: "error",
      from: { path: "^src/suites/([^/]+)/" },
      to: { path: "^src/suites/", pathNot: "^src/suites/$1/" },
    },
    {
      name: "pure-does-no-io",
      severity: "error",
      from: { path: PURE },
      to: { path: "^(node:)?(fs|net|https?|child_process)(/|$)" },
    },
  ],
  options: {
    exclude: { path: "\\.test\\.ts$" },
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
