import { fileURLToPath } from "node:url";

const DIST = fileURLToPath(new URL("dist/", import.meta.url));

export default {
  // The tests run the build, which `npm test` keeps current. It is what ships, and Node runs it a fifth faster than Vite does.
  resolve: { alias: [{ find: /^(\.\.\/)+src\//, replacement: DIST }] },
  test: {
    include: ["tests/**/*.test.ts"],
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "tests/support/machine-setup.ts",
    // Each worker loads the build once, which holds only caches.
    isolate: false,
    setupFiles: "tests/support/file-setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
};
