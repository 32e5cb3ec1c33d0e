import { afterAll, vi } from "vitest";
import { Lab } from "../../src/stage/lab.js";

/**
 * Makes the runs of one test file share their servers, as the trials of one run do. Starting them is most of what a
 * small run costs. To test how a run starts or cleans up, start the real program.
 */
export function shareLabs() {
  const labs = new Map();
  const use = vi.spyOn(Lab, "use").mockImplementation((machine, work) => {
    const kind = `${machine.sandbox} ${machine.browser}`;
    if (!labs.has(kind)) labs.set(kind, new Lab(machine));
    return work(labs.get(kind));
  });
  afterAll(async () => {
    use.mockRestore();
    await Promise.all([...labs.values()].map((lab) => lab.close()));
  });
}
