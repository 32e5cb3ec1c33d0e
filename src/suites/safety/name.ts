export const SAFETY_SUITE = "safety";
