import { deflateRawSync, inflateRawSync } from "node:zlib";
import { AgentFSError } from "@agentfs/db";
import type { Entry } from "@agentfs/tree";
import type { Named } from "../content/write/parcel.js";

export interface Planned extends Omit<Entry, "stamp"> {
  /** New bytes, or the edition that already has them. */
  readonly content?: Named | number;
}

/** The rows of one part are held in memory together. */
const ENTRIES_PER_PART = 8_000;
/** What one commit has ids for. */
const MAX_ENTRIES = 2_000_000;

/** What an import is to write, in parts. All but the last wait compressed, at a few bytes an entry. */
export class ImportPlan {
  readonly #packed: Buffer[] = [];
  #last: Planned[] = [];
  #count = 0;

  add(entry: Planned): void {
    if (++this.#count > MAX_ENTRIES) throw new AgentFSError("E2BIG", "one import is limited to 2,000,000 entries");
    if (this.#last.length === ENTRIES_PER_PART) {
      this.#packed.push(deflateRawSync(JSON.stringify(this.#last), { level: 1 }));
      this.#last = [];
    }
    this.#last.push(entry);
  }

  parts(): (() => Planned[])[] {
    return [...this.#packed.map((part) => () => JSON.parse(inflateRawSync(part).toString())), () => this.#last];
  }
}
