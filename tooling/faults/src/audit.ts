import assert from "node:assert/strict";
import { AgentFS } from "agentfs";
import type { Attempt } from "./crew.js";
import type { Settings } from "./scenario.js";
import { verify, verifyRevisions } from "./verify.js";

/** Past the sum of the `IMPATIENT` timeouts, and past the time that Galera takes to give up on a node. */
const SLOWEST_MS = 20_000;

export interface Expectations extends Pick<Settings, "timed"> {
  /** The only codes that a writer may have been given. By default, none. */
  readonly errors?: readonly string[];
}

/** Holds writers' errors and waits to what is expected, and sums them up. */
export function judge(attempts: readonly Attempt[], { timed, errors = [] }: Expectations): string {
  const codes = attempts.flatMap(({ code }) => code ?? []);
  const unexpected = new Set(codes.filter((code) => !errors.includes(code)));
  assert.equal(unexpected.size, 0, `a writer was given ${[...unexpected].join(", ")}`);
  const slowest = Math.max(...attempts.map(({ began, ended = began }) => ended - began));
  const seconds = (slowest / 1000).toFixed(1);
  if (timed) assert.ok(slowest <= SLOWEST_MS, `a writer waited ${seconds} s`);
  const counts = [...new Set(codes)].map((code) => `${codes.filter((each) => each === code).length} ${code}`);
  const acknowledged = attempts.filter(({ value }) => value !== undefined).length;
  return `${acknowledged} acknowledged, ${counts.join(", ") || "no error"}, slowest ${seconds} s`;
}

/** Verifies through a new connection to each of `urls`, and sums up. */
export async function audit(
  urls: readonly string[],
  workspace: string,
  attempts: readonly Attempt[],
  expectations: Expectations,
): Promise<string> {
  for (const url of urls) {
    await using afs = await AgentFS.open({ db: url, workspace, create: false });
    await verify(afs, attempts);
    await verifyRevisions(afs, attempts);
  }
  return judge(attempts, expectations);
}
