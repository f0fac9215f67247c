/*
 * Making a copy of the files takes seconds, so the sandboxes of a process pass idle ones round:
 *
 *   A runs a command           it makes a copy, and then offers it
 *   B runs one on a fork       it takes that copy, removes what its own policy hides, and mends what differs
 *   A runs another             it takes the copy back in the same way, or makes a new one if B is using it
 *
 * Once taking copies back has cost A as much time as making one, it keeps its copy to itself.
 */
import type { Job } from "../executor.js";
import { MountedFiles } from "../mounted-files.js";
import { Mirror } from "./mirror.js";
import { Scratch, type User } from "./scratch.js";

export interface CopySettings {
  readonly scratchDirectory: string;
  readonly user: User | undefined;
  readonly keepCopyMs: number;
}

interface Copy {
  readonly scratch: Scratch;
  readonly mirror: Mirror;
  /** How long it took to make. */
  madeInMs?: number;
}

/** Whoever deletes an offer from `offers` has its copy. */
interface Offer {
  readonly copy: Copy;
  /** Where the copy lies, and who owns it. */
  readonly kind: string;
  readonly files: MountedFiles;
}

const offers = new Set<Offer>();
/** The offers of closed sandboxes, oldest first, each with the timer that ends it. */
const leftBehind = new Map<Offer, NodeJS.Timeout>();
const MAX_LEFT_BEHIND = 8;

function claim(offer: Offer): boolean {
  clearTimeout(leftBehind.get(offer));
  leftBehind.delete(offer);
  return offers.delete(offer);
}

async function discard(offer: Offer): Promise<void> {
  // What cannot be removed has nobody left to be told of it.
  if (claim(offer)) await offer.copy.scratch.remove().catch(() => {});
}

/** An idle copy of which most serves for `files`. */
async function takeOffered(kind: string, files: MountedFiles): Promise<Copy | undefined> {
  for (const offer of [...offers].reverse()) {
    const handover = offer.kind === kind && (await files.handoverFrom(offer.files));
    if (!handover || !offers.has(offer) || !offer.copy.mirror.handOver(handover)) continue;
    claim(offer);
    return offer.copy;
  }
  return undefined;
}

/** One runner's hold on a copy. */
export class CopyHolder {
  readonly #settings: CopySettings;
  readonly #kind: string;
  readonly #renameLibrary: Uint8Array | undefined;
  #copy: Copy | undefined;
  /** Set while the copy is idle, and all that it holds is in its ledger. */
  #idle: Offer | undefined;
  #isOffered = false;
  #takingBackMs = 0;

  constructor(settings: CopySettings, renameLibrary: Uint8Array | undefined) {
    this.#settings = settings;
    this.#kind = JSON.stringify([settings.scratchDirectory, settings.user]);
    this.#renameLibrary = renameLibrary;
  }

  /** A copy of exactly the job's files. */
  async fill(job: Job): Promise<Copy> {
    const started = performance.now();
    const wasTaken = this.#withdraw();
    this.#idle = undefined;
    if (job.files instanceof MountedFiles) this.#copy ??= await takeOffered(this.#kind, job.files);
    // Something that tidies the temporary folder may have taken from an idle copy, which would read as removals.
    if (this.#copy && !(await this.#copy.mirror.isIntact())) await this.close();
    const copy = this.#copy ?? this.#make();
    await copy.mirror.refresh(job);
    const ms = performance.now() - started;
    copy.madeInMs ??= ms;
    if (wasTaken) this.#takingBackMs += ms;
    return copy;
  }

  /** The job has ended, and what it changed is in the ledger. */
  rest({ files }: Job): void {
    const copy = this.#copy;
    if (!copy || !(files instanceof MountedFiles)) return;
    this.#idle = { copy, kind: this.#kind, files };
    this.#isOffered = this.#takingBackMs < (copy.madeInMs ?? 0);
    if (this.#isOffered) offers.add(this.#idle);
  }

  async close(): Promise<void> {
    this.#withdraw();
    const [copy, idle, { keepCopyMs }] = [this.#copy, this.#idle, this.#settings];
    this.#copy = this.#idle = undefined;
    if (!idle || keepCopyMs === 0) return copy?.scratch.remove();
    offers.add(idle);
    leftBehind.set(idle, setTimeout(() => void discard(idle), keepCopyMs).unref());
    if (leftBehind.size > MAX_LEFT_BEHIND) await discard(leftBehind.keys().next().value as Offer);
  }

  /** Takes the offer back. Gives whether that came too late. */
  #withdraw(): boolean {
    const wasTaken = this.#isOffered && !claim(this.#idle as Offer);
    this.#isOffered = false;
    if (wasTaken) this.#copy = this.#idle = undefined;
    return wasTaken;
  }

  #make(): Copy {
    const scratch = new Scratch(this.#settings.scratchDirectory, this.#settings.user);
    this.#copy = { scratch, mirror: new Mirror(scratch) };
    scratch.furnish(this.#renameLibrary);
    return this.#copy;
  }
}
