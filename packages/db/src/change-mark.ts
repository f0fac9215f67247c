import type { AgentDB } from "./agent-db.js";

/**
 * Gives a number that is the same as before only if nothing has been committed since, on any connection. It is much
 * quicker than a `get`, never throws, and gives nothing when it cannot tell at once.
 */
export type ChangeMark = () => number | undefined;

/** By the adapter itself. A wrapper round one may send reads elsewhere, or want to see each, and so inherits none. */
export const changeMarks = new WeakMap<AgentDB, ChangeMark>();
