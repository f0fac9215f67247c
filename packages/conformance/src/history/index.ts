import type { TestCase } from "../test-case.js";
import { forkCases } from "./forks.js";
import { pastCases } from "./past.js";
import { undoCases } from "./undo.js";
import { upkeepCases } from "./upkeep.js";

export const historyCases: readonly TestCase[] = [...pastCases, ...undoCases, ...forkCases, ...upkeepCases];
