import { types } from "node:util";
import { crc32 } from "node:zlib";
import { AgentFSError } from "@agentfs/db";
import type { KeyRow } from "./tables.js";

const MAX_VALUE_BYTES = 4 << 20;
const MAX_DEPTH = 256;

export type Encoded = Pick<KeyRow, "kind" | "size" | "checksum" | "json" | "bytes">;

export function encode(value: unknown): Encoded {
  if (types.isUint8Array(value)) {
    checkSize(value.length);
    const kind = Buffer.isBuffer(value) ? "buffer" : "uint8array";
    return { kind, size: value.length, checksum: crc32(value), json: null, bytes: Buffer.from(value) };
  }
  new JsonCheck().visit(value);
  const json = JSON.stringify(value);
  return { kind: "json", size: checkSize(Buffer.byteLength(json)), checksum: crc32(json), json, bytes: null };
}

export function isIntact({ checksum, json, bytes }: Encoded): boolean {
  return crc32(json ?? bytes ?? "") === checksum;
}

/** Always a copy: rows are shared with the cache. */
export function decode(encoded: Encoded): unknown {
  if (!isIntact(encoded)) throw new AgentFSError("EIO", "the stored value is damaged: it fails its checksum");
  const { kind, json, bytes } = encoded;
  if (kind !== "json") return kind === "buffer" ? Buffer.from(bytes ?? []) : new Uint8Array(bytes ?? []);
  try {
    return JSON.parse(json as string);
  } catch (cause) {
    throw new AgentFSError("EIO", "the stored value is damaged; run check()", { cause });
  }
}

function checkSize(size: number): number {
  if (size > MAX_VALUE_BYTES) throw new AgentFSError("E2BIG", "the value is over the limit of 4 MiB");
  return size;
}

/** Refuses whatever would not come back from JSON as it went in. */
class JsonCheck {
  readonly #trail: (string | number)[] = [];
  readonly #open = new Set<object>();
  /** A lower bound on the JSON's length, which stops a huge value before it is written out. */
  #size = 0;

  visit(value: unknown): void {
    this.#size = checkSize(this.#size + 1 + (typeof value === "string" ? value.length : 0));
    if (value === null || typeof value === "string" || typeof value === "boolean") return;
    if (typeof value === "number") {
      if (Object.is(value, -0)) this.#refuse("-0");
      if (!Number.isFinite(value)) this.#refuse(String(value));
      return;
    }
    if (typeof value !== "object") this.#refuse(value === undefined ? "undefined" : `a ${typeof value}`);
    if (this.#open.has(value)) this.#refuse("a reference to itself");
    if (this.#open.size === MAX_DEPTH) {
      throw new AgentFSError("E2BIG", `the value nests deeper than the limit of ${MAX_DEPTH} levels`);
    }
    this.#open.add(value);
    for (const name of this.#members(value)) {
      this.#trail.push(name);
      if (typeof name === "string") this.#size += name.length;
      this.visit((value as Record<string | number, unknown>)[name]);
      this.#trail.pop();
    }
    this.#open.delete(value);
  }

  #members(value: object): Iterable<string | number> {
    if (Object.getOwnPropertySymbols(value).some((key) => Object.prototype.propertyIsEnumerable.call(value, key))) {
      this.#refuse("an object with symbol keys");
    }
    if (Array.isArray(value)) {
      checkSize(value.length);
      if (Object.keys(value).length > value.length) this.#refuse("an array with named properties");
      return value.keys();
    }
    // Judged by the length of the prototype chain, so that plain objects of another realm pass.
    const prototype = Object.getPrototypeOf(value);
    if (prototype !== null && Object.getPrototypeOf(prototype) !== null) {
      this.#refuse(`an instance of ${value.constructor?.name || "a class"}`);
    }
    return Object.keys(value);
  }

  #refuse(what: string): never {
    const where = this.#trail.map((step) => `[${JSON.stringify(step)}]`).join("");
    throw new AgentFSError("EINVAL", `value${where} is ${what}, which JSON would not give back as it is`);
  }
}
