import { spawn } from "node:child_process";
import { EXIT } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { defineCommand, positionals } from "../command.js";
import { CONFIG_FLAG, configOf, text, toggle } from "../flags.js";
import { print, tell } from "../terminal.js";

/** What a browser needs in order to find the user's desktop. It gets no other variable, and so no key. */
const DESKTOP = /^(PATH|HOME|USER|LANG|BROWSER|DISPLAY|XAUTHORITY|(XDG|WAYLAND|DBUS|WSL|VSCODE_IPC)_\w+)$/;

export const loginCommand = defineCommand({
  usage: "login <server>",
  describe: "Log in to one of your MCP servers, in a browser",
  flags: {
    ...CONFIG_FLAG,
    "mcp-config": text("The file that names the server", "the one in leakhunt.yaml"),
    scope: text("The OAuth scopes to ask for, with spaces between them", "those that the server names"),
    "print-url": toggle("Print the login page's address, and open no browser"),
  },
  async run(given) {
    const { login } = await import("../../api/login.js");
    const [name = ""] = positionals(given, "server");
    const visit = (url: string) => {
      tell(`Log in at this address, in a browser on this machine:\n${url}`);
      if (!given.printUrl) openBrowser(url);
    };
    const { server, file, tools } = await login({ ...given, server: name, config: configOf(given), visit });
    print(`Logged in to ${server}, which lists ${plural(tools, "tool")}. The tokens are in ${file}.`);
    return EXIT.done;
  },
});

/** If there is no browser, the address has been printed all the same. */
function openBrowser(url: string): void {
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => DESKTOP.test(name)));
  spawn(program, [url], { env, stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
