import { randomInt, randomUUID } from "node:crypto";

const MAX_SEQUENCE = 0xfff;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

let millisecond = 0;
let sequence = 0;

/** A UUID v7 that sorts after every earlier one of this process, even if the clock steps back. */
export function newId(): string {
  const now = Date.now();
  if (now > millisecond || sequence === MAX_SEQUENCE) {
    millisecond = Math.max(now, millisecond + 1);
    sequence = randomInt(MAX_SEQUENCE >> 1);
  } else {
    sequence++;
  }
  const time = millisecond.toString(16).padStart(12, "0");
  // A v4 UUID ends as a v7 does: the variant, then 62 random bits.
  return `${time.slice(0, 8)}-${time.slice(8)}-7${sequence.toString(16).padStart(3, "0")}${randomUUID().slice(18)}`;
}

export function isId(value: unknown): value is string {
  return typeof value === "string" && UUID.test(value);
}

/** A short form of a call's id, which `find` accepts. It is the id's end: ids of about the same time begin alike. */
export function shortId(id: string): string {
  return id.slice(-8);
}
