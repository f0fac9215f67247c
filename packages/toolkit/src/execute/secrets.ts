import type { ToolkitOptions } from "../types.js";

const REDACTED = "[Redacted]";
/** A shorter value, such as `1`, is no secret, and masking it would garble every record. */
const MIN_LENGTH = 4;
const MAX_DEPTH = 256;

export type Mask = (value: unknown) => unknown;

/** Gives what takes the values of `env` out of a call's params, result or error, if there are any. */
export function maskFor({ filesystem, sandbox }: ToolkitOptions): Mask | undefined {
  const values = [filesystem, sandbox]
    .flatMap((settings) => (typeof settings === "object" && "env" in settings ? Object.values(settings.env ?? {}) : []))
    // grep shows a value of several lines one line at a time, and other tools show it as JSON.
    .flatMap((value) => [value, ...value.split(/\r?\n/), JSON.stringify(value).slice(1, -1)])
    .filter((value) => value.trim().length >= MIN_LENGTH)
    .sort((a, b) => b.length - a.length);
  if (values.length === 0) return undefined;
  const secrets = [...new Set(values)];
  const inText = (text: string) => secrets.reduce((masked, secret) => masked.replaceAll(secret, REDACTED), text);

  return (top) => {
    const copies = new Map<object, object>();
    const mask = (value: unknown, depth: number): unknown => {
      if (typeof value === "string") return inText(value);
      if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
      if (value instanceof Error) return Object.assign(new Error(inText(value.message)), { name: value.name });
      if (value instanceof Map || value instanceof Set) return mask([...value], depth + 1);
      if (depth > MAX_DEPTH) return REDACTED;
      if ("toJSON" in value && typeof value.toJSON === "function") return mask(value.toJSON(), depth + 1);
      const known = copies.get(value);
      if (known) return known;
      const copy = Array.isArray(value) ? [] : Object.create(null);
      copies.set(value, copy);
      for (const [key, item] of Object.entries(value)) copy[inText(key)] = mask(item, depth + 1);
      return copy;
    };
    try {
      return mask(top, 0);
    } catch {
      // A getter threw, which must not fail the call that is being recorded.
      return REDACTED;
    }
  };
}

/** Runs `work` through `record`, which sees only masked outcomes. The caller gets the real one. */
export async function masked<T>(
  mask: Mask,
  record: (work: (id: string) => Promise<unknown>) => Promise<unknown>,
  work: (id: string) => Promise<T>,
): Promise<T> {
  let real: Promise<T> | undefined;
  let failed = false;
  const fail = (error: unknown) => {
    failed = true;
    throw mask(error);
  };
  await record((id) => {
    real = work(id);
    return real.then(mask, fail);
  }).catch((error) => (failed ? undefined : Promise.reject(error)));
  return real as Promise<T>;
}
