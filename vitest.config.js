export default {
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/machine-setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
};
