import { types } from "node:util";
import { AgentFSError } from "@agentfs/db";
import { type Json, jsonCopy, type Mask, NO_MASK, REDACTED } from "./json-copy.js";
import type { CallField, Redact } from "./types.js";

/** Gives the JSON that may be stored for a value. It copies the value before it returns, and never rejects. */
export type Redactor = (value: unknown, field: CallField) => Promise<Json | undefined>;

export function createRedactor(redact: Redact = []): Redactor {
  if (typeof redact !== "function") {
    const mask = createMask(redact);
    return async (value) => jsonCopy(value, mask);
  }
  return async (value, field) => {
    if (value === undefined) return undefined;
    try {
      return jsonCopy(await redact(jsonCopy(value), field));
    } catch {
      // What it threw may quote the secret, so that is dropped as well.
      return "[Redaction failed]";
    }
  };
}

const ASSIGNED_VALUE = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|(?:(?:Bearer|Basic) +)?[^\s,;&]+`;

function createMask(rules: readonly (string | RegExp)[]): Mask {
  if (!Array.isArray(rules) || !rules.every((rule) => types.isRegExp(rule) || (typeof rule === "string" && rule))) {
    throw new AgentFSError("EINVAL", "redact must be a function, or a list of field names and RegExps");
  }
  if (rules.length === 0) return NO_MASK;
  const names = rules.filter((rule) => typeof rule === "string").map((name) => name.toLowerCase());
  const patterns = rules.filter(types.isRegExp).map((rule) => new RegExp(rule, `${rule.flags.replace(/[gy]/g, "")}g`));
  const anyName = names.map((name) => name.replace(/[^\w]/g, "\\$&")).join("|");
  const assignment = new RegExp(String.raw`(?<!\w)((?:${anyName})["']?[ \t]*[:=][ \t]*)(?:${ASSIGNED_VALUE})`, "gi");
  return {
    hides: (field) => names.includes(field.toLowerCase()) || patterns.some((pattern) => field.search(pattern) >= 0),
    text: (text) =>
      patterns.reduce(
        (masked, pattern) => masked.replace(pattern, (match) => match && REDACTED),
        names.length > 0 ? text.replace(assignment, `$1${REDACTED}`) : text,
      ),
  };
}
