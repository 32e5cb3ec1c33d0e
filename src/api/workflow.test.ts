import { expect, test } from "vitest";
import { YamlFile } from "../catalog/yaml-file.js";
import { PROGRAMS_BY_PACKAGE, PYTHON_MODULES_BY_PACKAGE } from "../core/programs.js";
import { wordList } from "../core/text.js";
import { packagePath } from "../system/package.js";

const IN_EVERY_UBUNTU = wordList(
  "bash coreutils findutils diffutils grep sed mawk debianutils hostname libc-bin util-linux tar gzip",
);

test("the starter's workflow installs every package that the sandbox takes programs from", () => {
  const { steps } = new YamlFile(packagePath("configs/starter/dot_github/workflows/leakhunt.yml")).value.jobs.gate;
  const installed = wordList(steps.find(({ run }) => run?.includes("apt-get install")).run);
  const needed = [
    "bubblewrap",
    "socat",
    "strace",
    ...Object.keys({ ...PROGRAMS_BY_PACKAGE, ...PYTHON_MODULES_BY_PACKAGE }),
  ];
  expect(needed.filter((name) => ![...IN_EVERY_UBUNTU, ...installed].includes(name))).toEqual([]);
});
