// The page lists a change once, and then asks for its files one at a time. Working a change out costs in proportion to
// all of it, so the latest few are kept, each under a stamp that stands for its content. A file that is asked for by
// its stamp is therefore of the very list that the page shows, or else is refused.
import { type AgentFS, AgentFSError, type Conflict, type Diff } from "agentfs";
import { Inspector, type Sides } from "agentfs/internal";
import { hashOf, idOf, type Performed, rehearse } from "./perform.js";
import { type Pinned, type Proposal, type Span, undoTargetOf } from "./spans.js";

export interface Comparison extends Sides, Diff {
  readonly stamp: string;
  readonly met?: readonly Conflict[];
}

const KEPT = 4;
const KEPT_MS = 60_000;

async function compare(afs: AgentFS, span: Span): Promise<Comparison> {
  if ("action" in span) {
    const found = await rehearse(afs, span);
    return { ...found, stamp: hashOf(span.action, found.plan, found.met.map(idOf)) };
  }
  const inspector = new Inspector(afs);
  const found = await ("from" in span
    ? inspector.between(span.from, span.to)
    : inspector.ownChange(undoTargetOf(span)));
  return { ...found, stamp: hashOf(span, found.before.revision, found.after.revision) };
}

export class Comparisons {
  readonly #kept = new Map<string, { comparison: Promise<Comparison>; timer: NodeJS.Timeout }>();

  /** What the span is now. */
  fresh(afs: AgentFS, span: Proposal): Promise<Comparison & Performed>;
  fresh(afs: AgentFS, span: Span): Promise<Comparison>;
  async fresh(afs: AgentFS, span: Span): Promise<Comparison> {
    const prefix = await prefixOf(afs);
    const comparison = await compare(afs, span);
    this.#keep(prefix + comparison.stamp, Promise.resolve(comparison));
    return comparison;
  }

  async pinned(afs: AgentFS, { span, stamp }: Pinned): Promise<Comparison> {
    if (stamp === undefined) return compare(afs, span);
    const key = (await prefixOf(afs)) + stamp;
    const asked = this.#kept.get(key)?.comparison ?? compare(afs, span);
    this.#keep(key, asked);
    try {
      const comparison = await asked;
      if (comparison.stamp === stamp) return comparison;
      throw new AgentFSError("ECONFLICT", "this has changed since it was listed");
    } catch (error) {
      this.#drop(key);
      throw error;
    }
  }

  #keep(key: string, comparison: Promise<Comparison>): void {
    this.#drop(key);
    this.#kept.set(key, { comparison, timer: setTimeout(() => this.#drop(key), KEPT_MS).unref() });
    for (const old of [...this.#kept.keys()].slice(0, -KEPT)) this.#drop(old);
  }

  #drop(key: string): void {
    clearTimeout(this.#kept.get(key)?.timer);
    this.#kept.delete(key);
  }
}

/** What was worked out before a purge may hold what that erased. */
async function prefixOf(afs: AgentFS): Promise<string> {
  return JSON.stringify([afs.workspace, (await new Inspector(afs).head()).epoch]);
}
