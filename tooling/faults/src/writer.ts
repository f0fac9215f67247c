// A process that writes until it is told to stop, or is killed, and logs each operation before and after.
import { once } from "node:events";
import { writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentDB, AgentFS, AgentFSError } from "agentfs";
import { joinBucket } from "./bucket.js";
import { connect, OUTAGE_CODES } from "./connect.js";
import type { Event, Orders } from "./crew.js";
import { OPERATIONS, type OperationName } from "./operations.js";
import { seeded } from "./random.js";

const orders: Orders = JSON.parse(process.argv[2] as string);
/** The monotonic clock is the machine's, so times compare between processes. */
const now = () => Number(process.hrtime.bigint() / 1000n) / 1000;
const log = (event: Omit<Event, "at">) => writeSync(1, `${JSON.stringify({ ...event, at: now() })}\n`);

/** Freezes the process once, at a moment when it holds the workspace lock. */
function stalling(db: AgentDB): AgentDB {
  const transaction = db.transaction.bind(db);
  let armed = true;
  db.transaction = (work, options) =>
    transaction(async (tx) => {
      const lock = tx.lock.bind(tx);
      tx.lock = async (table, ...rest) => {
        const held = await lock(table, ...rest);
        if (!armed || table.name !== "ws_head") return held;
        armed = false;
        log({ type: "stalled" });
        process.kill(process.pid, "SIGSTOP");
        return held;
      };
      return work(tx);
    }, options);
  return db;
}

/** Short timeouts are for the outage to come, but a busy machine can miss them already here. */
async function open(db: AgentDB | string): Promise<AgentFS> {
  const library: typeof AgentFS = orders.build ? (await import(orders.build)).AgentFS : AgentFS;
  for (; ; await sleep(50)) {
    try {
      return await library.open({ db, workspace: orders.workspace, agent: orders.name });
    } catch (error) {
      const passing = error instanceof AgentFSError && OUTAGE_CODES.includes(error.code);
      if (!passing || !orders.timeouts || stopped) throw error;
    }
  }
}

joinBucket();
const db = orders.build ? undefined : await connect(orders.url, orders.timeouts);
let stopped = false;
process.stdin.on("end", () => {
  stopped = true;
});
log({ type: "loaded" });
await once(process.stdin, "data");

const afs = await open(db && orders.stall ? stalling(db) : (db ?? orders.url));
log({ type: "opened" });
const next = seeded(orders.seed);
for (let n = 0; n < (orders.count ?? Number.POSITIVE_INFINITY) && !stopped; n++) {
  const id = `${orders.name}.${n}`;
  const operation = orders.operations[next(orders.operations.length)] as OperationName;
  const draw = next(2 ** 24);
  log({ type: "began", id, operation, draw });
  try {
    log({ type: "acknowledged", id, value: await OPERATIONS[operation](afs, id, draw) });
  } catch (error) {
    // A raw error would break the promise that callers see only ours, and ends the process.
    if (!(error instanceof AgentFSError)) throw error;
    log({ type: "failed", id, code: error.code });
    await sleep(50);
  }
}
await afs.close();
await db?.close();
process.stdin.destroy();
