import * as fs from "node:fs";
import { join, posix, resolve } from "node:path";
import { codeOf } from "@agentfs/db/internal";
import { readEntry, readSmallFile, SAFE_BITS, scanFolder, streamLargeFile } from "@agentfs/host";
import { type Change, type Content, type Entry, Pace, SMALL_FILE_BYTES } from "@agentfs/tree";
import { type Handover, Ledger, withContents } from "../copy/ledger.js";
import type { Job, Refusal } from "../executor.js";
import type { Scratch } from "./scratch.js";

/**
 * Keeps a scratch folder in step with the files. It works only while no process of a command is alive, and enters
 * only what it has seen to be a folder, so a link that a command left is never followed on the host.
 */
export class Mirror {
  readonly ledger = new Ledger();
  readonly #scratch: Scratch;
  readonly #root: string;
  readonly #pace = new Pace();
  #size = 0;
  /** Of each folder, as it was last left. It changes when an entry is taken out. */
  #stamps = new Map<string, string | undefined>();
  /** Folders that may carry what no scan shows and no save keeps, such as extended attributes or a default ACL. */
  #altered = new Set<string>();
  #hasChangedHands = false;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
    this.#root = scratch.tree;
  }

  async isIntact(): Promise<boolean> {
    for (const [folder, stamp] of this.#stamps) {
      if (stamp === undefined || this.#stampOf(folder) !== stamp) return false;
      if (this.#pace.isDue()) await this.#pace.pause();
    }
    return true;
  }

  #stampOf(folder: string): string | undefined {
    const found = readEntry(this.#root, folder);
    return typeof found === "object" ? found.stamp : undefined;
  }

  /** As the ledger's. */
  handOver(handover: Handover): boolean {
    const isTaken = this.ledger.handOver(handover);
    this.#hasChangedHands ||= isTaken;
    return isTaken;
  }

  async refresh(job: Job): Promise<void> {
    const { remove, put } = await this.ledger.update(job.files, job.signal);
    for (const path of remove) {
      if (fs.lstatSync(this.#root + path).isDirectory()) await fs.promises.rm(this.#root + path, { recursive: true });
      else fs.unlinkSync(this.#root + path);
      if (this.#pace.isDue()) await this.#pace.pause();
    }
    const written = new Set(remove.map(posix.dirname));
    if (this.#hasChangedHands) {
      for (const folder of this.#altered) await this.#renew(folder, written);
      this.#altered.clear();
      this.#hasChangedHands = false;
    }
    for await (const { entry, content } of withContents(job, put, this.ledger)) {
      try {
        await this.#put(entry, content);
        written.add(posix.dirname(entry.path));
        if (entry.type === "directory") written.add(entry.path);
      } catch (error) {
        if (codeOf(error) !== "ENAMETOOLONG") throw error;
        this.ledger.forget(entry.path);
      }
      if (this.#pace.isDue()) await this.#pace.pause();
    }
    for (const folder of written) {
      this.#stamps.set(folder, this.#stampOf(folder));
      if (this.#pace.isDue()) await this.#pace.pause();
    }
    this.#size += put.length;
  }

  /** Moves all that a folder holds into a new one, which takes its place. Notes the folders whose stamps that changes. */
  async #renew(folder: string, written: Set<string>): Promise<void> {
    const [old, fresh] = [resolve(this.#root + folder), join(this.#scratch.path, "renewed")];
    const mode = fs.lstatSync(old, { throwIfNoEntry: false })?.mode;
    if (mode === undefined) return;
    fs.mkdirSync(fresh);
    for (const name of fs.readdirSync(old)) {
      fs.renameSync(join(old, name), join(fresh, name));
      const moved = { ...(readEntry(fresh, `/${name}`) as Entry), path: posix.join(folder, name) };
      this.ledger.note(moved);
      if (moved.type === "directory") written.add(moved.path);
      if (this.#pace.isDue()) await this.#pace.pause();
    }
    this.#scratch.own(fresh);
    fs.chmodSync(fresh, mode);
    fs.renameSync(fresh, old);
    written.add(folder).add(posix.dirname(folder));
  }

  async #put({ path, type, mode, mtimeMs, target = "" }: Entry, content: Content): Promise<void> {
    const full = this.#root + path;
    if (type === "symlink") fs.symlinkSync(target, full);
    else if (type === "directory") fs.mkdirSync(full, { recursive: true });
    else if (Array.isArray(content)) fs.writeFileSync(full, content[0], { flag: "wx" });
    else await fs.promises.writeFile(full, content, { flag: "wx" });
    // A new folder inherits a default ACL.
    if (type === "directory" && this.#altered.has(posix.dirname(path))) this.#altered.add(path);
    this.#scratch.own(full);
    // Folders stay open to their owner, who has to fill them.
    if (type !== "symlink") fs.chmodSync(full, (mode & SAFE_BITS) | (type === "directory" ? 0o700 : 0));
    if (mtimeMs) fs.lutimesSync(full, new Date(), new Date(mtimeMs));
    this.ledger.note(readEntry(this.#root, path) as Entry);
  }

  /** Saves what the command changed. Gives false if the folder now holds something that the ledger does not know. */
  async save(job: Job): Promise<boolean> {
    // Past this many entries the changes are too many whatever the rest is, and nothing will be saved.
    const most = this.#size + job.limits.maxChanges;
    const { found, skipped } = await this.#scan(most);
    const changes = this.ledger.changes(found);
    await job.save(
      changes.map((change) => ({ ...change, content: () => this.#content(change) })),
      skipped,
    );
    this.#size = found.size;
    return skipped.length === 0 && found.size <= most;
  }

  #content({ path, after }: Change): Iterable<Buffer> | AsyncIterable<Buffer> {
    if (after?.type !== "file") return [];
    const full = this.#root + path;
    if (!(after.mode & 0o400)) fs.chmodSync(full, 0o600);
    return after.size <= SMALL_FILE_BYTES ? [readSmallFile(full)] : streamLargeFile(full);
  }

  async #scan(most: number) {
    const found = new Map<string, Entry>();
    const skipped: Refusal[] = [];
    const [before, wasAltered] = [this.#stamps, this.#altered];
    const isAltered = (folder: string, stamp?: string) => wasAltered.has(folder) || stamp !== before.get(folder);
    this.#altered = new Set(isAltered("/", this.#stampOf("/")) ? ["/"] : []);
    fs.chmodSync(this.#root, 0o755);
    this.#stamps = new Map([["/", this.#stampOf("/")]]);
    for (const entry of scanFolder(this.#root)) {
      if (this.#pace.isDue()) await this.#pace.pause();
      if ("reason" in entry) {
        if (skipped.length < most) skipped.push(entry);
        continue;
      }
      if (found.set(entry.path, entry).size > most) break;
      if (entry.type !== "directory") continue;
      if (isAltered(entry.path, entry.stamp)) this.#altered.add(entry.path);
      const isShut = ~entry.mode & 0o700;
      if (isShut) fs.chmodSync(this.#root + entry.path, entry.mode | 0o700);
      this.#stamps.set(entry.path, isShut ? this.#stampOf(entry.path) : entry.stamp);
    }
    return { found, skipped };
  }
}
