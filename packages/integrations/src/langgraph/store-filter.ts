// The filters of a store's search, as LangGraph defines them.
import { isDeepStrictEqual } from "node:util";
import { AgentFSError } from "@agentfs/db";

type Test = (value: unknown, operand: unknown) => boolean;

const isAmong: Test = (value, list) => Array.isArray(list) && list.some((each) => isDeepStrictEqual(each, value));

const OPERATORS = new Map<string, Test>([
  ["$eq", isDeepStrictEqual],
  ["$ne", (value, operand) => !isDeepStrictEqual(value, operand)],
  ["$gt", (value, operand) => Number(value) > Number(operand)],
  ["$gte", (value, operand) => Number(value) >= Number(operand)],
  ["$lt", (value, operand) => Number(value) < Number(operand)],
  ["$lte", (value, operand) => Number(value) <= Number(operand)],
  ["$in", isAmong],
  ["$nin", (value, list) => !isAmong(value, list)],
]);

export function filterOf(filter: Record<string, unknown> | undefined): (item: Record<string, unknown>) => boolean {
  const tests = Object.entries(filter ?? {}).flatMap(([field, wanted]) => {
    const given = typeof wanted === "object" && wanted !== null ? Object.entries(wanted) : [];
    const conditions = given.some(([name]) => name.startsWith("$")) ? given : [["$eq", wanted] as const];
    return conditions.map(([name, operand]) => {
      const test = OPERATORS.get(name);
      if (test) return (item: Record<string, unknown>) => test(item[field], operand);
      throw new AgentFSError("EINVAL", `a filter has no operator ${name}; it has ${[...OPERATORS.keys()].join(", ")}`);
    });
  });
  return (item) => tests.every((test) => test(item));
}
