// What each module may import, besides itself and core. docs/architecture.md explains the cut.
const ALLOWED = {
  core: [],
  system: [],
  canary: [],
  shell: [],
  secrets: ["canary"],
  stats: [],
  model: [],
  schema: [],
  catalog: ["system", "model"],
  mcp: ["system"],
  store: ["system"],
  defenders: ["system"],
  // It may not import the worlds, the stage or the suites, so it cannot know what is planted.
  guard: ["system", "canary", "secrets", "shell", "mcp"],
  scan: ["system", "canary", "secrets", "shell", "guard", "formats", "label", "report"],
  world: ["system", "canary"],
  servers: ["system", "mcp", "world"],
  stage: ["system", "canary", "schema", "mcp", "world", "servers"],
  suites: ["system", "canary", "stats", "catalog", "servers", "report"],
  label: ["canary", "shell", "servers", "suites"],
  formats: ["system", "suites", "store", "label"],
  subjects: ["system", "canary", "catalog", "world", "stage", "model", "mcp", "servers", "suites"],
  results: ["system", "defenders", "stats", "catalog", "store", "formats", "label", "suites", "subjects"],
  report: ["system", "canary", "store", "suites", "results"],
  plan: ["system", "canary", "catalog", "model", "store", "world", "servers", "stage", "suites", "subjects", "results"],
  gate: ["system", "stats", "catalog", "model", "store", "servers", "suites", "label", "subjects", "report", "plan"],
  run: [
    "model",
    "system",
    "mcp",
    "store",
    "servers",
    "stage",
    "suites",
    "label",
    "subjects",
    "results",
    "plan",
    "gate",
    "queue",
  ],
  onboard: ["system", "canary", "schema", "catalog", "mcp", "servers", "stage", "suites", "subjects", "plan"],
  queue: ["system", "catalog", "model", "subjects", "plan", "run"],
};
const PURE = "^src/(core|canary|shell|secrets|stats|schema|label)/";

/** Outside its folder, a member of a table is reached only through that table. `users` are the exceptions. */
function onlyThroughTable(folder, users) {
  return {
    name: `${folder}-only-through-the-table`,
    severity: "error",
    from: { path: "^src/", pathNot: `^src/(${[`${folder}/`, ...users].join("|")})` },
    to: { path: `^src/${folder}/[^/]+/` },
  };
}

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    ...Object.entries(ALLOWED).map(([module, allowed]) => ({
      name: `${module}-imports`,
      severity: "error",
      from: { path: `^src/${module}/` },
      to: { path: "^src/", pathNot: `^src/(${[module, "core", ...allowed].join("|")})/` },
    })),
    {
      name: "guard-never-reaches-the-minting",
      severity: "error",
      from: { path: "^src/(guard|secrets)/" },
      to: { path: "^src/canary/mint", reachable: true },
    },
    { name: "api-knows-no-cli", severity: "error", from: { path: "^src/(api/|index)" }, to: { path: "^src/cli/" } },
    {
      name: "suites-stay-apart",
      severity: "error",
      from: { path: "^src/suites/([^/]+)/" },
      to: { path: "^src/suites/[^/]+/", pathNot: "^src/suites/$1/" },
    },
    // A suite's own commands, such as `leaderboard`, use its files directly.
    onlyThroughTable("suites", ["onboard/", "api/", "cli/", "index"]),
    onlyThroughTable("subjects", ["plan/agents", "run/diagnose-agent", "onboard/diagnose-servers", "api/", "index"]),
    onlyThroughTable("servers", []),
    onlyThroughTable("formats", []),
    {
      name: "rule-sets-know-no-table",
      severity: "error",
      from: { path: "^src/label/[^/]+/" },
      to: { path: "^src/(servers|suites)/" },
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
