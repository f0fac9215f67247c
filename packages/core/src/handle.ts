import type { AgentDB } from "@agentfs/db";
import { checkOptions } from "@agentfs/db/internal";
import type { FileSystemOptions } from "@agentfs/fs";
import { FILE_SYSTEM_OPTIONS, mountVolume, withBucket } from "@agentfs/fs/internal";
import type { Handle } from "@agentfs/history/internal";
import type { Redact, Tracing } from "@agentfs/recorder";
import { checkRecorderOptions, Recorder, setCallsAside } from "@agentfs/recorder/internal";
import type { Embedding } from "@agentfs/search";
import { parseMountPoint } from "@agentfs/tree";
import { closeSession, currentCall, openSession } from "@agentfs/workspace/internal";
import { checkSealing, type Sealing } from "./audit/sealing.js";
import { witnessOfRecords } from "./audit/witnesses.js";
import { SCHEMAS } from "./schemas.js";
import { checkEmbedding } from "./search.js";
import { clearName, writersIn } from "./upkeep/calls.js";
import { meterOf, startCounting } from "./upkeep/own-bytes.js";
import { checkRetention, type Retention } from "./upkeep/retention.js";

export interface HandleOptions extends FileSystemOptions {
  /** Prunes history by itself. By default history is kept. */
  readonly retention?: Retention;
  /** Seals the audit log by itself, while the handle is open and as it closes. */
  readonly audit?: Sealing;
  /** Makes `search` rank by meaning as well as by words. */
  readonly search?: Embedding;
  /** Applied to the params, result and error of a call, and the input, output and error of a run, before they are stored. */
  readonly redact?: Redact;
  /** Default true: runs and calls become spans, with no payloads, where the application uses OpenTelemetry. */
  readonly tracing?: Tracing;
}

/** A database that handles share. The last to let go of it closes it, unless it was lent. */
export class SharedDatabase {
  /** Read-only handles on an older format replace it by the view that they read through. */
  db: AgentDB;
  readonly #owned: boolean;
  #users = 0;

  constructor(db: AgentDB, owned: boolean) {
    this.db = db;
    this.#owned = owned;
  }

  retain(): void {
    this.#users++;
  }

  async release(): Promise<void> {
    // An open that fails lets go too, and what it was given may be no database at all.
    if (--this.#users === 0) await (this.#owned ? this.db.close() : this.db?.finishScrub?.());
  }
}

/** What a handle is made of. */
export interface HandleState extends Handle {
  readonly shared: SharedDatabase;
  readonly options: HandleOptions;
}

export async function openHandle(shared: SharedDatabase, options: HandleOptions): Promise<HandleState> {
  shared.retain();
  try {
    checkOptions(options, "the options of AgentFS.open", [
      ...FILE_SYSTEM_OPTIONS,
      "retention",
      "audit",
      "search",
      "redact",
      "tracing",
      "db",
    ]);
    checkRetention(options.retention);
    checkSealing(options.audit);
    checkEmbedding(options.search);
    const { agent, workspace = "main", readOnly, redact, tracing, durability } = options;
    const mount = parseMountPoint(options.mountPoint ?? "/");
    const recording = { agent, workspace, readOnly, redact, tracing, durability, parent: currentCall };
    checkRecorderOptions(recording);
    shared.db = withBucket(shared.db, options.content);
    const session = await openSession(shared.db, SCHEMAS, options, (name) => clearName(shared.db, name));
    shared.db = session.engine.db;
    // `openKv` or `openFileSystem`, which know nothing of calls, may have created the workspace.
    if (!readOnly) await setCallsAside(shared.db, workspace);
    const recorder = new Recorder(shared.db, {
      ...recording,
      writers: writersIn(shared.db),
      witness: witnessOfRecords(session.settings.agent),
      meter: meterOf(session),
      head: {
        assume: () => session.engine.assumption(),
        read: async (db) => (await session.engine.head(db)).revision,
      },
    });
    await startCounting(session).catch((error) => closeSession(session).then(() => Promise.reject(error)));
    await mountVolume({ session, mount });
    return { shared, options, workspace, session, mount, recorder };
  } catch (error) {
    await shared.release();
    throw error;
  }
}
