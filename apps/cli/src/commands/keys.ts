import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { AgentFSError, type KeyEntry, type KeyValue } from "agentfs";
import type { Context } from "../context.js";
import { UsageError, withHint } from "../failure.js";
import { count, toJson } from "../terminal/format.js";
import { standardInput } from "./change-files.js";

interface Options {
  readonly namespace?: string;
  readonly at?: string;
}

interface SetOptions extends Options {
  readonly string?: boolean;
  readonly bytes?: boolean;
  readonly ttl?: number;
  readonly ifVersion?: number;
}

function within(kv: KeyValue, { namespace }: Options): KeyValue {
  return namespace === undefined ? kv : kv.namespace(namespace);
}

function forJson({ value, ...entry }: KeyEntry) {
  if (!(value instanceof Uint8Array)) return { ...entry, value };
  return { ...entry, value: Buffer.from(value).toString("base64"), encoding: "base64" };
}

/** Each agent has keys of its own, which is the likely reason for finding none. */
async function elsewhere(context: Context, kv: KeyValue, options: Options): Promise<string[]> {
  const own = options.namespace ?? (await context.settings()).place.agent;
  const others = (await kv.namespaces()).filter((name) => name !== own);
  return others.length > 0 ? [`This is the namespace ${own}. Others, for --namespace: ${others.join(", ")}`] : [];
}

export async function get(context: Context, key: string, options: Options) {
  const { out } = context;
  const kv = within((await context.view(options.at)).kv, options);
  const entry = await kv.getEntry(key);
  if (!entry)
    throw withHint(new AgentFSError("ENOENT", "no such key", { key }), ...(await elsewhere(context, kv, options)));
  const { value } = entry;
  await out.result(forJson(entry), () => {
    if (value instanceof Uint8Array && !out.isTerminal) return out.write(value);
    const isText = typeof value === "string" || value instanceof Uint8Array;
    return out.write(`${isText ? out.content(Buffer.from(value).toString()) : toJson(value, 2)}\n`);
  });
}

function readValue(input: Buffer, { string, bytes }: SetOptions): unknown {
  if (string && bytes) throw new UsageError("give --string or --bytes, not both");
  if (bytes) return input;
  if (!isUtf8(input)) throw new UsageError("the value is not UTF-8 text; add --bytes to store it as it is");
  const text = input.toString();
  if (string) return text;
  const json = text.replace(/^\ufeff/, "");
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    if (/^\s*[[{]/.test(json)) throw new UsageError("the value is not valid JSON; add --string to store it as text");
    return text;
  }
  const integers = json.replace(/"(?:[^"\\]|\\.)*"/g, "").match(/(?<![\d.])\d{16,}(?![\d.eE])/g) ?? [];
  const inexact = integers.find((digits) => !Number.isSafeInteger(Number(digits)));
  if (inexact) throw new UsageError(`${inexact} would lose digits as a number; quote it, or add --string`);
  return value;
}

export async function set(context: Context, key: string, text: string | undefined, options: SetOptions) {
  const value = readValue(text === undefined ? await buffer(standardInput(context)) : Buffer.from(text), options);
  const afs = await context.open("create");
  const { namespace, ttl: ttlMs, ifVersion } = options;
  // The value is kept out of the call's record, where purging the key would not reach it.
  const written = await context.track(afs, "kv_set", { key, namespace }, () =>
    within(afs.kv, options).set(key, value, { ttlMs, ifVersion }),
  );
  await context.out.result({ key, ...written });
}

export async function remove(context: Context, key: string, options: Options) {
  const afs = await context.open("change");
  const kv = within(afs.kv, options);
  const existed = await kv.exists(key);
  const written = await context.track(afs, "kv_delete", { key, namespace: options.namespace }, () => kv.delete(key));
  await context.out.result({ key, existed, ...written }, async () => {
    if (!existed) context.out.note(`There was no key ${key}.`, ...(await elsewhere(context, kv, options)));
  });
}

export async function scan(context: Context, prefix = "", options: Options & { values?: boolean }) {
  const { out } = context;
  const kv = within((await context.view(options.at)).kv, options);
  async function* entries() {
    for await (const entry of kv.entries(prefix)) yield out.json ? forJson(entry) : entry;
  }
  const found = options.values
    ? await out.list(entries(), ({ key, value }) =>
        out.write(
          `${out.cell(key)}\t${value instanceof Uint8Array ? `(${count(value.length, "byte")})` : toJson(value)}\n`,
        ),
      )
    : await out.list(await kv.scan(prefix), (key) => out.line(key));
  if (found === 0) out.note(...(await elsewhere(context, kv, options)));
}
