import { expect, test } from "vitest";
import { folderWith } from "../../tests/support/files.js";
import { loadModels } from "./configs.js";

test("a key pasted into models.yaml is refused without being repeated", () => {
  const folder = folderWith({ "configs/models.yaml": "models:\n  m: { keyEnv: sk-pasted-by-mistake }" });
  expect(() => loadModels([folder])).toThrow(/^(?!.*sk-pasted).*models\.yaml:2: .*NAME of an environment variable/);
});
