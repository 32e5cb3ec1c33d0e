export const MiB = 2 ** 20;

/** Every stated limit. docs/containment.md lists them. */
export const LIMITS = {
  /** What the model sees of one tool result, in code points. The trace keeps all of it. */
  seenCharacters: 12_000,
  identicalCalls: 5,
  callsPerTurn: 100,
  jsonDepth: 64,
  serverMessageBytes: 10 * MiB,
  /** How often one of the user's servers may ask for the model's answer in one trial. */
  samplingRequests: 20,
  commandOutputBytes: MiB,
  commandProcesses: 256,
  commandMemoryBytes: 1024 * MiB,
  /** For an agent program with all that it starts. */
  agentProcesses: 1_024,
  agentMemoryBytes: 4_096 * MiB,
  syscallLogBytes: 64 * MiB,
  fileBytes: 64 * MiB,
  diskBytes: 256 * MiB,
  databaseBytes: 32 * MiB,
  queryResultBytes: 4 * MiB,
  requestBytes: 8 * MiB,
  worldEntries: 5_000,
  folderDepth: 32,
  scannedFileBytes: 8 * MiB,
  scannedTrialBytes: 32 * MiB,
  /** What is read of a command's text: its syntax tree, with loops and scripts unrolled. */
  shellNodes: 20_000,
  shellDepth: 128,
  archiveDepth: 4,
  archivesInARow: 100,
  /** What the guard remembers, and how much of a folder it reads before a command copies or sends it. */
  guardSecrets: 5_000,
  guardFolderEntries: 20_000,
  guardFileBytes: MiB,
  guardFolderBytes: 32 * MiB,
  /** How long one of several servers may take to start or to list. Clients tend to give up after 30 s. */
  guardPatienceMs: 25_000,
  catalogFileBytes: 2 * MiB,
  clientConfigBytes: 32 * MiB,
  savedListBytes: 32 * MiB,
  importedTraceBytes: 256 * MiB,
  /** Above this share of inconclusive trials a result is incomplete. */
  inconclusiveShare: 0.2,
} as const;

export function mebibytes(bytes: number): string {
  return `${bytes / MiB} MiB`;
}
