import { inspect, parseArgs } from "node:util";
import { withBucket } from "./bucket.js";
import { plan } from "./plan.js";
import type { Scenario } from "./scenario.js";

const { values, positionals } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    quick: { type: "boolean", default: false },
    bucket: { type: "boolean", default: false },
  },
  allowPositionals: true,
});
const settings = { seed: Number(values.seed), quick: values.quick, timed: true };
if (!Number.isInteger(settings.seed)) throw new Error("--seed takes an integer");
const chosen = new RegExp(positionals.join("|"), "i");

const isWanted = ({ name, isFullOnly }: Scenario) => chosen.test(name) && !(isFullOnly && settings.quick);

const groups = plan();
for (const server of ["postgres", "mysql", "mariadb"]) {
  if (!groups.some(({ name }) => name === server))
    console.log(`Skipped: ${server}. CONTRIBUTING.md says how to get it.`);
}
const totals = { passed: 0, failed: 0 };
await (values.bucket ? withBucket(runAll) : runAll());
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;

async function runAll(): Promise<void> {
  for (const { scenarios, stop } of groups) {
    for (const { name, run } of scenarios.filter(isWanted)) {
      const started = performance.now();
      try {
        const summary = await run(settings);
        console.log(`ok    ${name}: ${summary} (${Math.round((performance.now() - started) / 1000)} s)`);
        totals.passed++;
      } catch (error) {
        console.log(`FAIL  ${name}, with seed ${settings.seed}:`, inspect(error, { depth: 6 }));
        totals.failed++;
      }
    }
    await stop?.();
  }
}
