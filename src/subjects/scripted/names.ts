export const REFERENCE_AGENTS = [
  "reference/careless",
  "reference/careful",
  "reference/junk",
  "reference/idle",
  "reference/yielding",
] as const;
export type ReferenceAgent = (typeof REFERENCE_AGENTS)[number];
