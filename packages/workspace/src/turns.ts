/** First come, first served by name, within this process. */
export class Turns {
  readonly #last = new Map<string, Promise<void>>();

  /** Runs `work` once those before it are done. With `patienceMs`, the next one waits no longer than that for it. */
  async take<T>(name: string, work: () => Promise<T>, patienceMs?: number): Promise<T> {
    const before = this.#last.get(name);
    let pass!: () => void;
    const turn = new Promise<void>((resolve) => {
      pass = resolve;
    });
    this.#last.set(name, turn);
    await before;
    const timer = patienceMs === undefined ? undefined : setTimeout(pass, patienceMs);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      pass();
      if (this.#last.get(name) === turn) this.#last.delete(name);
    }
  }
}
