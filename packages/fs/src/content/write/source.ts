// From the data that a caller gives to pieces.
import { types } from "node:util";
import { AgentFSError } from "@agentfs/db";
import { MAX_CHUNK_BYTES } from "../stored/chunk.js";
import { firstCut } from "./cut.js";
import { Piece } from "./piece.js";

export type Data = string | Uint8Array;
export type DataSource = Data | AsyncIterable<Data> | Iterable<Data>;

const WINDOW_BYTES = 4 << 20;

export function isData(data: unknown): data is Data {
  return typeof data === "string" || ArrayBuffer.isView(data);
}

export function bytesOf(data: unknown): Uint8Array {
  if (typeof data === "string") return Buffer.from(data);
  if (types.isUint8Array(data)) return data;
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw new AgentFSError("EINVAL", "data must be a string, bytes, or an iterable of those");
}

/** Cuts bytes that lie at `offset` of a content. Unless it ends with them, a rest that more bytes could lengthen is left. */
export function* cutUp(bytes: Uint8Array, isObject = false, offset = 0, isEnd = true): Generator<Piece> {
  for (let at = 0; at < bytes.length - (isEnd ? 0 : MAX_CHUNK_BYTES); ) {
    const end = at + firstCut(bytes.subarray(at), offset + at, isObject);
    yield new Piece(bytes.subarray(at, end), { offset: offset + at, isLast: end === bytes.length, isObject });
    at = end;
  }
}

/** With `owned`, `source` is bytes that nobody will change. A content of `minObjectBytes` or more is cut into objects. */
export async function* piecesOf(source: DataSource, owned: boolean, minObjectBytes = Infinity): AsyncGenerator<Piece> {
  if (typeof source === "string" || (owned && isData(source))) {
    const bytes = bytesOf(source);
    return yield* cutUp(bytes, bytes.length >= minObjectBytes);
  }
  // The first window is large enough to tell which kind of content this is.
  const size = Math.max(WINDOW_BYTES, Number.isFinite(minObjectBytes) ? minObjectBytes : 0);
  let window = Buffer.allocUnsafeSlow(MAX_CHUNK_BYTES / 2);
  let [offset, filled] = [0, 0];
  for await (const bytes of partsOf(source)) {
    for (let at = 0; at < bytes.length; ) {
      if (filled === window.length) {
        let used = 0;
        for (const piece of filled < size ? [] : cutUp(window, size >= minObjectBytes, offset, false)) {
          yield piece;
          used += piece.bytes.length;
        }
        const rest = window.subarray(used);
        window = Buffer.allocUnsafeSlow(size);
        [offset, filled] = [offset + used, rest.copy(window)];
      }
      const part = bytes.subarray(at, at + window.length - filled);
      window.set(part, filled);
      at += part.length;
      filled += part.length;
    }
  }
  // A short content must not keep a whole window alive.
  const last = window.subarray(0, filled);
  yield* cutUp(2 * filled < window.length ? Buffer.from(last) : last, offset + filled >= minObjectBytes, offset);
}

const used = new WeakSet<object>();

/** A stream that is read again, as in a transaction that reruns, would empty the file in silence. */
function useOnce(source: object): void {
  if (used.has(source)) {
    throw new AgentFSError("EINVAL", "the stream was already read; in a callback that may rerun, create it there");
  }
  if ("next" in source || "pipe" in source || "getReader" in source) used.add(source);
}

/** Text that arrives in parts may be cut between the halves of a surrogate pair. */
async function* partsOf(source: DataSource): AsyncGenerator<Uint8Array> {
  if (isData(source) || !(Symbol.asyncIterator in Object(source) || Symbol.iterator in Object(source))) {
    return yield bytesOf(source);
  }
  useOnce(source);
  let half = "";
  for await (const part of source) {
    const text = typeof part === "string" ? half + part : half;
    half = typeof part === "string" && /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    if (text.length > half.length) yield Buffer.from(text.slice(0, text.length - half.length));
    if (typeof part !== "string") yield bytesOf(part);
  }
  if (half) yield Buffer.from(half);
}
