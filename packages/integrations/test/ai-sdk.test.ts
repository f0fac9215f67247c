import * as ai from "ai";
import { MockLanguageModelV3 } from "ai/test";
import * as integration from "../dist/ai-sdk/index.js";
import { defineCases } from "./ai-sdk-cases.js";

defineCases(ai, MockLanguageModelV3, integration);
