import type { Limits } from "../limits.js";
import type { Mount } from "../mounts.js";
import type { Paths } from "../paths.js";
import type { Policy } from "../policy.js";

/** What one call works within. */
export interface Scope {
  readonly mounts: readonly Mount[];
  readonly policy: Policy;
  readonly paths: Paths;
  readonly limits: Limits;
  readonly signal?: AbortSignal;
}
