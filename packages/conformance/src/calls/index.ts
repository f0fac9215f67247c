import type { TestCase } from "../test-case.js";
import { lifecycleCases } from "./lifecycle.js";
import { listingCases } from "./listing.js";
import { statisticsCases } from "./statistics.js";
import { upkeepCases } from "./upkeep.js";
import { valueCases } from "./values.js";

export const callCases: readonly TestCase[] = [
  ...lifecycleCases,
  ...valueCases,
  ...listingCases,
  ...statisticsCases,
  ...upkeepCases,
];
