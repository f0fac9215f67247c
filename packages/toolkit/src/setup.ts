import type { Commands } from "./execute/commands.js";
import type { Mask } from "./execute/secrets.js";
import type { Limits } from "./limits.js";
import type { Mount } from "./mounts.js";
import type { Paths } from "./paths.js";
import type * as Api from "./types.js";

export type Closer = () => Promise<unknown>;
export type Backend = Api.DiskOptions | Api.MemoryOptions | Api.SandboxOptions;

/** A toolkit's options, checked, with defaults filled in and storage opened. */
export interface Setup {
  /** The mount at `/`, or the named ones. One for saved outputs may be added later. */
  readonly mounts: Mount[];
  readonly commands?: Commands;
  /** The temporary folder for saved outputs, if it was made in advance so that commands see it. */
  readonly outputsFolder?: string;
  /** Keeps the values of `env` out of the audit log. */
  readonly mask?: Mask;
  readonly toolset: Api.Toolset;
  readonly extraTools: readonly string[];
  readonly search: boolean;
  readonly paths: Paths;
  readonly deny: readonly string[];
  readonly limits: Limits;
  readonly workspaceAwareness: Required<Api.WorkspaceAwareness>;
  readonly vision?: { readonly describe?: Api.DescribeImage };
  readonly recorder?: Api.ToolkitOptions["recorder"];
  readonly directory: string;
  /** Run on close, last first. */
  readonly closers: Closer[];
}
