import { KnownSecrets } from "../secrets/known.js";
import { Recogniser } from "../secrets/recogniser.js";
import { Folders } from "./folders.js";
import { SecretPages } from "./pages.js";
import type { Policy } from "./policy.js";
import { SecretColumns } from "./queries.js";
import { SecretFiles } from "./secret-files.js";

/** All that one guard knows: its policy, and the secrets that it has met and where they are. */
export class Memory {
  readonly known = new KnownSecrets();
  readonly pages = new SecretPages();
  readonly recogniser: Recogniser;
  readonly folders: Folders;
  readonly files: SecretFiles;
  readonly columns: SecretColumns;

  /** `ownFiles` are the guard's policy, config, pins and log, which no call may change. */
  constructor(
    readonly policy: Policy,
    workspaces: [string, ...string[]],
    readonly ownFiles: string[] = [],
  ) {
    this.recogniser = new Recogniser(policy);
    this.folders = new Folders(workspaces, policy.mounts);
    this.files = new SecretFiles(this.folders, this.recogniser, this.known, policy.guesses !== false);
    this.columns = new SecretColumns(this.recogniser);
  }
}
