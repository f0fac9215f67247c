import { useEffect, useRef, useState } from "preact/hooks";
import { type Failure, type Input, type Name, type Output, request } from "./request.js";
import { useParams } from "./route.js";

export interface Query<T> {
  readonly data?: T;
  readonly error?: Failure;
  /** What is here answers an earlier input, and is kept so that the page does not flicker. */
  readonly stale: boolean;
}

/** A repeated query rests this many times as long as it took, so that a slow one cannot occupy the database. */
const REST_FACTOR = 3;
const MAX_REST_MS = 5000;
const RETRY_MS = 2000;
const PASSING = ["OFFLINE", "EUNAVAILABLE", "EBUSY"];

/** Asks when `input` changes, and again, one request at a time, when `stamp` does. */
export function useQuery<N extends Name>(
  name: N,
  input: Input<N> & { workspace?: string },
  stamp?: unknown,
): Query<Output<N>> {
  const body = { workspace: useParams().workspace, ...input };
  const key = JSON.stringify([name, body]);
  const [state, setState] = useState<{ key?: string; data?: Output<N>; error?: Failure }>({});
  const latestStamp = useRef(stamp);
  const wake = useRef(() => {});
  latestStamp.current = stamp;

  useEffect(() => {
    const stop = new AbortController();
    const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
    (async () => {
      while (!stop.signal.aborted) {
        const [asked, began] = [latestStamp.current, performance.now()];
        const answer: typeof state = await request(name, body, stop.signal).then(
          (data) => ({ data }),
          (error: Failure) => ({ error }),
        );
        if (stop.signal.aborted) return;
        const retry = PASSING.includes(answer.error?.code ?? "");
        setState((last) => (retry && last.key === key ? { ...last, ...answer } : { key, ...answer }));
        await sleep(retry ? RETRY_MS : Math.min((performance.now() - began) * REST_FACTOR, MAX_REST_MS));
        if (retry || stop.signal.aborted || asked !== latestStamp.current) continue;
        await new Promise<void>((resolve) => {
          wake.current = resolve;
        });
      }
    })();
    return () => stop.abort();
  }, [key]);
  useEffect(() => wake.current(), [stamp]);

  return { data: state.data, error: state.key === key ? state.error : undefined, stale: state.key !== key };
}
