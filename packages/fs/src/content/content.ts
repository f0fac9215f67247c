import { Readable } from "node:stream";
import type { Draft, Session, View } from "@agentfs/workspace/internal";
import { bucketOf } from "./stored/bucket.js";
import { hashes, plainChunks } from "./tables.js";
import { MAX_PLAIN_BYTES, Parcel, plainRow, pointerTo, type Stored } from "./write/parcel.js";
import { bytesOf, cutUp, type DataSource, isData } from "./write/source.js";
import { Upload } from "./write/upload.js";

export type { Data, DataSource } from "./write/source.js";

/** Bytes on their way into a file. */
export interface Content {
  readonly size: number;
  /** How many of them the commit itself has to write, at most. */
  readonly weight: number;
  /** Reads what `store` is likely to. */
  warm?(view: View): Promise<unknown> | undefined;
  /** Makes them part of the draft's commit. */
  store(draft: Draft): Promise<Stored>;
}

/** Anything longer is uploaded ahead of its commit, without the workspace lock. */
const MAX_INLINE_BYTES = 4 << 20;

/** Takes over `bytes`, which nobody may change afterwards. */
export function inlineContent(bytes: Uint8Array): Content {
  const size = bytes.length;
  // Most writes are short, and need no parcel.
  const pieces = size > MAX_PLAIN_BYTES ? [...cutUp(bytes)] : undefined;
  return {
    size,
    weight: size,
    warm: (view) =>
      pieces?.length === 1 && pieces[0] ? view.presumed(hashes, [view.family, pieces[0].hash]) : undefined,
    async store(draft) {
      const id = draft.newId();
      if (!pieces) {
        draft.attach(plainChunks, plainRow(draft.family, id, bytes));
        return { id, size, pointer: id };
      }
      const parcel = new Parcel(draft.family);
      for (const piece of pieces) parcel.add(id, piece, () => draft.newId());
      return { id, size, pointer: pointerTo({ id, size }, await parcel.attachTo(draft)) };
    },
  };
}

/** Short data goes to `write` at once, so that writes which nobody awaits keep their order. */
export function withContent<T>(
  session: Session,
  data: DataSource,
  write: (content: Content) => Promise<T>,
): Promise<T> {
  const isText = typeof data === "string";
  const bytes = isData(data) ? bytesOf(data) : undefined;
  if (bytes && bytes.length <= MAX_INLINE_BYTES && bytes.length < (bucketOf(session.engine.db)?.minBytes ?? Infinity)) {
    return write(inlineContent(isText ? bytes : Buffer.from(bytes)));
  }
  // A stream that fails before it is read would crash the process. Reading it still gives its error.
  if (data instanceof Readable) data.on("error", () => {});
  return Upload.run(session, async (upload) => {
    const named = await upload.add(bytes ?? data, isText);
    return write({
      size: named.size,
      weight: upload.weight,
      store: async (draft) => (await upload.publish(draft))(named),
    });
  });
}
