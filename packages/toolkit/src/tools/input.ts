import { z } from "zod";
import { clip, quoteShort } from "../text/strings.js";
import { ToolError } from "../tool-error.js";
import type { ToolDefinition } from "../types.js";
import type { Tool } from "./tool.js";

const PROBLEMS_NAMED = 5;

export function definitionOf({ name, description, input }: Tool): ToolDefinition {
  const { properties = {}, required } = z.toJSONSchema(input, {
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  const schema = { type: "object", properties: properties as Record<string, object> } as const;
  return { name, description, inputSchema: { ...schema, ...(required && { required }), additionalProperties: false } };
}

export function parseInput(tool: Tool, given: unknown): Record<string, unknown> {
  const parsed = tool.input.safeParse(tool.keepsNulls ? (given ?? {}) : withoutNulls(given ?? {}), {
    error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "is required" : undefined),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, PROBLEMS_NAMED).map((issue) => {
    if (issue.code === "unrecognized_keys") return `there is no argument ${quoteShort(issue.keys[0] ?? "")}`;
    return `${issue.path.join(".") || "the input"}: ${clip(issue.message, 200)}`;
  });
  const names = Object.keys(tool.input.shape).join(", ");
  throw new ToolError(
    "EINVAL",
    `Invalid arguments (${problems.join("; ")}). Call ${tool.name} again; it takes ${names}.`,
  );
}

/** A model that is held to a strict schema sends null for what it leaves out. */
function withoutNulls(value: unknown, depth = 0): unknown {
  if (typeof value !== "object" || value === null || depth > 2) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth + 1));
  const given = Object.entries(value).filter(([, item]) => item !== null && item !== undefined);
  return Object.fromEntries(given.map(([key, item]) => [key, withoutNulls(item, depth + 1)]));
}
