import { Server, type ServerKind, type TestDatabase } from "@agentfs/test-servers";
import type { Timeouts } from "./connect.js";
import type { Orders } from "./crew.js";
import { MIXED } from "./operations.js";

export interface Settings {
  readonly seed: number;
  /** A few rounds of each, and no conformance suite. */
  readonly quick: boolean;
  /** Whether time and resident memory are held to bounds. A test run shares its machine, and so cannot be. */
  readonly timed: boolean;
}

/** Throws if a guarantee was broken, and otherwise says what happened. */
export interface Scenario {
  readonly name: string;
  /** A quick run leaves it out. */
  readonly isFullOnly?: boolean;
  run(settings: Settings): Promise<string>;
}

/** A database that a scenario has to itself, on a disk and with its crash safety on. */
export interface Site {
  readonly name: "sqlite" | ServerKind;
  create(): Promise<TestDatabase>;
  /** Takes a backup of a live database, and gives the function that restores it under whoever is connected. */
  backUp(url: string): Promise<() => Promise<void>>;
}

export interface ServerSite extends Site {
  server(): Promise<Server>;
  stop(): Promise<void>;
}

/** The server starts on first use. */
export function serverSite(name: ServerKind): ServerSite {
  let started: Promise<Server> | undefined;
  const server = () => {
    started ??= Server.start(name, { durable: true });
    return started;
  };
  return {
    name,
    server,
    create: async () => (await server()).createDatabase(),
    backUp: async () => (await server()).backUp(),
    stop: async () => (await started)?.stop(),
  };
}

export async function withDatabase<T>(site: Site, work: (url: string) => Promise<T>): Promise<T> {
  const { url, drop } = await site.create();
  try {
    return await work(url);
  } finally {
    await drop();
  }
}

/** Shorter than the defaults, so that errors come, and recovery is seen, within seconds. */
export const IMPATIENT: Timeouts = { busyMs: 10_000, connectMs: 1000, statementMs: 3000, idleTransactionMs: 2000 };

export function mixedCrew(
  size: number,
  seed: number,
  shared: Pick<Orders, "url" | "workspace"> & Partial<Orders>,
): Orders[] {
  return Array.from({ length: size }, (_, i) => ({
    name: `w${i}`,
    seed: seed * 100 + i,
    operations: MIXED,
    ...shared,
  }));
}
