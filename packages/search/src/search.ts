import { posix } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { checkInteger, checkOptions, hasCode } from "@agentfs/db/internal";
import { StoredTreeView, type Volume } from "@agentfs/fs/internal";
import { compileFilter, Pace, parsePath } from "@agentfs/tree";
import { Upkeep } from "@agentfs/workspace/internal";
import { Job } from "./job.js";
import { inTurn, Memory } from "./memory.js";
import { pathOf, type Shard } from "./placement.js";
import type { Match } from "./rank/best.js";
import { EmbedderFailure } from "./rank/embedder.js";
import { fuse } from "./rank/meaning.js";
import { passageTexts } from "./rank/passage-texts.js";
import { rankByWords, type WordRanking } from "./rank/words.js";
import { SegmentLost } from "./stored/blocks.js";
import { clearShelf } from "./stored/sweep.js";
import { termsOfQuery } from "./text/query.js";
import { snippetOf } from "./text/snippet.js";
import type { Embedding, ScreenedOptions, SearchHit, SearchResults } from "./types.js";

const MAX_QUERY_CHARS = 10_000;
const MAX_LIMIT = 1000;
/** How far down each of the two rankings a hybrid search looks, at least. */
const FUSION_DEPTH = 100;
const MAX_TRIES = 5;

interface Request extends ScreenedOptions {
  readonly query: string;
  readonly limit: number;
  readonly embedding: Embedding | undefined;
}

export async function search(volume: Volume, query: string, options: ScreenedOptions, embedding?: Embedding) {
  checkOptions(options, "the options of search", ["path", "glob", "limit", "signal", "screen"]);
  if (typeof query !== "string") throw new AgentFSError("EINVAL", "a query must be a string");
  if (query.length > MAX_QUERY_CHARS) throw new AgentFSError("E2BIG", "a query is limited to 10,000 characters");
  const limit = checkInteger(options.limit ?? 10, "limit", 1, MAX_LIMIT);
  if (options.signal !== undefined && !(options.signal instanceof AbortSignal)) {
    throw new AgentFSError("EINVAL", "signal must be an AbortSignal");
  }
  const { engine, isInTransaction } = volume.session;
  if (isInTransaction) throw new AgentFSError("EINVAL", "a search cannot be part of a transaction");
  const request = { ...options, query, limit, embedding: /\S/.test(query) ? embedding : undefined };
  for (let tries = 1; ; tries++) {
    let job: Job | undefined;
    try {
      const ranked = await inTurn(engine, options.signal, async () => {
        job = new Job(volume.session, await engine.head(), new Pace(options.signal));
        return rankWords(job, volume, request);
      });
      return await finish(ranked, request);
    } catch (error) {
      // A purge takes rows from under a reader, which then looks like damage.
      const wasPurged = job && hasCode(error, "EIO") && (await engine.head()).epoch !== job.head.epoch;
      if (tries === MAX_TRIES || !(wasPurged || hasCode(error, "EPRUNED"))) throw error;
    }
  }
}

interface Ranked extends WordRanking {
  readonly job: Job;
  readonly memory: Memory;
  /** For a hybrid search: a copy, which later searches leave alone while this one waits for the embedder. */
  readonly shards: readonly Shard[];
}

async function rankWords(job: Job, { mount }: Volume, request: Request): Promise<Ranked> {
  const { path = "/", glob, screen, limit, embedding } = request;
  const { entry, handle: top } = await new StoredTreeView(job.view, mount).follow(parsePath(path));
  const folder = entry.type === "directory" ? entry.path : posix.dirname(entry.path);
  const filter = glob === undefined ? undefined : await compileFilter(glob, folder);
  const key = JSON.stringify([top.ino, entry.path, glob, screen?.key]);
  const terms = termsOfQuery(request.query);
  const memory = await Memory.of(job);
  for (;;) {
    try {
      const placement = await memory.placementOf(job, key, { top, path: entry.path, filter, screen });
      const ranking = await rankByWords(job.engine.db, placement, terms, embedding ? depthFor(limit) : limit);
      const shards = embedding ? placement.shards.map((shard) => ({ ...shard, files: shard.files.slice() })) : [];
      return { ...ranking, job, memory, shards };
    } catch (error) {
      if (!(error instanceof SegmentLost)) throw error;
      await memory.indexer.giveUp(job, error.info);
    }
  }
}

const depthFor = (limit: number) => Math.max(limit, FUSION_DEPTH);

async function finish(ranked: Ranked, request: Request): Promise<SearchResults> {
  const { job, weights } = ranked;
  const matches = await withMeaning(ranked, request);
  // An embedder may take a minute, and what was erased meanwhile must not be shown.
  if (request.embedding && (await job.engine.head()).epoch !== job.head.epoch) {
    throw new AgentFSError("EPRUNED", "a purge ran during the search");
  }
  const texts = await passageTexts(job.view, matches);
  await job.view.confirm();
  const hits = matches.map(({ file, segment, passage, score }, i): SearchHit => {
    const { text, skipped } = snippetOf(texts[i] as string, weights);
    return { path: pathOf(file), line: segment.documents.passage(passage).line + skipped, snippet: text, score };
  });
  return Object.defineProperty(hits, "warnings", { value: job.warnings }) as SearchResults;
}

async function withMeaning({ job, memory, shards, matches }: Ranked, request: Request): Promise<readonly Match[]> {
  const { query, embedding, limit, signal } = request;
  if (!embedding || shards.length === 0) return matches;
  try {
    const meanings = memory.meaningsOf(embedding.model);
    const nearest = await meanings.rank(job, shards, { query, embedding, limit: depthFor(limit), signal });
    return fuse([matches, nearest], limit);
  } catch (error) {
    if (!(error instanceof EmbedderFailure)) throw error;
    job.warnings.push(`Ranked by words alone, because the embedder failed: ${error.message}`);
    return matches.slice(0, limit);
  }
}

/** Removes the words and vectors of the files that this workspace wrote. What it inherited is its parent's to drop. */
export async function dropIndex({ session, mount }: Volume): Promise<void> {
  session.assertOutsideTransaction();
  if (mount.length > 0) throw new AgentFSError("EACCES", "the search index reaches outside the mount point");
  const { engine } = session;
  await inTurn(engine, undefined, async () => {
    await engine.head();
    Memory.forget(engine);
    await Upkeep.run(engine.db, engine.family, [], (upkeep) => clearShelf(upkeep, engine.id));
  });
  await engine.recount?.();
}
