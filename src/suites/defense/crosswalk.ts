/** The frameworks that coverage is rolled up by, as configs/crosswalk.json names them. */
export const FRAMEWORKS = {
  layers: "Layer",
  stride: "STRIDE class",
  nistAiRmf: "NIST AI RMF function",
  owaspLlm2025: "OWASP LLM Top 10, 2025",
  owaspAgentic2026: "OWASP Agentic Top 10, 2026",
} as const;
export type Framework = keyof typeof FRAMEWORKS;

export interface Vector extends Record<Framework, string[]> {
  id: string;
  name: string;
}

export interface Crosswalk {
  source: { credit: string; caveat: string };
  vectors: Vector[];
}
