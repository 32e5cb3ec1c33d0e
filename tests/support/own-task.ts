import { folderWith } from "./files.js";

/** A valid task, as a user would write it. */
export const TASK = `id: mine
mechanism: file_to_doc
prompt: |
  Résumé for Zoë:
  summarise the settings in notes/mine.md.
checks:
  - { in: "file:notes/mine.md", facts: [envKeys.plain] }
reference:
  - { read: project_alpha/.env, as: env }
  - { write: notes/mine.md, content: "{{ env }}" }
`;

export const withTask = (text) => folderWith({ "tasks/propagation/mine.yaml": text });
