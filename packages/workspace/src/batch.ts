import { randomInt } from "node:crypto";
import { AgentFSError, type Key, type Row, type Table, type Transaction, type Write } from "@agentfs/db";
import type { CacheLine } from "./cache.js";
import { type ChangeList, encodeChanges, summarisePaths } from "./change-list.js";
import { activeClaim, CLAIMED, type Claim } from "./claim.js";
import type { Change } from "./draft.js";
import { gathering } from "./gathering.js";
import { attachmentOf, type Entry, entryOf, type Overlay, OverlayView } from "./overlay.js";
import type { Layer, Point } from "./point.js";
import { StoredView } from "./stored-view.js";
import { changeParts, type HeadRow, heads, revisions } from "./tables.js";
import { type StoredRow, storedRow, type Tally, type Versioned } from "./versioned.js";
import { present, type View } from "./view.js";

export interface Author {
  readonly agent: string;
  readonly callId: string | null;
}

export interface Quota {
  readonly maxBytes?: number;
  readonly maxFiles?: number;
}

export interface AuthoredChange {
  readonly author: Author;
  readonly change: Change;
}

export function newToken(): number {
  return randomInt(2 ** 48 - 1);
}

/** The revisions of one commit, gathered under the workspace lock. */
export class Batch {
  readonly tx: Transaction;
  readonly now: number;
  /** The head as the lock found it. */
  readonly start: HeadRow;
  /** The state after every revision added so far. */
  readonly view: OverlayView;
  readonly #token = newToken();
  readonly #base: readonly Layer[];
  readonly #cache: CacheLine;
  #head: HeadRow;

  constructor(tx: Transaction, head: HeadRow, now: number, base: readonly Layer[], cache: CacheLine) {
    this.tx = tx;
    this.now = now;
    this.start = head;
    this.#head = head;
    this.#base = base;
    this.#cache = cache;
    const top = { workspace: head.workspace, revision: head.revision };
    this.view = new OverlayView(new StoredView(tx, [top, ...base], { cache, locked: true, time: now }));
  }

  get head(): HeadRow {
    return this.#head;
  }

