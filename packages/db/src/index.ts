export type {
  AgentDB,
  Capabilities,
  Durability,
  Filter,
  Group,
  Guard,
  GuardedOutcome,
  Query,
  Range,
  Reader,
  Schema,
  StampedWrite,
  Transaction,
  Write,
  Writer,
} from "./agent-db.js";
export { AgentFSError, type Conflict, type ConflictSide, type ErrorCode, type ErrorDetails } from "./error.js";
export { compareKeys, compareNames } from "./order.js";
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
