import type { Result, Statement } from "./driver.js";

/** The statements that answer a call, and how to read the answer from their results. */
export interface Plan<T> {
  readonly statements: readonly Statement[];
  finish(results: readonly Result[]): T;
}

/** Well inside MariaDB's 16 MiB packets, even as hexadecimal. */
const MAX_TRIP_BYTES = 4 * 1024 * 1024;

/** Inside every parameter limit, and few enough for a synchronous driver to run in one go. */
const MAX_TRIP_VALUES = 16_000;

const CELL_OVERHEAD = 8;

function byteSize(values: Statement["values"]): number {
  let bytes = 0;
  for (const value of values) {
    bytes += CELL_OVERHEAD;
    if (typeof value === "string") bytes += value.length < 64 ? value.length * 3 : Buffer.byteLength(value);
    else if (value instanceof Uint8Array) bytes += value.length;
    else if (Array.isArray(value)) bytes += byteSize(value);
  }
  return bytes;
}

/** Splits items into runs that each fit one round trip. An item that is too large by itself goes alone. */
export function pack<T>(items: readonly T[], valuesOf: (item: T) => Statement["values"]): (readonly T[])[] {
  if (items.length === 1) return [items];
  const runs: T[][] = [];
  let run: T[] = [];
  let bytes = Number.POSITIVE_INFINITY;
  let count = 0;
  for (const item of items) {
    const values = valuesOf(item);
    const size = byteSize(values);
    if (bytes + size > MAX_TRIP_BYTES || count + values.length > MAX_TRIP_VALUES) {
      run = [];
      runs.push(run);
      bytes = 0;
      count = 0;
    }
    run.push(item);
    bytes += size;
    count += values.length;
  }
  return runs;
}

export function intoTrips(statements: readonly Statement[]): (readonly Statement[])[] {
  return pack(statements, (statement) => statement.values);
}
