import { contentUsage } from "@agentfs/fs/internal";
import { store } from "@agentfs/kv/internal";
import type { Session } from "@agentfs/workspace/internal";
import { type OwnBytes, ownBytes } from "./own-bytes.js";

export interface Usage {
  /** Files and links, as `quota.maxFiles` counts them. */
  readonly files: number;
  /** The sum of the files' sizes, as `quota.maxBytes` counts it. */
  readonly liveBytes: number;
  /** Earlier values of keys, and stored content that no present file uses: that of the past, and of related forks. */
  readonly historyBytes: number;
  /** All file content of this workspace and its relatives, with what they share counted once. */
  readonly storedBytes: number;
  /** The records of this workspace's calls and runs. */
  readonly callBytes: number;
  /** What this workspace takes by itself, which is what `quota.maxStoredBytes` bounds. */
  readonly ownBytes: OwnBytes;
}

export async function usage({ engine }: Session): Promise<Usage> {
  const { db, id } = engine;
  const { files, bytes: liveBytes } = await engine.head();
  const { storedBytes, unusedBytes } = await contentUsage(await engine.latest());
  const [values] = await db.query(store.history, { where: [["workspace", "=", id]], sum: ["size"] });
  const historyBytes = unusedBytes + (values?.sums[0] ?? 0);
  const own = await ownBytes(db, engine.row);
  return { files, liveBytes, historyBytes, storedBytes, callBytes: own.calls, ownBytes: own };
}
