import { v7 } from "uuid";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** A UUID v7 that sorts after every earlier one of this process, even if the clock steps back. */
export function newId(): string {
  return v7();
}

export function isId(value: unknown): value is string {
  return typeof value === "string" && UUID.test(value);
}

/** Whether a row is named as every release names its records. */
export function hasIssuedId(row: { readonly id: string; readonly short_id: string }): boolean {
  return isId(row.id) && row.id[14] === "7" && row.short_id === shortId(row.id);
}

/** When an id was made, by the clock of the process that made it. */
export function timeOfId(id: string): number {
  return Number.parseInt(id.replace("-", "").slice(0, 12), 16);
}

/** Sorts before every id that was made at `time` or later, and after the others. */
export function firstIdAt(time: number): string {
  return Math.min(time, 2 ** 48 - 1)
    .toString(16)
    .padStart(12, "0")
    .replace(/^.{8}/, "$&-");
}

/** A short form of a call's id, which `find` accepts. It is the id's end: ids of about the same time begin alike. */
export function shortId(id: string): string {
  return id.slice(-8);
}
