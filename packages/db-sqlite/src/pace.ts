const SLICE_MS = 10;

let turn: Promise<void> | undefined;
let sliceEnd = 0;

/**
 * The driver is synchronous, so a loop of awaited calls would never let timers or sockets run.
 * Once work has gone on for a whole slice, this gives the event loop's next turn to wait for.
 */
export function overdueTurn(): Promise<void> | undefined {
  if (turn) return performance.now() > sliceEnd ? turn : undefined;
  sliceEnd = performance.now() + SLICE_MS;
  turn = new Promise((resolve) =>
    setImmediate(() => {
      turn = undefined;
      resolve();
    }),
  );
  return undefined;
}
