import { setMaxListeners } from "node:events";
import { AgentFSError, type ErrorDetails } from "@agentfs/db";
import { inContext } from "@agentfs/db/internal";
import { enter, entered } from "./scope.js";

/** Counts a handle's running operations, so that closing can wait for them and refuse new ones. */
export class Lifetime {
  readonly #closing = new AbortController();
  #closed?: Promise<void>;
  #running = 0;
  #idle?: () => void;

  constructor() {
    // Each waiting watcher listens.
    setMaxListeners(0, this.signal);
  }

  /** Aborts when closing begins. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  get #inCallback(): boolean {
    return (entered(this) as { running: boolean } | undefined)?.running === true;
  }

  /** Runs one public operation, and names it in the errors it gives. */
  async run<T>(context: ErrorDetails, work: () => Promise<T>): Promise<T> {
    // A callback that closing waits for must be able to finish its work.
    if (this.#closed && !this.#inCallback) {
      throw new AgentFSError("ECLOSED", "the handle is closed", context);
    }
    this.#running++;
    try {
      return await work();
    } catch (error) {
      throw inContext(error, context);
    } finally {
      if (--this.#running === 0) this.#idle?.();
    }
  }

  /** As `run`, for an operation that calls user code. That code may go on using the handle while closing waits for it. */
  hold<T>(context: ErrorDetails, work: () => Promise<T>): Promise<T> {
    const state = { running: true };
    return this.run(context, () => enter(this, state, work)).finally(() => {
      state.running = false;
    });
  }

  /** Each step counts as an operation, so an iterator that was left half read does not keep the handle open. */
  async *iterate<T>(context: ErrorDetails, start: () => AsyncIterable<T>): AsyncGenerator<T, void, undefined> {
    let iterator: AsyncIterator<T> | undefined;
    const step = () => {
      iterator ??= start()[Symbol.asyncIterator]();
      return iterator.next();
    };
    try {
      for (let next = await this.run(context, step); !next.done; next = await this.run(context, step)) yield next.value;
    } finally {
      await iterator?.return?.();
    }
  }

  close(finish: () => Promise<void>): Promise<void> {
    if (this.#inCallback) {
      return Promise.reject(new AgentFSError("EINVAL", "a handle cannot be closed from inside its own callback"));
    }
    this.#closed ??= new Promise<void>((resolve) => {
      this.#idle = resolve;
      if (this.#running === 0) resolve();
    }).then(finish);
    this.#closing.abort();
    return this.#closed;
  }
}
