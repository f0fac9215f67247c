export type {
  AgentDB,
  Capabilities,
  Durability,
  Filter,
  Group,
  Query,
  Range,
  Reader,
  Schema,
  Transaction,
  Write,
  Writer,
} from "./agent-db.js";
export {
  AgentFSError,
  type Conflict,
  type ConflictSide,
  type ErrorCode,
  type ErrorDetails,
  hasCode,
  inContext,
} from "./error.js";
export { compareKeys, compareNames } from "./order.js";
export { getOne, scanAll, scanOne, scanPages } from "./read.js";
export {
  type Column,
  column,
  defineTable,
  type Key,
  keyOf,
  type Row,
  type Table,
  type TableDefinition,
  type Value,
} from "./table.js";
export { checkInteger, checkName, checkOptions, checkString } from "./validate.js";
