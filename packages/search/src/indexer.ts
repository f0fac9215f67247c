import { getInodes } from "@agentfs/fs/internal";
import type { Job } from "./job.js";
import type { File, Placement } from "./placement.js";
import { SegmentBuilder } from "./segment/builder.js";
import { type Segment, type SegmentInfo, worthMerging } from "./segment/segment.js";
import { loadSegment, SegmentLost } from "./stored/blocks.js";
import { merge } from "./stored/shelf.js";
import { sweepSegments } from "./stored/sweep.js";
import { textsOf } from "./text/read.js";
import { RULES } from "./text/terms.js";

/** A commit costs more than a search, so the index of a few edits waits in memory until there is this much of it. */
const WORTH_STORING = { documents: 64, bytes: 128 << 10 };
const MERGE_AT = { stored: 4, unsaved: 8 };
const FILES_PER_READ = 500;

/** The segments that one workspace's searches use: those of its own and its ancestors' shelves, and unsaved ones. */
export class Indexer {
  readonly #segments = new Set<Segment>();
  /** Segments that a read-only handle found damaged, and could not remove. */
  readonly #lost = new Set<number>();
  /** The number of documents on the workspace's own shelf that was last found not to be worth a sweep. */
  #tolerated = 0;
  #isListed = false;

  /** Indexes the files that no segment holds. With `storeNow`, even a little is stored. */
  async cover(job: Job, placement: Placement, storeNow: boolean): Promise<void> {
    placement.use(this.#segments);
    const { size } = placement.unplaced;
    if (size === 0) return;
    // Another process may have done the work.
    if (storeNow || !this.#isListed || size >= WORTH_STORING.documents) {
      await this.#list(job);
      placement.use(this.#segments);
    }
    for (const owner of job.view.lineage.map(({ workspace }) => workspace)) {
      const files = [...placement.unplaced.values()].filter((each) => each.owner === owner);
      if (files.length === 0) continue;
      await this.#index(job, placement, owner, files);
      await this.#tidy(job, placement, owner, storeNow);
    }
    // Storing leaves out what a writer has replaced meanwhile, which this search must still see.
    placement.use(this.#segments);
    for (const owner of new Set(Array.from(placement.unplaced.values(), (each) => each.owner))) {
      const files = [...placement.unplaced.values()].filter((each) => each.owner === owner);
      await this.#index(job, placement, owner, files, false);
    }
  }

  /** Stops using a segment that could not be read, and removes it if it is still listed. */
  async giveUp(job: Job, info: SegmentInfo): Promise<void> {
    this.#lost.add(info.segment);
    this.#isListed = false;
    for (const each of this.#segments) if (each.info.segment === info.segment) this.#segments.delete(each);
    await job.storing(() => job.shelf(info.workspace).discard(info));
    await this.#list(job);
  }

  async #list(job: Job): Promise<void> {
    const listed = new Map<number, SegmentInfo>();
    for (const { workspace } of job.view.lineage) {
      for (const row of await job.shelf(workspace).list()) {
        if (row.rules === RULES && !this.#lost.has(row.segment)) listed.set(row.segment, row);
      }
    }
    for (const each of this.#segments)
      if (!listed.delete(each.info.segment) && !each.unsaved) this.#segments.delete(each);
    for (const info of listed.values()) {
      try {
        this.#segments.add(await loadSegment(job.engine.db, info));
      } catch (error) {
        if (!(error instanceof SegmentLost)) throw error;
        return this.giveUp(job, info);
      }
    }
    this.#isListed = true;
  }

  /** Each segment that fills up is stored at once, so memory stays bounded and a crash loses little. */
  async #index(job: Job, placement: Placement, owner: number, files: readonly File[], mayStore = true): Promise<void> {
    const view = files.length > FILES_PER_READ ? job.engine.uncached(job.head.revision) : job.view;
    let builder = new SegmentBuilder(owner, job.pace);
    for (let at = 0; at < files.length; at += FILES_PER_READ) {
      const inos = files.slice(at, at + FILES_PER_READ).flatMap(({ ino, shard }) => (shard ? [] : ino));
      for await (const text of textsOf(view, await getInodes(view, inos))) {
        await builder.addFile(text);
        if (!builder.isFull) continue;
        const full = await builder.finish();
        builder = new SegmentBuilder(owner, job.pace);
        this.#segments.add(full);
        if (mayStore) await this.#store(job, owner, [full]);
        placement.use(this.#segments);
      }
    }
    if (builder.isEmpty) return;
    const last = await builder.finish();
    this.#segments.add(last);
    placement.placeIn(last);
  }

  async #tidy(job: Job, placement: Placement, owner: number, storeNow: boolean): Promise<void> {
    const unsaved = this.#of(owner, "unsaved");
    const bytes = unsaved.reduce((sum, { info }) => sum + info.bytes, 0);
    const isDue = storeNow || documentsIn(unsaved) >= WORTH_STORING.documents || bytes >= WORTH_STORING.bytes;
    if (isDue) await job.storing(async () => job.assertRoom(owner, bytes));
    if (!job.mayStore || !isDue) return this.#mergeUnsaved(job, placement, worthMerging(unsaved, MERGE_AT.unsaved));
    const small = worthMerging(unsaved, 2);
    const groups = [small, ...unsaved.filter((each) => !small.includes(each)).map((each) => [each])];
    for (const group of groups) await this.#store(job, owner, group);
    await this.#store(job, owner, worthMerging(this.#of(owner, "stored"), MERGE_AT.stored));
    if (owner === job.engine.id) await this.#sweepIfBloated(job);
  }

  /** Full segments are merged no more, so the versions that edits have replaced would stay in them until a prune. */
  async #sweepIfBloated(job: Job): Promise<void> {
    const held = () => documentsIn(this.#of(job.engine.id, "stored"));
    if (held() <= Math.max(2 * job.head.files + WORTH_STORING.documents, 1.5 * this.#tolerated)) return;
    await job.storing(() => sweepSegments(job.shelf(job.engine.id), job.pace));
    await this.#list(job);
    this.#tolerated = held();
  }

  async #store(job: Job, owner: number, parts: readonly Segment[]): Promise<void> {
    if (parts.length === 0 || !job.mayStore) return;
    await this.#list(job);
    if (!parts.every((part) => this.#segments.has(part))) return;
    const others = this.#of(owner, "stored").filter((each) => !parts.includes(each));
    const made = await job.storing(() => job.shelf(owner).combine(parts, others, job.pace));
    if (made) this.#replace(parts, made);
  }

  /** Leaves out the versions that the corpus has moved on from. */
  async #mergeUnsaved(job: Job, placement: Placement, parts: readonly Segment[]): Promise<void> {
    if (parts.length === 0) return;
    const inUse = placement.shards.filter(({ segment }) => parts.includes(segment)).flatMap(({ files }) => files);
    const editions = new Map(inUse.flatMap((file) => (file ? [[file.ino, file.edition] as const] : [])));
    const keeps = parts.map(({ documents }) =>
      documents.ids().map(({ ino, edition }) => (editions.get(ino) ?? edition) === edition),
    );
    this.#replace(parts, await merge(job.engine.db, parts, keeps, job.pace));
  }

  #replace(parts: readonly Segment[], made: readonly Segment[]): void {
    for (const part of parts) this.#segments.delete(part);
    for (const segment of made) this.#segments.add(segment);
  }

  #of(owner: number, state: "stored" | "unsaved"): Segment[] {
    return [...this.#segments].filter(
      ({ info, unsaved }) => info.workspace === owner && !unsaved === (state === "stored"),
    );
  }
}

function documentsIn(segments: readonly Segment[]): number {
  return segments.reduce((sum, { documents }) => sum + documents.count, 0);
}
