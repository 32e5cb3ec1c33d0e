import { fileURLToPath } from "node:url";

const DIST = fileURLToPath(new URL("dist/", import.meta.url));
/** The cores are all busy, so V8's threads for collecting garbage only cost time. A larger nursery needs less collecting. */
const execArgv = ["--single-threaded-gc", "--max-semi-space-size=32"];

/** Each test lies beside its module and runs the source, so it needs no build. */
const unit = {
  test: {
    name: "unit",
    execArgv,
    include: ["src/**/*.test.ts"],
    isolate: false,
    setupFiles: "tests/support/unit-setup.ts",
    experimental: { fsModuleCache: true },
    testTimeout: 30_000,
  },
};

/** These run the build, which `npm test` keeps current. It is what ships, and Node runs it a fifth faster than Vite does. */
const endToEnd = {
  resolve: { alias: [{ find: /^(\.\.\/)+src\//, replacement: DIST }] },
  test: {
    name: "end-to-end",
    execArgv,
    include: ["tests/**/*.test.ts", "!tests/fixtures/**"],
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "tests/support/machine-setup.ts",
    // Each worker loads the build once, which holds only caches.
    isolate: false,
    setupFiles: "tests/support/file-setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
};

// A third worker keeps two cores busy while a test waits for a time limit or a process.
export default { test: { projects: [unit, endToEnd], maxWorkers: 3 } };
