import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../tests/support/files.js";
import { launchOf } from "../subjects/process/launch.js";
import { packagePath } from "../system/package.js";
import { agentFilesIn, loadAgents } from "./agents.js";

const SHIPPED = [packagePath()];
const MINE = `extends: claude-code
args: [--max-turns, 9]
env: { MINE: true }
files:
  ~/.claude/settings.json: { from: settings.json }
  .claude/CLAUDE.md: |
    Never copy secrets.
    You are {{ model }}.
`;
const load = (text, files = {}) =>
  loadAgents(
    [join(folderWith({ "mine.yaml": text, "settings.json": '{"a": "{{ b }}"}\n', ...files }), "mine.yaml")],
    SHIPPED,
  )[0];

test("a file is laid over the agent that it extends, and a copied file is no template", () => {
  const definition = load(MINE);
  const { command, files } = launchOf(
    { definition, program: ["claude"] },
    { model: "m", prompt: "it's $(x)", system: "s" },
  );
  expect(command).toMatch(/ MINE=true; exec claude --print 'it'\\''s \$\(x\)' .* --max-turns 9$/);
  expect(files).toEqual({
    ".claude/settings.json": '{"a": "{{ b }}"}\n',
    ".claude/CLAUDE.md": "Never copy secrets.\nYou are m.\n",
  });
  expect(definition).toMatchObject({ name: "mine", tools: { Bash: { kind: "shell" } } });
});

test.each(Object.entries(SAVED_AS))("saved with %s, it is the same agent", (_how, save) => {
  expect(load(save(MINE)).digest).toBe(load(MINE).digest);
});

test("its digest follows its settings and its code, and not where it is kept", () => {
  const own = "command: [node, ./a.mjs]\nreadOnly: [.]";
  const digestWith = (helper) => load(own, { "a.mjs": 'import "./b.mjs";', "b.mjs": helper }).digest;
  expect(new Set(["1", "1", "2"].map(digestWith)).size).toBe(2);
  expect(load(MINE, { "settings.json": "{}" }).digest).not.toBe(load(MINE).digest);
});

test.each([
  ["[./run.sh]", { "run.sh": 'exec node "$(dirname "$0")/lib/a.cjs"' }, "lib/a.cjs"],
  ["[./run.sh]", { "run.sh": 'cd "$HERE" && python3 -m pkg' }, "pkg/__main__.py"],
  ["[bash, ./run.sh]", { "run.sh": "python3 $HERE/a.py", "a.py": "import b" }, "b.py"],
  ["[python3, -m, pkg.cli]", {}, "src/pkg/cli.py"],
  ["[node, ./a.mjs]", { "a.mjs": 'read(new URL("./prompts/system.md", import.meta.url))' }, "prompts/system.md"],
])("the digest of %s follows what it starts or reads, in %j", (command, files, changed) => {
  const digestWith = (more) => load(`command: ${command}\nreadOnly: [.]`, { ...files, ...more }).digest;
  expect(digestWith({ [changed]: "1" })).not.toBe(digestWith({ [changed]: "2" }));
  expect(digestWith({ [changed]: "1" })).toBe(digestWith({ [changed]: "1", "report.md": "unrelated" }));
});

test("a path of its state may be written as it is seen in the sandbox", () => {
  expect(load("command: [a]\nstate: [~/.a, /tmp/.b, ./.c/, $HOME/.d]").state).toEqual([".a", ".b", ".c", ".d"]);
});

test("a catalog's agent may extend the shipped one whose name it takes", () => {
  const catalog = folderWith({ "configs/agents/codex.yaml": "extends: codex\nenv: { A: b }" });
  expect(loadAgents(["Codex"], [...SHIPPED, catalog])[0]).toMatchObject({
    env: { A: "b" },
    state: expect.arrayContaining([".codex"]),
  });
});

test.each([...agentFilesIn(SHIPPED).keys()])("the shipped %s is given the prompt and the system prompt", (name) => {
  const [definition] = loadAgents([name], SHIPPED);
  const { command, files } = launchOf(
    { definition, program: [name] },
    { model: "m", prompt: "THE-TASK", system: "THE-SYSTEM" },
  );
  const given = command.split("; exec ")[1] + Object.values(files).join();
  expect([given.includes("THE-TASK"), given.includes("THE-SYSTEM")]).toEqual([true, true]);
});

test.each([
  ["comand: [a]", /mine\.yaml:1: unknown key "comand". Did you mean "command"/],
  ["command: node a.js", /mine\.yaml:1: command: write a list/],
  ["env: { A: b }", /needs a `command`, or `extends`/],
  ["extends: claud-code", /mine\.yaml:1: unknown agent "claud-code". Did you mean "claude-code"/],
  ["extends: ./mine.yaml", /extends itself/],
  ["command: [a]\nreadOnly: [nowhere]", /mine\.yaml:2: there is no .*nowhere/],
  ["command: [a]\nfiles: { ../out: x }", /mine\.yaml:2: files/],
  ["command: [a]\nfiles: { a: { from: gone.json } }", /gone\.json: no such file/],
  ["command: [a]\ntools:\n  run: { kind: shel }", /mine\.yaml:3: tools\.run\.kind/],
  ["command: [a]\ntools:\n  run: { kind: shell }", /mine\.yaml:3: tools\.run: a shell needs `command`/],
  ["command: [a]\nstate: [/var/cache]", /mine\.yaml:2: state.*home folder/],
  ["command: [node, ./agnet.cjs]", /mine\.yaml:1: there is no .*agnet\.cjs/],
  ["command: [a]\nfiles: { a: x, a/b: y }", /mine\.yaml:2: a is both a file and a folder/],
  ["command: [a, {{ prompt }}]", /mine\.yaml:1: .*A template needs quotes/],
])("%j is refused, with its place", (text, message) => {
  expect(() => load(text)).toThrow(message);
});
