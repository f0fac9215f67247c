import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Output } from "./request.js";

export interface Session extends Output<"session"> {
  readonly workspace: string;
  /** The head. It is the stamp for queries about files and keys. */
  readonly revision: number;
  /** Moves when a purge changes the past, or the workspace is made anew. Every query follows it. */
  readonly epoch: string;
  /** The stamp for what can change without a revision: calls, runs, snapshots, workspaces, and keys that expire. */
  readonly activity: string;
  /** How many changes this page has made. */
  readonly changesMade: number;
  /** Says what a change did, and reads everything again at once. */
  announce(message: ComponentChildren): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);
export const useSession = () => useContext(SessionContext) as Session;
