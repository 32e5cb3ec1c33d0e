// How a page of the manual is read.
//
//   ```sh                       Commands, one to a line. `# exits 3` gives a status other than 0. A command that ends
//                               in `&` runs until the page is done, and is then interrupted.
//   ```text                     What the `sh` block before it prints: see `missingLine`.
//   <!-- file: PATH -->         The next block is a file that the reader writes, or with `append:` adds to.
//   <!-- not run: REASON -->    The next `sh` block holds other programs' commands, which CI cannot run.
import { COMMANDS } from "../../dist/cli/commands/index.js";

const BLOCK = /^(?:<!-- (file|append|not run): (.+) -->\n+)?```(\w*)\n([\s\S]*?)^```$/gm;
const SHELLS = ["sh", "bash", "shell", "console"];

/** The three ways to start Leakhunt, all spelled as `leakhunt`. */
const plainly = (command) =>
  command.replace(/^npm start$/, "leakhunt demo").replace(/^(npm start --|npx --no leakhunt)(?= )/, "leakhunt");

function commandsIn(text) {
  const lines = text.replaceAll("\\\n", " ").split("\n");
  return lines
    .filter((line) => /^[^#]/.test(line.trim()))
    .map((line) => {
      const [command, comment = ""] = line.trim().split(/\s+# /);
      return {
        command: plainly(command.replace(/ &$/, "")),
        status: Number(/^exits (\d+)/.exec(comment)?.[1] ?? 0),
        inBackground: command.endsWith(" &"),
      };
    });
}

/** The formatter takes the indent off a block of YAML, so a mark may put it back: `PATH, indented by 2`. */
function fileStep(kind, detail, text) {
  const [path, indent = 0] = detail.split(", indented by ");
  return { kind, path, text: text.replace(/^(?=.)/gm, " ".repeat(indent)) };
}

/** The steps of a page, in order. It throws where a command or an output would go unchecked. */
export function readPage(markdown) {
  const steps = [];
  for (const [, mark, detail, language, text] of markdown.matchAll(BLOCK)) {
    const commands = commandsIn(text);
    const ours = commands.find(({ command }) => /(^|[\s;&|])leakhunt /.test(command));
    if (mark === "file" || mark === "append") steps.push(fileStep(mark, detail, text));
    else if (language === "text") {
      if (steps.at(-1)?.shown !== "") throw new Error(`this output follows no command:\n${text}`);
      steps.at(-1).shown = text;
    } else if (SHELLS.includes(language) && !mark) {
      const other = commands.find(({ command }) => !/^leakhunt [^;&|`$]*$/.test(command));
      if (other) throw new Error(`\`${other.command}\` is not one leakhunt command. Mark it <!-- not run: REASON -->.`);
      steps.push({ kind: "run", commands, shown: "" });
    } else if (ours && (mark || language === ""))
      throw new Error(`\`${ours.command}\` must be in a block that is run.`);
    else if (mark) steps.push({ kind: "not run", reason: detail, commands });
  }
  return steps;
}

/** Takes out what differs between runs: trace ids, ports, and the widths of a table's columns. */
const steady = (line) =>
  line
    .replace(/\b[0-9a-f]{8,20}\b/g, "ID")
    .replace(/127\.0\.0\.1:\d+/g, "ADDRESS")
    .replace(/─+/g, "─")
    .replace(/\s+/g, " ")
    .trim();

/**
 * The first shown line that the output lacks. Lines must come whole and in order, and any may be left out. Within a
 * line, `…` stands for any text, such as a time.
 */
export function missingLine(shown, output) {
  const printed = output.split("\n").map(steady);
  let next = 0;
  return shown.split("\n").find((line) => {
    if (["", "…"].includes(line.trim())) return false;
    const parts = steady(line).split(/ ?… ?/);
    const pattern = new RegExp(`^${parts.map((part) => part.replace(/[^\w ]/g, "\\$&")).join(".*")}$`);
    next = printed.findIndex((candidate, index) => index >= next && pattern.test(candidate)) + 1;
    return next === 0;
  });
}

const flagsIn = (text) => [...text.matchAll(/(?<![\w-])--([a-z][\w-]*)/g)].map(([, flag]) => flag);

/** Checks what prose cannot run: `leakhunt gate --json`, `gate --json`, and a `--json` on its own. */
export function flagProblems(markdown) {
  const spans = [...markdown.replace(BLOCK, "").matchAll(/`([^`]+)`/g)].map(([, span]) => plainly(span));
  return spans.flatMap((span) => {
    const [first] = span.replace(/^leakhunt /, "").split(/\s/);
    const command = COMMANDS.find(({ name }) => name === first);
    if (!command && !/^--\w/.test(first)) return /^leakhunt [a-z]/.test(span) ? [`\`${span}\` names no command.`] : [];
    const known = ["help", "version", ...(command?.flags ?? COMMANDS.flatMap(({ flags }) => flags))];
    return flagsIn(span)
      .filter((flag) => !known.includes(flag))
      .map((flag) => `\`${span}\`: there is no flag --${flag}${command ? ` for ${first}` : ""}.`);
  });
}

/** The commands and flags that the reference page does not name. */
export function undocumentedFlags(markdown) {
  const named = flagsIn(markdown);
  return COMMANDS.flatMap(({ name, flags }) => [
    ...(new RegExp(`\`${name}[ \`]`).test(markdown) ? [] : [name]),
    ...flags.filter((flag) => !named.includes(flag)).map((flag) => `${name} --${flag}`),
  ]).map((missing) => `docs/commands.md does not name \`${missing}\`.`);
}
