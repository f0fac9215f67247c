import { inWorkspace, staged } from "../scene.js";
import type { TestCase } from "../test-case.js";
import { damageCases } from "./damage.js";
import { formatCases } from "./formats.js";
import { handleCases } from "./handles.js";
import { leaseCases } from "./leases.js";
import { trackCases } from "./track.js";
import { transactionCases } from "./transactions.js";

export const acrossCases: readonly TestCase[] = [
  ...staged(inWorkspace, [...transactionCases, ...trackCases]),
  ...leaseCases,
  ...handleCases,
  ...formatCases,
  ...damageCases,
];
