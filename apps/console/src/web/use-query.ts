import { keepPreviousData, QueryClient, useQuery as useCached } from "@tanstack/preact-query";
import { useContext } from "preact/hooks";
import { type Failure, type Input, type Name, type Output, request } from "./request.js";
import { useParams } from "./route.js";
import { SessionContext } from "./session.js";

export interface Query<T> {
  readonly data?: T;
  readonly error?: Failure;
  /** What is here answers an earlier input, and is kept so that the page does not flicker. */
  readonly stale: boolean;
  readonly isFetching: boolean;
  refetch(): Promise<unknown>;
}

/** A repeated query rests this many times as long as it took, so that a slow one cannot occupy the database. */
const REST_FACTOR = 3;
const MAX_REST_MS = 10_000;
const RETRY_MS = 2000;
const PULSE_MS = 1000;
/** What the pulse cannot see, such as a new snapshot, is read again this often. */
const SWEEP_MS = 10_000;
/** These say nothing about the data, so the last answer stays on the screen. */
const PASSING = ["OFFLINE", "EUNAVAILABLE", "EBUSY"];

export const queryClient = new QueryClient({
  // The server is on this machine, so it does not matter whether the browser is online.
  defaultOptions: {
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

/**
 * Asks when `input` changes, and again when `stamp` does. An answer carries the stamp under which it was asked, so a
 * write during a slow request leads to one more request, and never to an old answer that passes for new.
 * Only queries of the same `scope` share their answers.
 */
export function useQuery<N extends Name>(
  name: N,
  input: Input<N> & { workspace?: string },
  stamp?: unknown,
  scope?: unknown,
): Query<Output<N>> {
  const body = { workspace: useParams().workspace, ...input };
  const asked = `${useContext(SessionContext)?.epoch} ${stamp}`;
  const query = useCached<{ data?: Output<N>; error?: Failure; asked: string; tookMs: number }, Failure>({
    queryKey: [name, body, scope],
    async queryFn({ signal }) {
      const began = performance.now();
      const answer = await request(name, body, signal).then(
        (data) => ({ data }),
        (error: Failure) => (PASSING.includes(error.code) ? Promise.reject(error) : { error }),
      );
      return { ...answer, asked, tookMs: performance.now() - began };
    },
    placeholderData: keepPreviousData,
    refetchInterval({ state: { data, status, fetchStatus } }) {
      if (fetchStatus === "fetching") return false;
      if (status === "error") return RETRY_MS;
      return data && data.asked !== asked ? Math.min(1 + data.tookMs * REST_FACTOR, MAX_REST_MS) : false;
    },
  });
  const { data: answer, isPlaceholderData: stale, isFetching, refetch } = query;
  return { data: answer?.data, error: query.error ?? (stale ? undefined : answer?.error), stale, isFetching, refetch };
}

/** The news of a workspace, asked for while the tab is in view. */
export function usePulse(workspace: string) {
  const { data, error } = useCached<Output<"pulse"> & { sweep: number }, Failure>({
    queryKey: ["pulse", workspace],
    queryFn: async ({ signal }) => ({
      ...(await request("pulse", { workspace }, signal)),
      sweep: Math.floor(Date.now() / SWEEP_MS),
    }),
    refetchInterval: PULSE_MS,
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
  return { pulse: data, error };
}
