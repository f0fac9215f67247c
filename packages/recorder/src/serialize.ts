import { createHash, type Hash } from "node:crypto";
import { type Json, MAX_VALUE_BYTES } from "./json-copy.js";
import type { CutValue } from "./types.js";

const PREVIEW_CHARACTERS = 4096;
const SHORT_PREVIEW_CHARACTERS = 128;
const SLICE_CHARACTERS = 2 ** 20;

/** JSON text within the limit: of the value, or of a `CutValue` in its place. */
export function serialize(value: Json): string {
  const outcome = measure(value);
  return typeof outcome === "string" ? outcome : JSON.stringify(outcome);
}

/** As `serialize`, for a field that must come back as a string. */
export function serializeText(text: string): string {
  const outcome = measure(text);
  return typeof outcome === "string" ? outcome : cutText(slice(text, 0, PREVIEW_CHARACTERS), outcome);
}

/** What stands for a payload that there is no room for. With `isText` it is a string, and stays one. */
export function cutShort(json: string, isText: boolean): string {
  if (json.length <= 2 * SHORT_PREVIEW_CHARACTERS) return json;
  const whole = { size: Buffer.byteLength(json), sha256: createHash("sha256").update(json).digest("hex") };
  const preview = slice(isText ? JSON.parse(json) : json, 0, SHORT_PREVIEW_CHARACTERS);
  return isText ? cutText(preview, whole) : JSON.stringify({ truncated: true, ...whole, preview } satisfies CutValue);
}

function cutText(preview: string, { size, sha256 }: Pick<CutValue, "size" | "sha256">): string {
  return JSON.stringify(`${preview}… [truncated: ${size} bytes, sha256 ${sha256}]`);
}

/** The JSON is hashed piece by piece, since the whole may be longer than a string can be. */
function measure(value: Json): string | CutValue {
  let text = "";
  let size = 0;
  let preview = "";
  let hash: Hash | undefined;
  const flush = () => {
    preview ||= slice(text, 0, PREVIEW_CHARACTERS);
    size += Buffer.byteLength(text);
    hash = (hash ?? createHash("sha256")).update(text);
    text = "";
    return hash;
  };
  write(value, (piece) => {
    text += piece;
    if (text.length > MAX_VALUE_BYTES) flush();
  });
  if (!hash && Buffer.byteLength(text) <= MAX_VALUE_BYTES) return text;
  const sha256 = flush().digest("hex");
  return { truncated: true, size, sha256, preview };
}

function write(value: Json, emit: (piece: string) => void): void {
  if (typeof value === "string" && value.length > SLICE_CHARACTERS) {
    emit('"');
    for (let at = 0; at < value.length; ) {
      const piece = slice(value, at, SLICE_CHARACTERS);
      emit(JSON.stringify(piece).slice(1, -1));
      at += piece.length;
    }
    emit('"');
  } else if (Array.isArray(value)) {
    emit("[");
    value.forEach((item, i) => {
      if (i > 0) emit(",");
      write(item, emit);
    });
    emit("]");
  } else if (typeof value === "object" && value !== null) {
    emit("{");
    Object.entries(value).forEach(([field, item], i) => {
      if (i > 0) emit(",");
      write(field, emit);
      emit(":");
      write(item, emit);
    });
    emit("}");
  } else {
    emit(JSON.stringify(value));
  }
}

/** Never ends between the halves of a surrogate pair. */
function slice(text: string, start: number, length: number): string {
  const end = start + length;
  return text.slice(start, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end - 1 : end);
}
