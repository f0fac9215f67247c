import { createHash } from "node:crypto";
import type { AgentFS } from "agentfs";
import type { Recorder } from "agentfs/internal";
import { useBucket } from "agentfs/internal";
import { openAttached, pruneIfDue } from "../attached/open.js";
import type { Attached } from "../attached/record.js";
import { takeKeys } from "../encryption.js";
import { Books } from "./books.js";
import type { Client } from "./clients/client.js";
import type { Ending, HookEvent, Reach, ReportedCall } from "./events.js";
import { type OpenCall, type Session, sessionOf } from "./journal.js";
import { pathsNamed } from "./named-paths.js";
import { lastFailure } from "./notes.js";
import { SECRETS } from "./secrets.js";
import { IN_DOUBT, INTERRUPTED, NO_END, type Verdict } from "./silence.js";

/** Gives whether any file was saved. */
export async function recordEvent(attached: Attached, client: Client, event: HookEvent): Promise<boolean> {
  takeKeys();
  useBucket(process.env.AGENTFS_CONTENT);
  const { afs, folder, close } = await openAttached(attached, { agent: client.name, redact: SECRETS });
  try {
    const hasSaved = await folder.withLock(async (held) => {
      const books = new Books(attached, afs, held);
      await new Recording({ attached, afs, books, client, event }).record();
      await books.close();
      return books.hasSaved;
    });
    if (event.kind === "stop") await pruneIfDue(afs, attached);
    return hasSaved;
  } finally {
    await close();
  }
}

interface Scene {
  readonly attached: Attached;
  readonly afs: AgentFS;
  readonly books: Books;
  readonly client: Client;
  readonly event: HookEvent;
}

/** One event on its way into the record. */
class Recording {
  readonly #scene: Scene;
  readonly #books: Books;
  readonly #session: Session;

  constructor(scene: Scene) {
    const { books, client, event } = scene;
    const { journal } = books;
    const heard = { pid: event.pid, transcript: event.transcript, heardAt: Date.now() };
    let session = sessionOf(journal, client.name, event);
    if (!session) {
      session = { client: client.name, id: event.session, subagents: [], calls: [], ended: [], ...heard };
      journal.sessions.push(session);
    }
    journal.fired[client.name] = heard.heardAt;
    this.#scene = scene;
    this.#books = books;
    this.#session = Object.assign(session, heard);
  }

  async record(): Promise<void> {
    const { event } = this.#scene;
    const session = this.#session;
    const own = session.calls.filter(({ subagent }) => subagent === event.subagent);
    switch (event.kind) {
      case "prompt":
        return this.#prompt(own, event.text);
      case "start":
        return this.#start(event.call);
      case "end":
        return this.#end(event.call, event);
      case "ask":
        for (const call of own) call.asked ||= (event.tool ?? call.tool) === call.tool;
        return;
      case "over":
        return this.#close(
          session.calls.filter(({ key }) => event.calls.has(key)),
          ({ key }) => ({ standing: undefined, end: event.calls.get(key) ?? NO_END }),
        );
      case "stop":
        await this.#close(own);
        session.subagents = session.subagents.filter(({ id }) => id !== event.subagent);
        if (!event.subagent) await this.#books.endRun(session, event);
        return;
      case "exit":
        await this.#close(session.calls);
        return this.#books.endRun(session, { error: INTERRUPTED });
    }
  }

  async #prompt(silent: readonly OpenCall[], text: string | undefined): Promise<void> {
    // The user has been at the keyboard since those calls began.
    await this.#close(silent, (_, { standing }) => ({ standing: standing?.is === "running" ? IN_DOUBT : standing }));
    await this.#books.endRun(this.#session, {});
    await this.#startRun(text);
  }

  async #start(reported: ReportedCall): Promise<void> {
    if (reported.id && this.#find(reported)) return;
    if (this.#reachOf(reported) !== "nothing") await this.#books.saveChanges();
    await this.#open(reported);
  }

  async #end(reported: ReportedCall, ending: Ending): Promise<void> {
    const announced = this.#find(reported);
    if (!announced && reported.id && this.#session.ended.includes(reported.id)) return;
    const call = announced ?? (await this.#open(reported));
    const standing = { is: announced ? "ending" : "unannounced" } as const;
    if (call.reach !== "nothing")
      await this.#books.saveChanges((each, judged) => (each === call ? { standing } : judged));
    await this.#books.endCall(this.#session, call, ending);
  }

  /** Saves the folder, and ends calls that will not report it themselves. */
  async #close(calls: readonly OpenCall[], revise?: (call: OpenCall, judged: Verdict) => Verdict): Promise<void> {
    await this.#books.saveChanges((call, judged) =>
      calls.includes(call) ? { end: NO_END, ...judged, ...revise?.(call, judged) } : judged,
    );
  }

  /** Without an id, the latest call with this input. The user or another hook may have changed that on the way. */
  #find(reported: ReportedCall): OpenCall | undefined {
    const { calls } = this.#session;
    const key = keyOf(reported);
    const same = calls.findLast((call) => call.key === key);
    return same ?? (reported.id ? undefined : calls.findLast(({ tool }) => tool === reported.name));
  }

  async #open(reported: ReportedCall): Promise<OpenCall> {
    const { afs, attached, client, event } = this.#scene;
    const [run, baseRevision] = await Promise.all([this.#run(), afs.history.head()]);
    const options = { externalId: reported.id, runId: run.id, baseRevision };
    const reach = this.#reachOf(reported);
    const call = {
      id: await (afs.tools as Recorder).start(reported.name, reported.input, options),
      key: keyOf(reported),
      run: run.id,
      runStartedAt: run.startedAt ?? (event.kind === "start" ? Date.now() : undefined),
      client: client.name,
      tool: reported.name,
      subagent: event.subagent,
      reach,
      paths: pathsNamed(reported.input, reach, attached.root, event.cwd),
      startedAt: Date.now(),
    };
    this.#session.calls.push(call);
    return call;
  }

  /** A prompt goes unheard if the hooks were installed after it, or if its hook failed. The call then begins a run. */
  async #run(): Promise<{ id: string; startedAt?: number }> {
    const { afs, attached, event } = this.#scene;
    const { subagent } = event;
    const { subagents, run: latest } = this.#session;
    const known = subagents.find(({ id }) => id === subagent)?.run;
    const mayBeUnheard = (lastFailure(attached)?.at ?? 0) >= (latest?.endedAt ?? Number.POSITIVE_INFINITY);
    const joined = known ?? (mayBeUnheard ? undefined : latest?.id);
    const run = (joined && (await afs.runs.get(joined))) || { id: await this.#startRun(undefined) };
    if (subagent && !known) subagents.push({ id: subagent, run: run.id });
    return run;
  }

  async #startRun(input: string | undefined): Promise<string> {
    const id = await this.#scene.afs.runs.start("prompt", { input, thread: this.#session.id });
    this.#session.run = { id };
    return id;
  }

  #reachOf({ name }: ReportedCall): Reach {
    const { readingTools, fileTools } = this.#scene.client;
    if (readingTools.includes(name)) return "nothing";
    return fileTools.includes(name) ? "edits" : "anything";
  }
}

function keyOf({ id, name, input }: ReportedCall): string {
  return (
    id ??
    createHash("sha256")
      .update(JSON.stringify([name, input]))
      .digest("hex")
  );
}
