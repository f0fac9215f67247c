import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentFS } from "@agentfs/core";
import type { FileSystem } from "@agentfs/fs";

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function assertClean(afs: AgentFS): Promise<void> {
  assert.deepEqual(await afs.check(), { ok: true, problems: [] });
}

/** Gives integers below a bound, the same ones for the same seed. */
export function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export async function withHostFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "agentfs-conformance-"));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

/** The path of everything under a folder, in the order of a walk. */
export async function pathsOf(fs: FileSystem, folder = "/"): Promise<string[]> {
  return (await collect(fs.walk(folder))).map(({ path }) => path);
}

/** Bytes with no short period, so that a piece in the wrong place shows. */
export function noise(length: number, seed = 1): Buffer {
  return createHash("shake128", { outputLength: length }).update(String(seed)).digest();
}

/** Unlike `deepEqual`, it does not try to print megabytes. */
export function sameBytes(actual: Uint8Array, expected: Uint8Array, what = "the bytes"): void {
  assert.equal(actual.length, expected.length, `${what}: ${actual.length} bytes, not ${expected.length}`);
  assert.ok(Buffer.compare(actual, expected) === 0, `${what} differ`);
}

/** In the order of their UTF-8 bytes. */
export const LOOKALIKES = ["Plan", "plan", "plan ", "plán", "\uFF5E", "\u{1F422}"];

export const KIB = 1 << 10;
export const MIB = 1 << 20;
