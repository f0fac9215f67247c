import assert from "node:assert/strict";
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Timeouts } from "./connect.js";
import type { OperationName } from "./operations.js";

export interface Orders {
  readonly url: string;
  readonly workspace: string;
  readonly name: string;
  readonly seed: number;
  readonly operations: readonly OperationName[];
  /** By default it goes on until it is stopped. */
  readonly count?: number;
  readonly timeouts?: Timeouts;
  readonly stall?: boolean;
  /** The URL of another build of agentfs to write with. */
  readonly build?: string;
}

export interface Event {
  readonly type: "loaded" | "opened" | "stalled" | "began" | "acknowledged" | "failed";
  readonly at: number;
  readonly id?: string;
  readonly operation?: OperationName;
  readonly draw?: number;
  readonly value?: number;
  readonly code?: string;
}

/** An operation as its writer saw it. With neither `value` nor `code`, the writer died during it. */
export interface Attempt {
  readonly id: string;
  readonly operation: OperationName;
  /** Decides which move a rename is, and how large a write. */
  readonly draw: number;
  readonly began: number;
  ended?: number;
  value?: number;
  code?: string;
}

/** Only a hang takes this long, however busy the machine. */
const PATIENCE_MS = 90_000;

/** A writer process, and what it has logged. */
export class Writer {
  readonly attempts: Attempt[] = [];
  readonly #seen = new Map<Event["type"], number>();
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #closed: Promise<unknown[]>;
  #ended = false;

  /** It has loaded its code, and waits for `go`. */
  static async load(orders: Orders): Promise<Writer> {
    const writer = new Writer(orders);
    await writer.until("loaded");
    return writer;
  }

  private constructor(orders: Orders) {
    const script = fileURLToPath(new URL("writer.js", import.meta.url));
    this.#child = spawn(process.execPath, [script, JSON.stringify(orders)], { stdio: ["pipe", "pipe", "inherit"] });
    this.#child.stdin.on("error", () => {});
    createInterface(this.#child.stdout).on("line", (line) => this.#note(JSON.parse(line)));
    this.#closed = once(this.#child, "close").finally(() => {
      this.#ended = true;
    });
  }

  #note({ type, at, id, operation, draw = 0, value, code }: Event): void {
    this.#seen.set(type, this.count(type) + 1);
    if (id && operation) this.attempts.push({ id, operation, draw, began: at });
    else if (id) Object.assign(this.attempts.at(-1) as Attempt, { ended: at, value, code });
  }

  count(type: Event["type"]): number {
    return this.#seen.get(type) ?? 0;
  }

  async until(type: Event["type"], count = 1): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    while (this.count(type) < count) {
      assert.ok(!this.#ended, `the writer ended before "${type}"`);
      assert.ok(performance.now() < deadline, `no "${type}" in time; last: ${JSON.stringify(this.attempts.at(-2))}`);
      await sleep(2);
    }
  }

  go(): this {
    this.#child.stdin.write("go");
    return this;
  }

  resume(): void {
    this.#child.kill("SIGCONT");
  }

  /** Waits for it to run out of operations. It must have survived all that was done to its database. */
  async finished(): Promise<void> {
    while (!this.#ended) {
      const begun = this.count("began");
      const deadline = performance.now() + PATIENCE_MS;
      while (!this.#ended && this.count("began") === begun) {
        assert.ok(performance.now() < deadline, `the writer hangs; last: ${JSON.stringify(this.attempts.at(-1))}`);
        await sleep(20);
      }
    }
    assert.deepEqual(await this.#closed, [0, null], "the writer crashed");
  }

  stop(): Promise<void> {
    this.#child.stdin.end();
    return this.finished();
  }

  async kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#closed;
  }
}

/** Starts writers together, and leaves none running however `work` ends. Gives all that they attempted. */
export async function withCrew(
  orders: readonly Orders[],
  work: (writers: Writer[]) => Promise<void>,
): Promise<Attempt[]> {
  const writers = await Promise.all(orders.map(Writer.load));
  try {
    await work(writers.map((writer) => writer.go()));
    await Promise.all(writers.map((writer) => writer.stop()));
    return writers.flatMap((writer) => writer.attempts);
  } finally {
    await Promise.all(writers.map((writer) => writer.kill()));
  }
}

/** Waits until each writer has had so many more operations acknowledged, on the handle that it began with. */
export async function progress(writers: readonly Writer[], more: number): Promise<void> {
  await Promise.all(writers.map((writer) => writer.until("acknowledged", writer.count("acknowledged") + more)));
}
