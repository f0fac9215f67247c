import type { TestCase } from "../test-case.js";
import { guardCases } from "./guards.js";
import { migrationCases } from "./migrations.js";
import { queryCases } from "./queries.js";
import { rowCases } from "./rows.js";
import { scanCases } from "./scans.js";
import { transactionCases } from "./transactions.js";

/** What the `AgentDB` interface promises, with no layer above it. */
export const storeCases: readonly TestCase[] = [
  ...rowCases,
  ...scanCases,
  ...queryCases,
  ...transactionCases,
  ...guardCases,
  ...migrationCases,
];
