import type { Passage } from "../text/passages.js";
import { ByteReader, type ByteWriter } from "./bytes.js";

/** One version of one file. Its bytes never change, and it keeps its name through renames and forks. */
export interface DocumentId {
  readonly ino: number;
  readonly edition: number;
}

export interface IndexedPassage extends Passage {
  /** How many terms it has. */
  readonly length: number;
  readonly hash: number;
}

export function writeDocument(to: ByteWriter, id: DocumentId, isVerbatim: boolean, all: readonly IndexedPassage[]) {
  for (const value of [id.ino, id.edition, Number(isVerbatim), all.length]) to.number(value);
  for (const { end, line, length, hash } of all) for (const value of [end, line, length, hash]) to.number(value);
}

/** A segment's documents and their passages. Both are numbered from 0, and held in columns, since there are many. */
export class Documents {
  readonly count: number;
  readonly passageCount: number;
  /** By document, and one more, so that a document's passages end where the next one's begin. */
  readonly firstPassage: Uint32Array;
  readonly documentLength: Uint32Array;
  /** By passage. */
  readonly documentOf: Uint32Array;
  readonly passageLength: Uint16Array;
  readonly hash: Float64Array;
  readonly #ino: Float64Array;
  readonly #edition: Float64Array;
  readonly #isVerbatim: Uint8Array;
  readonly #end: Uint32Array;
  readonly #line: Uint32Array;
  #byIno: Uint32Array | undefined;

  constructor(block: Uint8Array) {
    const from = new ByteReader(block);
    const [count, passageCount] = [from.number(), from.number()];
    this.count = count;
    this.passageCount = passageCount;
    this.firstPassage = new Uint32Array(count + 1);
    this.documentLength = new Uint32Array(count);
    this.#ino = new Float64Array(count);
    this.#edition = new Float64Array(count);
    this.#isVerbatim = new Uint8Array(count);
    this.documentOf = new Uint32Array(passageCount);
    this.passageLength = new Uint16Array(passageCount);
    this.hash = new Float64Array(passageCount);
    this.#end = new Uint32Array(passageCount);
    this.#line = new Uint32Array(passageCount);
    for (let document = 0, passage = 0; document < count; document++) {
      this.#ino[document] = from.number();
      this.#edition[document] = from.number();
      this.#isVerbatim[document] = from.number();
      let length = 0;
      for (const last = passage + from.number(); passage < last; passage++) {
        this.documentOf[passage] = document;
        this.#end[passage] = from.number();
        this.#line[passage] = from.number();
        this.passageLength[passage] = from.number();
        this.hash[passage] = from.number();
        length += this.passageLength[passage] as number;
      }
      this.documentLength[document] = length;
      this.firstPassage[document + 1] = passage;
    }
  }

  idOf(document: number): DocumentId {
    return { ino: this.#ino[document] as number, edition: this.#edition[document] as number };
  }

  ids(): DocumentId[] {
    return Array.from({ length: this.count }, (_, document) => this.idOf(document));
  }

  isVerbatim(document: number): boolean {
    return this.#isVerbatim[document] === 1;
  }

  /** The numbers of its first passage and of the one after its last. */
  passagesOf(document: number): [first: number, end: number] {
    return [this.firstPassage[document] as number, this.firstPassage[document + 1] as number];
  }

  passage(passage: number): IndexedPassage {
    const isFirst = this.firstPassage[this.documentOf[passage] as number] === passage;
    return {
      start: isFirst ? 0 : (this.#end[passage - 1] as number),
      end: this.#end[passage] as number,
      line: this.#line[passage] as number,
      length: this.passageLength[passage] as number,
      hash: this.hash[passage] as number,
    };
  }

  find({ ino, edition }: DocumentId): number | undefined {
    const inos = this.#ino;
    this.#byIno ??= Uint32Array.from(inos, (_, i) => i).sort((a, b) => (inos[a] as number) - (inos[b] as number));
    const order = this.#byIno;
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((inos[order[middle] as number] as number) < ino) low = middle + 1;
      else high = middle;
    }
    for (; low < this.count && inos[order[low] as number] === ino; low++) {
      if (this.#edition[order[low] as number] === edition) return order[low];
    }
    return undefined;
  }
}
