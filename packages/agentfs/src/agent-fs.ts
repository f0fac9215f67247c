import { AgentFS as Core, type TransferOptions, type TransferResult } from "@agentfs/core";
import { type HandleOptions, openHandle } from "@agentfs/core/internal";
import { AgentFSError } from "@agentfs/db";
import { withCommandBucket } from "./command-bucket.js";
import { hidingKeys } from "./command-keys.js";
import { connect, type Database } from "./connect.js";

export interface OpenOptions extends HandleOptions {
  /** Default `.agentfs/agentfs.db`. */
  readonly db?: Database;
}

/** One agent's handle on one workspace: its files, its keys, its tool calls and their history. */
export class AgentFS extends Core {
  static override async open(options: OpenOptions = {}): Promise<AgentFS> {
    if (typeof options !== "object" || options === null) {
      throw new AgentFSError("EINVAL", 'AgentFS.open takes options, such as { db: "agent.db" }');
    }
    const { db = ".agentfs/agentfs.db", readOnly } = options;
    const complete = hidingKeys(await withCommandBucket(options));
    return new AgentFS(await openHandle(await connect(db, readOnly === true), complete));
  }

  override async transfer(target: Database, options?: TransferOptions): Promise<TransferResult> {
    const shared = await connect(target);
    shared.retain();
    try {
      return await super.transfer(shared.db, options);
    } finally {
      await shared.release();
    }
  }
}
