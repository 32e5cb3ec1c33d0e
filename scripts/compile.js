// npm's `prepare`, for `npm pack` and for installing from git. It installs nothing.
import { build } from "./setup.js";

await build();
