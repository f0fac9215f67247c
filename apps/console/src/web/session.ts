import type { ComponentChildren } from "preact";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Output } from "./request.js";

export interface Session extends Output<"session"> {
  readonly workspace: string;
  /** The head. It is the stamp for queries about files and keys. */
  readonly revision: number;
  /** The stamp for what can change without a revision: calls, snapshots, workspaces, and keys that expire. */
  readonly activity: string;
  /** Says what a change did, and reads everything again at once. */
  announce(message: ComponentChildren): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);
export const useSession = () => useContext(SessionContext) as Session;

/** Counts up while the tab is in view, and when it comes back into view. */
export function useTicks(everyMs: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const tick = () => document.hidden || setTicks((count) => count + 1);
    const timer = setInterval(tick, everyMs);
    document.addEventListener("visibilitychange", tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", tick);
    };
  }, [everyMs]);
  return ticks;
}
