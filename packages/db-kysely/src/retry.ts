import { setTimeout as sleep } from "node:timers/promises";
import { AgentFSError } from "@agentfs/db";
import { Failure } from "./failure.js";
import type { Timeouts } from "./options.js";

/** Short for a busy database: a waiter that sleeps long is starved by writers that never do. */
const MAX_PAUSE_MS = { busy: 16, lost: 500 };

/** Runs `attempt` until it gives something other than a failure that is worth another try. */
export async function retry<T>(timeouts: Timeouts, attempt: () => Promise<T | Failure>): Promise<T> {
  const started = performance.now();
  let firstLost: number | undefined;
  for (let tries = 1; ; tries++) {
    const outcome = await attempt();
    if (!(outcome instanceof Failure)) return outcome;
    if (!outcome.retry) throw outcome.error;
    const now = performance.now();
    if (outcome.retry === "lost") firstLost ??= now;
    const deadline = outcome.retry === "busy" ? started + timeouts.busyMs : (firstLost ?? now) + timeouts.connectMs;
    if (now >= deadline) throw outcome.error;
    await sleep(Math.random() * Math.min(2 ** tries, MAX_PAUSE_MS[outcome.retry]));
  }
}

/** Gives up on a server that does not answer. The caller must then close the connection. */
export function answerWithin<T>(ms: number, answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new AgentFSError("EUNAVAILABLE", `the database server gave no answer in ${ms} ms`));
    }, ms);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Bounds the wait for a pool's connection, and hands back one that comes too late. */
export async function borrowWithin<C extends { release(): void }>(ms: number, coming: Promise<C>): Promise<C> {
  try {
    return await answerWithin(ms, coming);
  } catch (error) {
    coming.then(
      (late) => late.release(),
      () => {},
    );
    throw error;
  }
}