  get claim(): Claim | undefined {
    return activeClaim(this.#head.claim, this.now);
  }

  set claim(claim: Claim | undefined) {
    this.#head = { ...this.#head, claim: claim ? JSON.stringify(claim) : null };
  }

  /** Runs reads side by side to fill the cache, where the operations that need them would each wait for the server. */
  async warm(reads: readonly ((view: View) => Promise<unknown>)[]): Promise<void> {
    const view = new StoredView(gathering(this.tx), this.view.point, { cache: this.#cache, locked: true });
    await Promise.allSettled(reads.map((read) => read(view)));
  }

  async lockWorkspace(workspace: number): Promise<void> {
    await this.tx.lock(heads, [workspace], "locks");
  }

  /** Makes a revision of each change that is not empty, or throws and makes none. Gives each one's revision. */
  async add(changes: readonly AuthoredChange[], quota: Quota | undefined, owner?: string): Promise<number[]> {
    const staged = new OverlayView(this.view);
    const numbers: number[] = [];
    let head = this.#head;
    for (const change of changes) {
      head = await this.#stage(staged, head, change);
      numbers.push(head.revision);
    }
    if (quota) checkQuota(quota, this.#head, head);
    const { claim } = this;
    if (claim && claim.owner !== owner && touches(staged.overlay, claim)) throw CLAIMED;
    this.view.overlay.absorb(staged.overlay);
    this.#head = head;
    return numbers;
  }

  async #stage(staged: OverlayView, head: HeadRow, { author, change }: AuthoredChange): Promise<HeadRow> {
    const { workspace } = head;
    const revision = head.revision + 1;
    const out = staged.overlay;
    const attach = (table: Table, row: Row) => {
      const entry = attachmentOf(table, row);
      out.attachments.set(entry.id, entry);
    };
    for (const id of change.overlay.fresh) out.fresh.add(id);
    for (const [id, entry] of change.overlay.attachments) out.attachments.set(id, entry);

    const list: ChangeList = [];
    let { files, bytes } = head;
    for (const table of change.overlay.tables()) {
      const entries = change.overlay.entries(table);
      const before = await staged.raw(
        table,
        entries.map(({ key }) => key),
      );
      const inherited = this.#base.length > 0 ? await this.#inherited(table, entries, before) : undefined;
      const keys: Key[] = [];
      for (const [i, entry] of entries.entries()) {
        const old = before[i];
        if (!entry.row && !present(old)) continue;
        if (old?.workspace === workspace) attach(table.history, Object.assign({ until: revision }, old));
        const asItIs = entry.row ? entry.row.rev === revision : !inherited?.has(entry);
        out.set(
          asItIs ? entry : entryOf(table, entry.key, storedRow(table, workspace, revision, entry.key, entry.row)),
        );
        keys.push(entry.key);
        const was = tallyOf(table, old);
        const is = tallyOf(table, entry.row);
        files += is.files - was.files;
        bytes += is.bytes - was.bytes;
      }
      if (keys.length > 0) list.push([table.name, keys]);
    }
    if (list.length === 0 && !change.cause) return head;

    const at = Math.max(head.at, this.now);
    const token = this.#token;
    const { inline, parts } = encodeChanges(list);
    for (const [part, json] of parts.entries()) attach(changeParts, { workspace, revision, part, changes: json });
    attach(revisions, {
      workspace,
      revision,
      at,
      token,
      files,
      bytes,
      agent: author.agent,
      call_id: author.callId,
      cause: change.cause ? JSON.stringify(change.cause) : null,
      paths: JSON.stringify(summarisePaths(change.paths)),
      changes: inline,
    });
    return { ...head, revision, at, token, files, bytes };
  }

  /** The deletions that need a mark, because the parent's row would show through. */
  async #inherited(table: Versioned, entries: Entry[], before: (StoredRow | undefined)[]): Promise<Set<Entry>> {
    const deleted = entries.filter((entry, i) => !entry.row && present(before[i]));
    const rows = await new StoredView(this.tx, this.#base as Point).getMany(
      table,
      deleted.map(({ key }) => key),
    );
    return new Set(deleted.filter((_, i) => rows[i]));
  }

  get isEmpty(): boolean {
    return this.#head === this.start && this.view.overlay.attachments.size === 0;
  }

  written(): Entry[] {
    return this.view.overlay.all();
  }

  writes(): Write[] {
    const byTable = new Map<Table, { put: Row[]; gone: Key[] }>();
    const file = (table: Table, key: Key, row: Row | undefined) => {
      const group = byTable.get(table) ?? { put: [], gone: [] };
      byTable.set(table, group);
      if (row) group.put.push(row);
      else group.gone.push(key);
    };
    for (const { table, key, row } of this.written()) file(table.current, [this.#head.workspace, ...key], row);
    for (const { table, key, row } of this.view.overlay.attachments.values()) file(table, key, row);
    const writes: Write[] = [{ table: heads, put: [this.#head] }];
    for (const [table, { put, gone }] of byTable) {
      if (put.length > 0) writes.push({ table, put });
      if (gone.length > 0) writes.push({ table, delete: gone });
    }
    return writes;
  }
}

const NOTHING: Tally = { files: 0, bytes: 0 };

export function tallyOf(table: Versioned, row: Row | undefined): Tally {
  return row && !row.deleted && table.tally ? table.tally(row) : NOTHING;
}

function touches(overlay: Overlay, claim: Claim): boolean {
  return overlay.all().some(({ id }) => claim.rows.some((prefix) => id.startsWith(prefix)));
}

/** Only growth is refused, so a workspace that is over its quota can still be tidied. */
function checkQuota(quota: Quota, before: Tally, after: Tally): void {
  for (const [unit, option] of [
    ["bytes", "maxBytes"],
    ["files", "maxFiles"],
  ] as const) {
    const limit = quota[option];
    if (limit === undefined || after[unit] <= limit || after[unit] <= before[unit]) continue;
    throw new AgentFSError("EDQUOT", `the workspace would hold ${after[unit]} ${unit}, over its ${option} of ${limit}`);
  }
}
