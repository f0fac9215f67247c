import * as ai from "ai-7";
import { MockLanguageModelV4 } from "ai-7/test";
import { afterEach, expect, it, vi } from "vitest";
// The source, since only there can "ai" be made to mean the other version.
import * as integration from "../src/ai-sdk/index.js";
import { ai as loaded } from "../src/ai-sdk/sdk.js";
import { defineCases } from "./ai-sdk-cases.js";

vi.mock("ai", () => import("ai-7"));

const warnings = [];
globalThis.AI_SDK_LOG_WARNINGS = (warning) => warnings.push(warning);
afterEach(({ task }) => {
  // One case gives a tool's image in the form of version 6.
  if (!task.name.includes("as content")) expect(warnings).toEqual([]);
  warnings.length = 0;
});

it("runs on version 7", () => expect(loaded.generateText).toBe(ai.generateText));

defineCases(ai, MockLanguageModelV4, integration);
