// One of our five servers as a process of its own, for the baseline that starts all eight for each trace.
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const [name] = process.argv.slice(2);
const create = (await import(`../../dist/servers/${name}/server.js`))[`${name}Server`];
await create().connect(new StdioServerTransport());
