declare module "jstat" {
  const jStat: {
    normal: {
      cdf(x: number, mean: number, deviation: number): number;
      inv(level: number, mean: number, deviation: number): number;
    };
    beta: { inv(level: number, a: number, b: number): number };
    studentt: { inv(level: number, freedom: number): number };
    /** A draw from a gamma distribution, made with the generator last given to `setRandom`. */
    randg(shape: number): number;
    setRandom(random: () => number): void;
  };
  export default jStat;
}
