export const SUITE = "propagation";
