/** Milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Milliseconds a call, over `count` calls in a row. */
export async function each(count: number, work: (i: number) => unknown): Promise<number> {
  const total = await timed(async () => {
    for (let i = 0; i < count; i++) await work(i);
  });
  return total / count;
}

function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(at)] as number, sorted[Math.ceil(at)] as number];
  return below + (above - below) * (at % 1);
}

export function median(samples: readonly number[]): number {
  return quantile(samples, 0.5);
}

/** Each round runs every contender, starting from the next in turn, so that drift in the machine falls on all alike. */
export async function interleave(rounds: number, contenders: readonly ((round: number) => Promise<number>)[]) {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const at = (round + turn) % contenders.length;
      samples[at]?.push(await (contenders[at] as (typeof contenders)[number])(round));
    }
  }
  return samples;
}

export function duration(ms: number): string {
  const [value, unit] = Math.abs(ms) < 1 ? [ms * 1000, "µs"] : ms < 1000 ? [ms, "ms"] : [ms / 1000, "s"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

/** The median, and half the interquartile range as a share of it. */
export function summary(samples: readonly number[]): string {
  const spread = (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median(samples);
  return samples.length === 1
    ? duration(median(samples))
    : `${duration(median(samples))} ±${Math.round(spread * 100)}%`;
}

export function times(ratio: number): string {
  return `${Number(ratio.toPrecision(ratio < 100 ? 2 : 3))}×`;
}

export function verdict(target: string, met: boolean): string {
  return met ? target : `${target}: **missed**`;
}

/** Prints Markdown, a row at a time, since a section can take minutes. */
export function table(...header: string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(" | ")} |`);
  console.log();
  row(...header);
  console.log(`|${"---|".repeat(header.length)}`);
  return row;
}
