import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const SIZE = 2048;
const source = readFileSync(createRequire(import.meta.url).resolve("@types/better-sqlite3/index.d.ts"));

/** 2 KiB of real source code, which compresses as such text does. Each number gives other bytes. */
export function text(n: number): Buffer {
  const start = (n * 61) % (source.length - SIZE);
  const bytes = Buffer.from(source.subarray(start, start + SIZE));
  bytes.write(`${n}\n`);
  return bytes;
}
