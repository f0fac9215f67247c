import { randomInt } from "node:crypto";
import type { Pace } from "@agentfs/tree";
import { hashOf, passagesOf } from "../text/passages.js";
import type { FileText } from "../text/read.js";
import { eachTerm } from "../text/terms.js";
import { ByteWriter } from "./bytes.js";
import { type IndexedPassage, writeDocument } from "./documents.js";
import { blockOf, PostingReader, termsIn, writePosting } from "./postings.js";
import { FULL_BYTES, Segment } from "./segment.js";

const BLOCK_BYTES = 2048;
/** A segment holds whole files, so this bounds the memory that a dump of ids or hashes can take. */
const MAX_TERMS_OF_FILE = 500_000;
/** What a posting and a term come to when written, about. */
const BYTES_OF = { posting: 2, term: 12 };
/** The cells of one posting in `#cells`. `NEXT` is where the term's next posting starts. */
const [PASSAGE, COUNT, NEXT, WIDTH] = [0, 1, 2, 3];

/** Makes one segment, from files and from the documents of other segments. */
export class SegmentBuilder {
  readonly #workspace: number;
  readonly #pace: Pace;
  readonly #documents = new ByteWriter();
  #documentCount = 0;
  #passageCount = 0;
  readonly #numberOf = new Map<string, number>();
  /** By a term's number: where its first and its last posting start. */
  readonly #first: number[] = [];
  readonly #last: number[] = [];
  #cells = new Uint32Array(WIDTH * 128);
  #used = 0;

  constructor(workspace: number, pace: Pace) {
    this.#workspace = workspace;
    this.#pace = pace;
  }

  get isEmpty(): boolean {
    return this.#documentCount === 0;
  }

  get isFull(): boolean {
    // A document or a passage takes far more in memory than when it is written.
    return this.#termBytes + 4 * this.#documents.length >= FULL_BYTES;
  }

  get #termBytes(): number {
    return (this.#used / WIDTH) * BYTES_OF.posting + this.#first.length * BYTES_OF.term;
  }

  async addFile({ node, utf8, isVerbatim }: FileText): Promise<void> {
    const passages: IndexedPassage[] = [];
    const firstPassage = this.#passageCount;
    let distinct = 0;
    for (const { start, end, line } of passagesOf(utf8)) {
      const text = utf8.toString("utf8", start, end);
      const passage = this.#passageCount++;
      let length = 0;
      eachTerm(text, (term) => {
        const number = this.#numberOf.get(term);
        const isNew = number === undefined || this.#lastPassageOf(number) < firstPassage;
        if (!isNew || distinct++ < MAX_TERMS_OF_FILE) this.#post(number ?? this.#number(term), passage, 1);
        length++;
      });
      passages.push({ start, end, line, length, hash: hashOf(text) });
      if (this.#pace.isDue()) await this.#pace.pause();
    }
    writeDocument(this.#documents, node, isVerbatim, passages);
    this.#documentCount++;
  }

  /** Takes the documents of a segment for which `keeps` holds true. `blocks` are all of that segment's. */
  async addFrom({ documents }: Segment, blocks: readonly Uint8Array[], keeps: readonly boolean[]): Promise<void> {
    const renumbered = new Int32Array(documents.passageCount).fill(-1);
    for (let document = 0; document < documents.count; document++) {
      if (!keeps[document]) continue;
      const passages: IndexedPassage[] = [];
      for (let [passage, end] = documents.passagesOf(document); passage < end; passage++) {
        renumbered[passage] = this.#passageCount++;
        passages.push(documents.passage(passage));
      }
      writeDocument(this.#documents, documents.idOf(document), documents.isVerbatim(document), passages);
      this.#documentCount++;
    }
    for (const block of blocks.slice(1)) {
      for (const [term, postings] of termsIn(block)) {
        // A term gets a number only once a kept passage holds it, so that no word outlives its documents.
        let number: number | undefined;
        for (const from = new PostingReader(postings); from.next(); ) {
          const passage = renumbered[from.passage] as number;
          if (passage < 0) continue;
          number ??= this.#number(term);
          this.#post(number, passage, from.count);
        }
      }
      if (this.#pace.isDue()) await this.#pace.pause();
    }
  }

  async finish(): Promise<Segment> {
    const writers = Array.from({ length: Math.floor(this.#termBytes / BLOCK_BYTES) + 1 }, () => new ByteWriter());
    const postings = new ByteWriter();
    const cells = this.#cells;
    for (const [term, number] of this.#numberOf) {
      for (let at = this.#first[number] as number, before = 0; ; at = cells[at + NEXT] as number) {
        const passage = cells[at + PASSAGE] as number;
        writePosting(postings, passage - before, cells[at + COUNT] as number);
        before = passage;
        if (at === this.#last[number]) break;
      }
      const block = writers[blockOf(term, writers.length) - 1] as ByteWriter;
      block.text(term);
      block.take(postings);
      if (number % 1024 === 0 && this.#pace.isDue()) await this.#pace.pause();
    }
    const counts = new ByteWriter();
    counts.number(this.#documentCount);
    counts.number(this.#passageCount);
    const first = Buffer.concat([counts.drain(), this.#documents.drain()]);
    const blocks = [first, ...writers.map((writer) => new Uint8Array(writer.drain()))];
    const bytes = blocks.reduce((sum, { length }) => sum + length, 0);
    const info = { workspace: this.#workspace, segment: randomInt(2 ** 48 - 1), blocks: writers.length, bytes };
    return new Segment(info, first, blocks);
  }

  #number(term: string): number {
    let number = this.#numberOf.get(term);
    if (number === undefined) {
      number = this.#first.push(-1) - 1;
      this.#last.push(-1);
      this.#numberOf.set(term, number);
    }
    return number;
  }

  #lastPassageOf(term: number): number {
    return this.#cells[(this.#last[term] as number) + PASSAGE] as number;
  }

  /** A term's passages must come in order. */
  #post(term: number, passage: number, count: number): void {
    const last = this.#last[term] as number;
    if (last >= 0 && this.#cells[last + PASSAGE] === passage) {
      this.#cells[last + COUNT] = (this.#cells[last + COUNT] as number) + count;
      return;
    }
    if (this.#used === this.#cells.length) {
      const larger = new Uint32Array(2 * this.#used);
      larger.set(this.#cells);
      this.#cells = larger;
    }
    if (last < 0) this.#first[term] = this.#used;
    else this.#cells[last + NEXT] = this.#used;
    this.#last[term] = this.#used;
    this.#cells[this.#used + PASSAGE] = passage;
    this.#cells[this.#used + COUNT] = count;
    this.#used += WIDTH;
  }
}
