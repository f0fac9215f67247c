// A block of terms is a run of (term, postings). A term's postings name the passages that hold it, each by its distance
// from the one before, doubled. An odd number is followed by how often the passage holds the term; otherwise it is once.
import { crc32 } from "node:zlib";
import { ByteReader, type ByteWriter } from "./bytes.js";

export const NO_POSTINGS: Uint8Array = new Uint8Array(0);

/** The number, from 1, of the block that holds a term. */
export function blockOf(term: string, blocks: number): number {
  return blocks === 1 ? 1 : (crc32(term) % blocks) + 1;
}

export function writePosting(to: ByteWriter, distance: number, count: number): void {
  to.number(distance * 2 + (count > 1 ? 1 : 0));
  if (count > 1) to.number(count);
}

/** Steps through postings, with no object for each. */
export class PostingReader {
  passage = 0;
  count = 0;
  readonly #from: ByteReader;

  constructor(postings: Uint8Array) {
    this.#from = new ByteReader(postings);
  }

  next(): boolean {
    if (this.#from.isDone) return false;
    const step = this.#from.number();
    this.passage += step >>> 1;
    this.count = step & 1 ? this.#from.number() : 1;
    return true;
  }
}

export function postingsIn(block: Uint8Array, term: Uint8Array): Uint8Array {
  for (const from = new ByteReader(block); !from.isDone; from.skip()) if (from.skip(term)) return from.bytes();
  return NO_POSTINGS;
}

export function* termsIn(block: Uint8Array): Generator<[term: string, postings: Uint8Array]> {
  for (const from = new ByteReader(block); !from.isDone; ) yield [Buffer.from(from.bytes()).toString(), from.bytes()];
}
