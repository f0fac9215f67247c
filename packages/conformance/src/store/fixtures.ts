import assert from "node:assert/strict";
import { type AgentDB, AgentFSError, column, defineTable, type ErrorCode, type Row, type Table } from "@agentfs/db";
import type { TestDatabase } from "../test-case.js";

export type Entry = { space: number; key: string; at: number; until: number | null; owner: string };
export type Cells = {
  id: number;
  integer: number | null;
  real: number | null;
  name: string | null;
  text: string | null;
  bytes: Uint8Array | null;
};
export type Counter = { id: string; turns: number; value: number };

/** Its columns are SQL keywords on purpose. */
export const entries = defineTable<Entry>({
  name: "entries",
  columns: {
    space: column.integer,
    key: column.name(1024),
    at: column.integer,
    until: column.nullable(column.integer),
    owner: column.name(),
  },
  primaryKey: ["space", "key"],
  indexes: { by_owner: ["owner", "at", "space", "key"], by_until: ["space", "until", "key"] },
});

export const cells = defineTable<Cells>({
  name: "cells",
  columns: {
    id: column.integer,
    integer: column.nullable(column.integer),
    real: column.nullable(column.real),
    name: column.nullable(column.name(4096)),
    text: column.nullable(column.text),
    bytes: column.nullable(column.bytes),
  },
  primaryKey: ["id"],
  bulky: true,
});

export const counters = defineTable<Counter>({
  name: "counters",
  columns: { id: column.name(), turns: column.integer, value: column.integer },
  primaryKey: ["id"],
});

/** In the order of their UTF-8 bytes. Each is merged with or sorted past another by some collation. */
export const NAMES = ["", " ", "9%", "99", "Plan", "plan", "plan\t", "plan ", "plan_", "plán", "\uFF5E", "\u{1F422}"];

export function entry(space: number, key: string, rest: Partial<Entry> = {}): Entry {
  return { space, key, at: 0, until: null, owner: "", ...rest };
}

export function cell(id: number, rest: Partial<Cells> = {}): Cells {
  return { id, integer: null, real: null, name: null, text: null, bytes: null, ...rest };
}

export function times<T>(count: number, make: (i: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i));
}

export async function openWith(database: TestDatabase, ...tables: Table[]): Promise<AgentDB> {
  const db = await database.connect();
  await db.migrate([{ layer: "test", version: 1, tables }]);
  return db;
}

export async function rejectsWith(code: ErrorCode, outcome: Promise<unknown>): Promise<void> {
  await assert.rejects(outcome, (error) => {
    assert.ok(error instanceof AgentFSError, `expected an AgentFSError, not ${error}`);
    assert.equal(error.code, code, error.message);
    return true;
  });
}

/** Compares rows by their cells, whatever their prototype or the class of their bytes. */
export function sameRows(actual: readonly (Row | undefined)[] | undefined, expected: readonly (Row | undefined)[]) {
  const plain = (row: Row | undefined) =>
    row &&
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [name, value instanceof Uint8Array ? Buffer.from(value) : value]),
    );
  assert.deepEqual(actual?.map(plain), expected.map(plain));
}

/** A promise, and the function that resolves it. */
export function signal(): { fired: Promise<void>; fire: () => void } {
  let fire = () => {};
  const fired = new Promise<void>((resolve) => {
    fire = resolve;
  });
  return { fired, fire };
}
