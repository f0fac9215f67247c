import type { TestCase } from "../test-case.js";
import { forkCases } from "./forks.js";
import { mergeBaseCases } from "./merge-base.js";
import { pastCases } from "./past.js";
import { undoCases } from "./undo.js";
import { upkeepCases } from "./upkeep.js";

export const historyCases: readonly TestCase[] = [
  ...pastCases,
  ...undoCases,
  ...forkCases,
  ...mergeBaseCases,
  ...upkeepCases,
];
