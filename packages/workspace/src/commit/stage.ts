import type { Key, Row, Table, Transaction } from "@agentfs/db";
import { rowBytes } from "@agentfs/db/internal";
import type { Entry, Overlay } from "../read/overlay.js";
import type { OverlayView } from "../read/overlay-view.js";
import { StoredView } from "../read/stored-view.js";
import { present } from "../read/view.js";
import { type ChangeList, encodeChanges } from "../rows/change-list.js";
import type { Lineage, RevisionId } from "../rows/lineage.js";
import { changeParts, type HeadRow, revisions } from "../rows/tables.js";
import { historyRow, type StoredRow, storedRow, type Tally, type Versioned } from "../rows/versioned.js";
import type { Change } from "./draft.js";
import { Growth } from "./growth.js";
import type { Quota } from "./quota.js";

export interface Author {
  readonly agent: string;
  readonly callId: string | null;
}

export interface AuthoredChange {
  readonly author: Author;
  readonly change: Change;
}

/** What the revisions of one commit share. */
export interface CommitContext {
  readonly tx: Transaction;
  readonly now: number;
  readonly token: number;
  /** The state that the workspace was forked from. */
  readonly base: readonly RevisionId[];
}

/**
 * Turns what a draft wrote into the rows that store it as one revision: the new rows, the history rows of those they
 * replace, the list of changed keys, and the revision's own row. Each method adds its rows to the overlay of `staged`.
 */
export class StagedRevision {
  readonly number: number;
  readonly #commit: CommitContext;
  /** Only a workspace that is counted pays for measuring its rows. */
  readonly #growth: Growth | undefined;
  #head: HeadRow;
  /** How many parts of its list of changes have been staged. */
  #listParts = 0;

  constructor(commit: CommitContext, before: HeadRow, quota: Quota | undefined) {
    this.number = before.revision + 1;
    this.#commit = commit;
    this.#head = before;
    if (before.charged !== null || quota?.maxStoredBytes !== undefined) this.#growth = new Growth();
  }

  /** The head with all that has been staged. It stays where it was until something changes. */
  get head(): HeadRow {
    const bytes = this.#growth?.bytes;
    return bytes ? { ...this.#head, charged: (this.#head.charged ?? 0) + bytes } : this.#head;
  }

  get isRemoval(): boolean {
    return this.#growth?.isRemoval ?? false;
  }

  /** For a change that is too large to stage at once. */
  async addPart(staged: OverlayView, rows: Overlay): Promise<void> {
    this.#addList(staged, await this.#addRows(staged, rows), false);
  }

  /** Stages the last rows, or all of them. A change that changes nothing, and has no cause, makes no revision. */
  async finish(staged: OverlayView, rows: Overlay, { author, change }: AuthoredChange): Promise<void> {
    const list = await this.#addRows(staged, rows);
    this.#growth?.add(change.adoptedBytes ?? 0);
    if (this.#head.revision < this.number) {
      if (!change.cause) return;
      this.#advance(this.#head);
    }
    const { workspace, revision, at, token, files, bytes } = this.#head;
    this.#addToHistory(staged.overlay, revisions, {
      workspace,
      revision,
      at,
      token,
      files,
      bytes,
      agent: author.agent,
      call_id: author.callId,
      cause: change.cause ? JSON.stringify(change.cause) : null,
      paths: JSON.stringify(change.paths.summary()),
      changes: this.#addList(staged, list, this.#listParts === 0),
    });
  }

  async #addRows(staged: OverlayView, rows: Overlay): Promise<ChangeList> {
    const { workspace } = this.#head;
    const revision = this.number;
    const out = staged.overlay;
    for (const id of rows.fresh) out.fresh.add(id);
    for (const [id, attachment] of rows.attachments) {
      out.attachments.set(id, attachment);
      if (attachment.row) this.#growth?.add(rowBytes(attachment.table, attachment.row));
    }

    const list: ChangeList = [];
    let { files, bytes } = this.#head;
    for (const table of rows.tables()) {
      const entries = rows.entries(table);
      const before = await staged.raw(
        table,
        entries.map(({ key }) => key),
      );
      const needMarks = this.#commit.base.length > 0 ? await this.#inherited(table, entries, before) : undefined;
      const keys: Key[] = [];
      for (const [i, entry] of entries.entries()) {
        const { key, row } = entry;
        const old = before[i];
        if (!row && !present(old)) continue;
        // What an earlier part of this revision wrote was never a state, and so has no place in history.
        const own = old?.workspace === workspace ? old : undefined;
        if (own && own.rev < revision) this.#addToHistory(out, table.history, historyRow(table, own, revision));
        const isInStoredForm = row ? row.rev === revision : !needMarks?.has(entry);
        const stored = isInStoredForm ? entry : { table, key, row: storedRow(table, workspace, revision, key, row) };
        out.set(stored);
        this.#growth?.replace(table.current, own, stored.row, present(old));
        keys.push(key);
        const was = tallyOf(table, old);
        const is = tallyOf(table, row);
        files += is.files - was.files;
        bytes += is.bytes - was.bytes;
      }
      if (keys.length > 0) list.push([table.name, keys]);
    }
    if (list.length > 0) this.#advance({ files, bytes });
    return list;
  }

  #addToHistory(out: Overlay, table: Table, row: Row): void {
    out.attach(table, row);
    this.#growth?.note(table, row);
  }

  #advance({ files, bytes }: Tally): void {
    const { now, token } = this.#commit;
    this.#head = { ...this.#head, revision: this.number, at: Math.max(this.#head.at, now), token, files, bytes };
  }

  /** Gives the list as JSON if it fits in the revision's own row. */
  #addList(staged: OverlayView, list: ChangeList, isWhole: boolean): string | null {
    const { workspace } = this.#head;
    const { inline, parts } = encodeChanges(list, isWhole);
    for (const changes of parts) {
      const row = { workspace, revision: this.number, part: this.#listParts++, changes };
      this.#addToHistory(staged.overlay, changeParts, row);
    }
    return inline;
  }

  /** The deletions that need a mark, because the parent's row would show through. */
  async #inherited(table: Versioned, entries: Entry[], before: (StoredRow | undefined)[]): Promise<Set<Entry>> {
    const deleted = entries.filter((entry, i) => !entry.row && present(before[i]));
    const rows = await new StoredView(this.#commit.tx, this.#commit.base as Lineage).getMany(
      table,
      deleted.map(({ key }) => key),
    );
    return new Set(deleted.filter((_, i) => rows[i]));
  }
}

const NOTHING: Tally = { files: 0, bytes: 0 };

export function tallyOf(table: Versioned, row: Row | undefined): Tally {
  return row && !row.deleted && table.tally ? table.tally(row) : NOTHING;
}
