/** Writes whole numbers seven bits to a byte, low bits first. */
export class ByteWriter {
  #bytes = Buffer.allocUnsafe(256);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  number(value: number): void {
    this.#makeRoom(8);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#bytes[this.#length++] = (rest % 128) + 128;
    this.#bytes[this.#length++] = rest;
  }

  /** In UTF-8, preceded by its length. */
  text(text: string): void {
    const length = Buffer.byteLength(text);
    this.number(length);
    this.#makeRoom(length);
    this.#length += this.#bytes.write(text, this.#length);
  }

  /** Moves here what another has written, preceded by its length. That is mostly a few bytes, too few for a copy to pay. */
  take(other: ByteWriter): void {
    this.number(other.#length);
    this.#makeRoom(other.#length);
    for (let i = 0; i < other.#length; i++) this.#bytes[this.#length++] = other.#bytes[i] as number;
    other.#length = 0;
  }

  /** Gives what was written, which holds until the next write, and starts again. */
  drain(): Buffer {
    const written = this.#bytes.subarray(0, this.#length);
    this.#length = 0;
    return written;
  }

  #makeRoom(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.#length + more));
    this.#bytes.copy(larger, 0, 0, this.#length);
    this.#bytes = larger;
  }
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.#at >= this.#bytes.length;
  }

  number(): number {
    let byte = this.#bytes[this.#at++] as number;
    let value = byte & 127;
    for (let scale = 128; byte >= 128; scale *= 128) {
      byte = this.#bytes[this.#at++] as number;
      value += (byte & 127) * scale;
    }
    return value;
  }

  bytes(): Uint8Array {
    const length = this.number();
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }

  /** Passes over what `bytes` would give, and says whether it equals `wanted`. */
  skip(wanted?: Uint8Array): boolean {
    const length = this.number();
    const from = this.#at;
    this.#at += length;
    if (wanted?.length !== length) return false;
    for (let i = 0; i < length; i++) if (this.#bytes[from + i] !== wanted[i]) return false;
    return true;
  }
}
