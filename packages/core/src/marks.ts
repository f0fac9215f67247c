// A mark names a state of a workspace in a form that can be stored. A revision's number alone would not do: a merge or
// a transfer takes what is stored to a workspace where that number is another state's.
import { AgentFSError } from "@agentfs/db";
import { volumeOf } from "@agentfs/fs/internal";
import { leaveScope, revisionRow, rewind, type Session } from "@agentfs/workspace/internal";
import type { AgentFS } from "./agent-fs.js";

export { leaveScope };

export interface Mark {
  readonly revision: number;
  /** That of the commit. The empty workspace has none. */
  readonly token: number | null;
}

/** The committed state of this moment. It takes its turn among the handle's writes, so it has none that is asked for later. */
export function markPresent(afs: AgentFS): Promise<Mark> {
  const { session } = volumeOf(afs.fs);
  return leaveScope(() =>
    session.lifetime.run({ operation: "mark" }, async () => {
      const revision = await session.write({}, async (draft) => draft.lineage[0].revision);
      return { revision, token: await tokenOf(session, revision) };
    }),
  );
}

/** Gives `EPRUNED` for a state that is gone, and `ENOENT` for one that this workspace never had. */
export async function assertOwnMark(afs: AgentFS, { revision, token }: Mark): Promise<void> {
  if (revision <= (await afs.history.head())) {
    await afs.history.at(revision);
    if ((await tokenOf(volumeOf(afs.fs).session, revision)) === token) return;
  }
  throw new AgentFSError(
    "ENOENT",
    "those files are in the history of another workspace, from which this came by a merge or a transfer",
  );
}

async function tokenOf({ engine }: Session, revision: number): Promise<number | null> {
  return (await revisionRow(engine.db, rewind(engine.lineageAt(revision), revision)[0]))?.token ?? null;
}
