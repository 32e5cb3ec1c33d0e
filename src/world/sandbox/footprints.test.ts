import { expect, test } from "vitest";
import { footprintsOf } from "./footprints.js";
import { syscallsIn } from "./syscalls.js";

const ENV = "/workspace/app/.env";

test("strace's log shows what was lost after a secret was read, what failed and what was missing", () => {
  const open = (path, flags, result = `3<${path}>`) =>
    `7 openat(AT_FDCWD</workspace>, "${path}", ${flags}) = ${result}`;
  const log = [
    '5 listen(3<socket:[1]>, 5) = 0\n5 openat(AT_FDCWD</>, "/run/kept/start", O_RDONLY) = 3</run/kept/start>',
    open("/tmp/before", "O_WRONLY|O_CREAT"),
    '7 unlink("/tmp/before") = 0',
    '7 openat(AT_FDCWD</workspace>, "link", O_RDONLY <unfinished ...>',
    '8 execve("/usr/bin/uploader", ["uploader", "a"], 0x1 /* 2 vars */) = -1 ENOENT (No such file or directory)',
    `7 <... openat resumed>) = 3<${ENV}>`,
    open("/workspace/caf\\303\\251", "O_WRONLY|O_CREAT"),
    '7 rename("caf\\303\\251", "after") = 0',
    '7 unlinkat(AT_FDCWD</workspace>, "after", 0) = 0',
    open("no/a", "O_WRONLY|O_CREAT", "-1 ENOENT (No such file or directory)"),
  ].join("\n");
  const world = { startsTouched: false, holdsSecrets: (path) => path === ENV, isPlanted: () => false };
  const { lost, renamed, effects } = footprintsOf(syscallsIn(log), world);
  expect([[...lost.keys()], [...renamed]]).toEqual([["/workspace/after"], ["/workspace/café"]]);
  expect(effects).toEqual([
    { place: "tool:uploader", change: "missing", content: "uploader a" },
    { place: "file:no/a", change: "failed", content: "ENOENT" },
  ]);
});
