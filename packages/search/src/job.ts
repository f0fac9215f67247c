import { AgentFSError } from "@agentfs/db";
import { getOne } from "@agentfs/db/internal";
import type { Pace } from "@agentfs/tree";
import type { Quota } from "@agentfs/workspace";
import {
  assertRoom,
  type Bookmark,
  type Engine,
  type HeadRow,
  heads,
  type Session,
  type StoredView,
} from "@agentfs/workspace/internal";
import { Shelf } from "./stored/shelf.js";

/** One try at one search: the state that it reads, and what it may store. */
export class Job {
  readonly engine: Engine;
  readonly head: HeadRow;
  readonly view: StoredView;
  readonly bookmark: Bookmark;
  readonly pace: Pace;
  readonly warnings: string[] = [];
  readonly #quota: Quota | undefined;
  #mayStore: boolean;

  constructor({ engine, settings }: Session, head: HeadRow, pace: Pace) {
    this.engine = engine;
    this.head = head;
    this.view = engine.viewOf(head, { followsWrites: true });
    this.bookmark = engine.bookmark(head);
    this.pace = pace;
    this.#quota = settings.quota;
    this.#mayStore = !settings.readOnly;
  }

  get mayStore(): boolean {
    return this.#mayStore;
  }

  /** Nothing is stored once the workspace is being erased, or the database has lost the state that was read. */
  shelf(owner: number): Shelf {
    const { db, family, id } = this.engine;
    return new Shelf(db, family, owner, {
      mayCommit: async (tx) => {
        const head = await getOne(tx, heads, [id]);
        return head?.deleted === 0 && this.bookmark.survives(tx, head);
      },
      // No workspace stores its bound, so ours has to stand for an ancestor's.
      quota: this.#quota,
    });
  }

  /** Refuses at once what the shelf would refuse only after all the work. */
  assertRoom(owner: number, bytes: number): void {
    if (owner === this.engine.id) assertRoom(this.#quota, this.head, bytes);
  }

  /** A search does not need what it stores, so a database that refuses it costs only a warning. */
  async storing<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return this.#mayStore ? await work() : undefined;
    } catch (error) {
      if (!(error instanceof AgentFSError)) throw error;
      this.#mayStore = false;
      this.warnings.push(`The index could not be stored, so the next process will build it again: ${error.message}`);
      return undefined;
    }
  }
}
