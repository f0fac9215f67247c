// Prints the closing line of a run: node total.js <the run's exit status> <folder of vitest reports>
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const [status, folder] = process.argv.slice(2);
const reports = readdirSync(folder)
  .filter((name) => name.endsWith(".report.json"))
  .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
const sum = (field) => reports.reduce((total, report) => total + report[field], 0);

const passed = sum("numPassedTests");
// A skipped test is a failure here, and so is a step that broke outside any test.
const broken = status !== "0" || reports.some((report) => report.numPassedTests === 0);
const failed = Math.max(sum("numTotalTests") - passed, broken ? 1 : 0);

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
