import { type Key, keyOf, type Row, type Table } from "@agentfs/db";
import { Overlay } from "../read/overlay.js";
import { OverlayView } from "../read/overlay-view.js";
import type { View } from "../read/view.js";
import { type ChangeList, readChanges } from "../rows/change-list.js";
import { type Stamped, storedRow, type Versioned } from "../rows/versioned.js";
import { ChangedPaths } from "./changed-paths.js";

/** Why a revision was made, when it was not an ordinary write. */
export type Cause =
  | { readonly undo: string | number }
  | { readonly restore: number }
  | { readonly merge: string; readonly workspace: number; readonly revision: number };

/** What becomes one revision. */
export interface Change {
  readonly overlay: Overlay;
  readonly paths: ChangedPaths;
  cause?: Cause;
  /** The size of what a relative stored, and becomes this workspace's by the change. It needs a `cause`. */
  adoptedBytes?: number;
}

/** All that an operation takes from outside its view, so that it can be run again to the same effect. */
export interface DraftContext {
  /** The number that written rows carry until the commit gives them their own. */
  readonly revision: number;
  readonly time: number;
  /** The draft only shows what the operation would do. Another run, if any, makes what is committed. */
  readonly isTrial?: boolean;
  newId(): number;
  now(): Promise<number>;
  lockWorkspace(workspace: number): Promise<void>;
  /** Stores the rows and gives a view that shows them, or gives nothing if they have to stay in memory. */
  spill(rows: Overlay): Promise<View | undefined>;
}

/**
 * A write. It may be run more than once, so it calls no user code and changes nothing but its draft.
 * If it throws, it has written nothing.
 */
export type Operation<T> = (draft: Draft) => Promise<T>;

/** About 4,000 rows of ordinary size, or 10,000 deletions. */
const SPILL_ABOVE_BYTES = 1_600_000;

/** A view that takes writes, and shows them. */
export class Draft extends OverlayView implements Change {
  /** The state before the draft, also after it has spilled. */
  readonly base: View;
  readonly paths = new ChangedPaths();
  cause?: Cause;
  adoptedBytes?: number;
  readonly #context: DraftContext;
  #hasSpilled = false;

  constructor(base: View, context: DraftContext) {
    super(base);
    this.base = base;
    this.#context = context;
  }

  override get lineage() {
    return this.base.lineage;
  }

  /** The caller's clock when it asked for the write, for file times. */
  get time(): number {
    return this.#context.time;
  }

  /** The version of what this draft has written. */
  get revision(): number {
    return this.#context.revision;
  }

  get isTrial(): boolean {
    return this.#context.isTrial ?? false;
  }

  /** Whether it has put and deleted nothing. Attached rows do not count. */
  get isEmpty(): boolean {
    return !this.#hasSpilled && this.overlay.isEmpty;
  }

  override now(): Promise<number> {
    return this.#context.now();
  }

  /** An integer that no workspace of the family has used or will use. */
  newId(): number {
    const id = this.#context.newId();
    this.overlay.fresh.add(id);
    return id;
  }

  /** Holds another workspace of the family still until the commit. */
  lockWorkspace(workspace: number): Promise<void> {
    return this.#context.lockWorkspace(workspace);
  }

  put<R extends Row>(table: Versioned<R>, row: Readonly<R>): Stamped<R> {
    const key = keyOf(table.key, row);
    const stored = storedRow(table, this.lineage[0].workspace, this.revision, key, row);
    this.overlay.set({ table, key, row: stored });
    return stored as Row as Stamped<R>;
  }

  delete(table: Versioned, key: Key): void {
    this.overlay.set({ table, key, row: undefined });
  }

  /** Puts a row of a table that has no history, in the same commit. */
  attach<R extends Row>(table: Table<R>, row: R): void {
    this.overlay.attach(table, row);
  }

  detach(table: Table, key: Key): void {
    this.overlay.detach(table, key);
  }

  /**
   * Once the draft holds a few thousand rows, moves them to the open database transaction. The draft still shows them.
   * An operation that may write without bound calls this as it goes, with none of its reads or writes under way.
   *
   * A scratch draft keeps its rows. So does one in a transaction, which gives `E2BIG` when it can hold no more.
   */
  async spill(): Promise<void> {
    if (this.overlay.heapBytes <= SPILL_ABOVE_BYTES) return;
    const stored = await this.#context.spill(this.overlay);
    if (!stored) return;
    this.below = stored;
    this.overlay = new Overlay();
    this.#hasSpilled = true;
  }

  override async *pendingKeys(tables: readonly Versioned[]): AsyncGenerator<ChangeList[number]> {
    yield* super.pendingKeys(tables);
    if (!this.#hasSpilled) return;
    yield* this.base.pendingKeys(tables);
    yield* readChanges(this.db, { workspace: this.lineage[0].workspace, revision: this.revision, changes: null });
  }
}

/** Far above any real id, and never used twice, since one scratch draft may be compared with another. */
let lastScratchId = 2 ** 52;

/** A draft that is never committed, to see what an operation would do. */
export function scratchDraft(base: View): Draft {
  return new Draft(base, {
    revision: base.lineage[0].revision + 1,
    time: Date.now(),
    isTrial: true,
    newId: () => ++lastScratchId,
    now: () => base.now(),
    lockWorkspace: async () => {},
    spill: async () => undefined,
  });
}
