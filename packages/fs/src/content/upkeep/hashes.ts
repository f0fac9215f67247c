import { createHash, type Hash } from "node:crypto";
import type { Reader, Row } from "@agentfs/db";
import type { Versioned } from "@agentfs/workspace/internal";
import { dataOf, openChunk, type StoredChunk } from "../stored/chunk.js";
import { contentsOf, POINTING_TABLES } from "./pointers.js";
import { rowsOfContents } from "./rows.js";

const MAX_REMEMBERED = 50_000;

/**
 * Hashes the stored bytes that rows point to, just as they lie, so that damage changes a hash and is no error.
 * A list's hash covers those of its chunks. Many versions share a content or a chunk, so it remembers the latest.
 */
export class ContentHashes {
  readonly #db: Reader;
  readonly #family: number;
  readonly #known = new Map<number, string>();

  constructor(db: Reader, family: number) {
    this.#db = db;
    this.#family = family;
  }

  /** One for each row, or none for a row that points to no content. */
  async of(table: Versioned, rows: readonly Readonly<Row>[]): Promise<(string | undefined)[]> {
    if (!POINTING_TABLES.includes(table as never)) return [];
    if (this.#known.size > MAX_REMEMBERED) this.#known.clear();
    await this.#learn(contentsOf(rows), true);
    return rows.map(({ content }) => this.#known.get(content as number));
  }

  async #learn(contents: readonly number[], followsLists: boolean): Promise<void> {
    const open = new Map(contents.flatMap((id) => (this.#known.has(id) ? [] : [[id, createHash("sha256")] as const])));
    for await (const { content, row } of rowsOfContents(this.#db, this.#family, [...open.keys()])) {
      if (!row) continue;
      const hash = open.get(content) as Hash;
      const data = dataOf(row);
      hash.update(JSON.stringify([...describe(row), data.length])).update(data);
      const opened = followsLists && "encoding" in row && row.encoding === "list" ? openChunk(row, row) : undefined;
      if (opened?.kind !== "list") continue;
      const listed = opened.parts.map(([chunk]) => chunk);
      await this.#learn(listed, false);
      for (const chunk of listed) hash.update(this.#known.get(chunk) as string);
    }
    for (const [content, hash] of open) this.#known.set(content, hash.digest("hex"));
  }
}

/** Whether the data lies in a bucket is left out, since a backup takes it in. */
function describe(row: StoredChunk): unknown[] {
  const { offset, size, checksum } = row;
  return "encoding" in row ? [offset, size, checksum, row.encoding, row.stored] : [offset, size, checksum, row.upload];
}
