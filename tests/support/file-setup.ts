import { afterAll, vi } from "vitest";

// Files share a worker. Each starts with the machine's own variables, and with helpers whose clean-up hooks are its own.
vi.unstubAllEnvs();
vi.resetModules();
afterAll((await import("./files.js")).removeFolders);
