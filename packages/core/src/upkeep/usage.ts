import { scanPages } from "@agentfs/db/internal";
import { chunks, extents, inodes } from "@agentfs/fs/internal";
import { store } from "@agentfs/kv/internal";
import type { Session } from "@agentfs/workspace/internal";

export interface Usage {
  /** Files and links, as `quota.maxFiles` counts them. */
  readonly files: number;
  /** The sum of the files' sizes, as `quota.maxBytes` counts it. */
  readonly liveBytes: number;
  /** Earlier values of keys, and stored content that no present file uses: that of the past, and of related forks. */
  readonly historyBytes: number;
  /** All file content of this workspace and its relatives, with what they share counted once. */
  readonly storedBytes: number;
}

export async function usage({ engine }: Session): Promise<Usage> {
  const { db, family, id } = engine;
  const { files, bytes: liveBytes } = await engine.head();
  const view = await engine.latest();
  const live = new Set<number | null>();
  for await (const rows of view.scanPages(inodes, { prefix: [] })) for (const row of rows) live.add(row.content);
  for await (const rows of view.scanPages(extents, { prefix: [] })) for (const row of rows) live.add(row.content);
  const [values] = await db.query(store.history, { where: [["workspace", "=", id]], sum: ["size"] });
  const sizes = { historyBytes: values?.sums[0] ?? 0, storedBytes: 0 };
  for await (const rows of scanPages(db, chunks, { prefix: [family], limit: 2000 }, ["size"])) {
    for (const { content, size } of rows) {
      sizes.storedBytes += size;
      if (!live.has(content)) sizes.historyBytes += size;
    }
  }
  return { files, liveBytes, ...sizes };
}
