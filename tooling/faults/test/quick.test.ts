import { afterAll, describe, it } from "vitest";
import { plan } from "../dist/plan.js";

// Each scenario holds its own assertions, and verify.test.ts shows that they can fail.
describe.each(plan())("faults, in a short seeded run: $name", ({ scenarios, stop }) => {
  afterAll(() => stop?.());
  for (const { name, run } of scenarios.filter(({ isFullOnly }) => !isFullOnly))
    it(name, () => run({ seed: 1, quick: true, timed: false }), 240_000);
});
