import { AgentFSError } from "@agentfs/db";

/** Lets a fixed number through at once, first come first served. */
export class Gate {
  readonly #waiting = new Set<() => void>();
  readonly #patienceMs: number;
  #free: number;

  constructor(size: number, patienceMs: number) {
    this.#free = size;
    this.#patienceMs = patienceMs;
  }

  enter(): Promise<void> | undefined {
    if (this.#free > 0) {
      this.#free--;
      return undefined;
    }
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#waiting.delete(admit);
        reject(new AgentFSError("EBUSY", `no database connection came free in ${this.#patienceMs} ms`));
      }, this.#patienceMs);
      const admit = () => {
        clearTimeout(timer);
        resolve();
      };
      this.#waiting.add(admit);
    });
  }

  leave(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else this.#free++;
  }
}
