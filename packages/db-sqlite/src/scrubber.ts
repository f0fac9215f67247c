/*
 * Wipes what deleted rows leave behind in SQLite's files. They linger in two places.
 *
 * - In the log, as earlier images of their pages. Emptying the log costs little, and is done at every scrub.
 * - In the unused middle of a page. `secure_delete` zeroes a row where it is when it is deleted. But when SQLite
 *   rebalances its pages it moves rows, and may leave the old bytes where they were. That is rare, and
 *   only VACUUM, which rewrites the whole file, removes them.
 *
 * So rewriting is rationed. It is done at once while an allowance lasts, and otherwise as soon as the allowance has
 * grown enough, or the database or a handle on it is closed. A series of scrubs then shares one rewrite.
 */
import { busy } from "./errors.js";
import type { Handle } from "./handle.js";

/** A file that is larger is rewritten only on closing, since the process stands still meanwhile. */
const MAX_ALLOWANCE_BYTES = 64 << 20;
const ALLOWANCE_BYTES_PER_MS = 2 << 10;

type Maintain = (chore: () => Promise<void>) => Promise<void>;

export class Scrubber {
  readonly #writer: () => Handle;
  readonly #maintain: Maintain;
  /** When the allowance was, or would have been, zero. */
  #emptyAt = Number.NEGATIVE_INFINITY;
  #isRewriteDue = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(writer: () => Handle, maintain: Maintain) {
    this.#writer = writer;
    this.#maintain = maintain;
  }

  scrub(): Promise<void> {
    return this.#maintain(async () => {
      const bytes = Number(
        this.#writer().run("select page_count * page_size from pragma_page_count, pragma_page_size")[0]?.[0],
      );
      const now = performance.now();
      const readyAt =
        Math.max(this.#emptyAt, now - MAX_ALLOWANCE_BYTES / ALLOWANCE_BYTES_PER_MS) + bytes / ALLOWANCE_BYTES_PER_MS;
      this.#isRewriteDue = true;
      clearTimeout(this.#timer);
      // The log goes first: while a reader holds it, each try would otherwise add another copy of the file to it.
      this.#emptyLog();
      if (readyAt <= now) {
        this.#rewrite();
        this.#emptyAt = readyAt;
      } else if (bytes <= MAX_ALLOWANCE_BYTES) {
        // The timer keeps alive a process that ends without closing. If this fails, closing tries again and says why.
        this.#timer = setTimeout(() => this.scrub().catch(() => {}), readyAt - now + 1);
      }
    });
  }

  /** Does what has been put off, if anything is. */
  finish(): Promise<void> | undefined {
    if (!this.#isRewriteDue) return undefined;
    return this.#maintain(async () => {
      clearTimeout(this.#timer);
      this.#emptyLog();
      if (this.#isRewriteDue) this.#rewrite();
    });
  }

  #rewrite(): void {
    this.#writer().native.exec("vacuum");
    this.#emptyLog();
    this.#isRewriteDue = false;
  }

  #emptyLog(): void {
    if (this.#writer().run("pragma wal_checkpoint(truncate)")[0]?.[0] !== 0) throw busy("the log is still in use");
  }
}
