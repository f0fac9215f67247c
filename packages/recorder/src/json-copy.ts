import { createHash } from "node:crypto";
import { types } from "node:util";
import type { CutValue } from "./types.js";

export type Json = null | boolean | number | string | Json[] | { [field: string]: Json };

/** What a copy leaves out. */
export interface Mask {
  hides(field: string): boolean;
  text(text: string): string;
}

export const MAX_VALUE_BYTES = 2 * 2 ** 20;
export const REDACTED = "[Redacted]";
export const UNREADABLE = "[Unreadable]";

const MAX_DEPTH = 256;
// Shared references and getters can make a small object unfold without end. Whatever is past these budgets is far
// past MAX_VALUE_BYTES too, so it is marked as cut in any case.
const MAX_VALUES = MAX_VALUE_BYTES;
const MAX_CHARACTERS = 2 ** 29;

export const NO_MASK: Mask = { hides: () => false, text: (text) => text };

/** Copies any value as JSON, with a description in place of whatever JSON cannot hold. Never throws. */
export function jsonCopy(value: unknown, mask = NO_MASK): Json | undefined {
  return new Copier(mask).copy(() => value);
}

class Copier {
  readonly #mask: Mask;
  readonly #ancestors = new Set<object>();
  #values = 0;
  #characters = 0;

  constructor(mask: Mask) {
    this.#mask = mask;
  }

  copy(read: () => unknown): Json | undefined {
    this.#values++;
    try {
      const value = read();
      if (value === undefined || value === null || typeof value === "boolean") return value;
      if (typeof value === "number" && Number.isFinite(value)) return value;
      if (typeof value === "function") return "[Function]";
      return typeof value === "object" ? this.#object(value) : this.#text(String(value));
    } catch {
      return UNREADABLE;
    }
  }

  get #spent(): boolean {
    return this.#values > MAX_VALUES || this.#characters > MAX_CHARACTERS;
  }

  #text(text: string): string {
    this.#characters += text.length;
    return this.#mask.text(text);
  }

  #object(value: object): Json | undefined {
    if (this.#ancestors.has(value)) return "[Circular]";
    if (this.#ancestors.size >= MAX_DEPTH) return "[Too deep]";
    this.#ancestors.add(value);
    try {
      return this.#contents(value);
    } finally {
      this.#ancestors.delete(value);
    }
  }

  #contents(value: object): Json | undefined {
    if (ArrayBuffer.isView(value)) return this.#bytes(Buffer.from(value.buffer, value.byteOffset, value.byteLength));
    if (types.isAnyArrayBuffer(value)) return this.#bytes(Buffer.from(value));
    if ("toJSON" in value && typeof value.toJSON === "function") {
      const replacement: unknown = value.toJSON();
      if (replacement !== value) return this.copy(() => replacement);
    }
    if (Array.isArray(value)) return this.#list(value);
    if (types.isSet(value)) return this.#list([...value]);
    if (types.isRegExp(value)) return this.#text(String(value));
    if (types.isBoxedPrimitive(value)) return this.copy(() => value.valueOf());
    if (types.isMap(value)) return this.#map(value);
    const hidden = types.isNativeError(value) ? ["name", "message", "cause"] : [];
    return this.#fields([...hidden, ...Object.keys(value)], (field) => Reflect.get(value, field));
  }

  /** With string keys it becomes an object, so that a mask sees them as fields. */
  #map(map: Map<unknown, unknown>): Json {
    const keys = [...map.keys()];
    if (keys.every((key) => typeof key === "string")) return this.#fields(keys, (key) => map.get(key));
    return this.#list([...map].map(([key, value]) => [key, this.#mask.hides(String(key)) ? REDACTED : value]));
  }

  #bytes(bytes: Buffer): Json {
    this.#characters += bytes.length;
    if (bytes.length <= MAX_VALUE_BYTES) return { type: "bytes", base64: bytes.toString("base64") };
    const hash = createHash("sha256");
    for (let at = 0; at < bytes.length; at += MAX_VALUE_BYTES) hash.update(bytes.subarray(at, at + MAX_VALUE_BYTES));
    return { truncated: true, size: bytes.length, sha256: hash.digest("hex"), preview: "" } satisfies CutValue;
  }

  #list(items: readonly unknown[]): Json {
    const copy: Json[] = [];
    for (let i = 0; i < items.length; i++) {
      if (this.#spent) return [...copy, "[Omitted]"];
      copy.push(this.copy(() => items[i]) ?? null);
    }
    return copy;
  }

  #fields(fields: readonly string[], read: (field: string) => unknown): Json {
    const entries: [string, Json][] = [];
    for (const field of fields) {
      if (this.#spent) return Object.fromEntries([...entries, [field, "[Omitted]"]]);
      this.#characters += field.length;
      const copy = this.copy(() => (this.#mask.hides(field) ? REDACTED : read(field)));
      if (copy !== undefined) entries.push([field, copy]);
    }
    return Object.fromEntries(entries);
  }
}
