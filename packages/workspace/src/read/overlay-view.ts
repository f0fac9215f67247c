import { compareKeys, type Key, type Row, type Table } from "@agentfs/db";
import type { ChangeList } from "../rows/change-list.js";
import { rowId, type StoredRow, storedRow, type Versioned } from "../rows/versioned.js";
import { type Attachment, Overlay } from "./overlay.js";
import { type KeyRange, mergePages, type Page, View, withinBounds } from "./view.js";

/** An overlay, as of one of its steps, laid over another view. */
export class OverlayView extends View {
  overlay: Overlay;
  protected below: View;
  readonly #step: number;

  constructor(below: View, overlay = new Overlay(), step = Number.POSITIVE_INFINITY) {
    super();
    this.below = below;
    this.overlay = overlay;
    this.#step = step;
  }

  get lineage() {
    return this.below.lineage;
  }

  get db() {
    return this.below.db;
  }

  #isFresh(key: Key): boolean {
    return this.overlay.fresh.has(key[0] as number);
  }

  override get<R extends Row>(table: Versioned<R>, key: Key) {
    const decided = this.#isFresh(key) || this.overlay.find(table, key, this.#step);
    return decided ? super.get(table, key) : this.below.get(table, key);
  }

  raw(table: Versioned, keys: readonly Key[]): Promise<(StoredRow | undefined)[]> {
    return fillIn(
      keys,
      (key) => this.overlay.find(table, key, this.#step) ?? (this.#isFresh(key) ? { row: undefined } : undefined),
      (rest) => this.below.raw(table, rest),
    );
  }

  attached<R extends Row>(table: Table<R>, keys: readonly Key[], immutable?: boolean): Promise<(R | undefined)[]> {
    return fillIn(
      keys,
      (key) => this.overlay.attachments.get(rowId(table.name, key)) as Attachment<R> | undefined,
      // Pending rows may point to an upload, whose ids are not ours for good until it is committed.
      (rest) => this.below.attached(table, rest, immutable && this.overlay.isEmpty),
    );
  }

  override presumed<R extends Row>(table: Table<R>, key: Key): Promise<R | undefined> {
    const own = this.overlay.attachments.get(rowId(table.name, key)) as Attachment<R> | undefined;
    return own ? Promise.resolve(own.row) : this.below.presumed(table, key);
  }

  async pages(table: Versioned, ranges: readonly KeyRange[], light?: boolean): Promise<Page[]> {
    const pages = await fillIn<KeyRange, Page>(
      ranges,
      (range) => (this.#isFresh(range.prefix) ? { row: { rows: [] } } : undefined),
      (rest) => this.below.pages(table, rest, light),
    );
    return ranges.map((range, at) => {
      const page = pages[at] as Page;
      const bounds = { ...range, lte: page.next ?? range.lte };
      const own = this.overlay
        .entries(table, range.prefix, this.#step)
        .filter(({ key }) => withinBounds(bounds, key.slice(range.prefix.length)))
        .sort((a, b) => compareKeys(a.key, b.key))
        .map(({ key, row }) => row ?? storedRow(table, 0, 0, key));
      return own.length === 0 ? page : mergePages(table, range, [{ rows: own, next: page.next }, page]);
    });
  }

  async *pendingKeys(tables: readonly Versioned[]): AsyncGenerator<ChangeList[number]> {
    yield* this.below.pendingKeys(tables);
    for (const table of tables) yield [table.name, this.overlay.entries(table, [], this.#step).map(({ key }) => key)];
  }

  now(): Promise<number> {
    return this.below.now();
  }
}

/** Answers each question at once where it can, and the rest with one call. */
async function fillIn<Q, A>(
  questions: readonly Q[],
  known: (question: Q) => { row: A | undefined } | undefined,
  ask: (rest: Q[]) => Promise<(A | undefined)[]>,
): Promise<(A | undefined)[]> {
  const answers = questions.map(known);
  const rest = questions.filter((_, at) => !answers[at]);
  const asked = rest.length === 0 ? [] : await ask(rest);
  let next = 0;
  return answers.map((answer) => (answer ? answer.row : asked[next++]));
}
