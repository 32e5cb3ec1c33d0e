export const DEFENSE_SUITE = "defense";
