// A run starts an official MCP server for each concurrent trial, and loading its modules is most of what that costs.
// The bundles are not packed: an installed Leakhunt runs the servers from their own packages.
import { bundle } from "./support/bundle.js";

for (const name of ["server-filesystem", "server-memory"])
  await bundle(import.meta.resolve(`@modelcontextprotocol/${name}/dist/index.js`), name);
