import type { AgentFS } from "@agentfs/core";
import type { RunEnd, ToolCalls } from "@agentfs/recorder";
import type { Limits as CommandLimits, ExecutorChoice } from "@agentfs/sandbox";
import type { Limits } from "./limits.js";

/** `public` reads, lists and searches. `agent` also writes, edits and makes folders. `creator` also removes and moves. */
export type Trust = "public" | "agent" | "creator";

/** `files` is `read_file` and its kin. `mounts` is `fs_read` and its kin. */
export type Toolset = "files" | "mounts";

/** Variables for `execute`. */
export type Env = Readonly<Record<string, string>>;

/** A workspace that the toolkit opens, and closes with itself. It needs `createToolkit` from `agentfs/toolkit`. */
export interface StoreLocation {
  /** A path or a URL. */
  readonly db?: string;
  readonly workspace?: string;
  readonly agent?: string;
  readonly mountPoint?: string;
}

export interface DiskOptions {
  readonly type?: "disk";
  /** Created if need be. Default `.agentfs/files`. */
  readonly baseDirectory?: string;
  /** Lets creator turns run commands on the host, with no isolation. */
  readonly allowExecute?: boolean;
  readonly env?: Env;
  readonly limits?: Partial<Pick<CommandLimits, "timeoutMs" | "maxTimeoutMs" | "maxOutputBytes" | "maxParallel">>;
}

export interface MemoryOptions {
  readonly type: "memory";
  readonly env?: Env;
}

/** How `execute` runs commands in a sandbox. */
export interface CommandOptions {
  /** Default: bubblewrap if it works here, or else just-bash. */
  readonly executor?: ExecutorChoice;
  readonly env?: Env;
  readonly limits?: Partial<CommandLimits>;
  /** Lets the commands of agent turns remove files in a deletable store, where that can be undone. Default false. */
  readonly allowRemove?: boolean;
}

export interface SandboxOptions extends CommandOptions {
  readonly type: "sandbox";
  /** Where the files are kept. Without it they are gone on close. */
  readonly store?: AgentFS | StoreLocation;
}

/** A host folder (`path`) or a workspace (`store`). It is read-only unless marked. */
export interface MountOptions {
  readonly name: string;
  readonly path?: string;
  readonly store?: AgentFS | StoreLocation;
  readonly writable?: boolean;
  /** Has effect only with `writable`. */
  readonly deletable?: boolean;
  /** Gitignore patterns, from this mount's root. */
  readonly deny?: readonly string[];
}

/** Answers `query` about an image. Its text is the result of `read_image`. */
export type DescribeImage = (
  dataUrl: string,
  query: string,
  options: { readonly signal?: AbortSignal },
) => string | Promise<string>;

export interface WorkspaceAwareness {
  /** Whether `turn.context()` has a catalog. Default true. */
  readonly enabled?: boolean;
  /** Default 24. */
  readonly maxEntries?: number;
  /** Default 4. */
  readonly maxDepth?: number;
}

/** `db`, `workspace` and `agent` are defaults for each `store` that is given by its location. */
export interface ToolkitOptions extends Omit<StoreLocation, "mountPoint"> {
  /** One writable, deletable mount at `/`. `true` is the disk. */
  readonly filesystem?: AgentFS | boolean | DiskOptions | MemoryOptions | SandboxOptions;
  readonly mounts?: readonly MountOptions[];
  /** With `mounts`, adds `execute`, in a sandbox that shows them side by side. */
  readonly sandbox?: boolean | CommandOptions;
  /** Default `files` with `filesystem`, and `mounts` with `mounts`. */
  readonly toolset?: Toolset;
  /** File tools to offer beside the mount tools, which can neither edit a file nor search its text. */
  readonly extraTools?: readonly ("edit_file" | "grep" | "move_file")[];
  /** Adds `search_files`, which ranks the files of workspaces. Folders on disk have no index. */
  readonly search?: boolean;
  /** Gitignore patterns for paths that no tool may see or change. */
  readonly deny?: readonly string[];
  /** Adds `read_image`. With `true` its result holds the image itself. */
  readonly vision?: boolean | DescribeImage | { readonly describe: DescribeImage };
  /** Records the calls that no `AgentFS` of their own records: those on disk and in memory. */
  readonly recorder?: AgentFS | ToolCalls;
  readonly workspaceAwareness?: WorkspaceAwareness;
  readonly limits?: Partial<Limits>;
  /** The agent's directory, from which relative host paths resolve. Default: the working directory. */
  readonly directory?: string;
}

/** An image for `read_image`, from a host file (`path`) or from `data`: bytes, base64 or a data URL. */
export interface Attachment {
  /** Default: the file's name, or the id. */
  readonly name?: string;
  /** Default `image-1`, `image-2` and so on. */
  readonly id?: string;
  readonly path?: string;
  readonly data?: Uint8Array | string;
}

export interface TurnOptions {
  readonly trust: Trust;
  readonly attachments?: readonly Attachment[];
  /** The name of the turn's run. Default `turn`. A turn that joins the run around it ignores this and the next two. */
  readonly name?: string;
  /** The request, such as the user's message. */
  readonly input?: unknown;
  /** Your own id for the conversation. */
  readonly thread?: string | null;
}

export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  /** JSON Schema. */
  readonly inputSchema: {
    readonly type: "object";
    readonly properties: Record<string, object>;
    readonly required?: string[];
    readonly additionalProperties: false;
  };
}

export interface CallOptions {
  /** The framework's own id for the call. */
  readonly externalId?: string;
  readonly signal?: AbortSignal;
}

export interface ToolImage {
  readonly mediaType: "image/png" | "image/jpeg" | "image/webp";
  /** Base64. */
  readonly data: string;
}

export interface ToolResult {
  /** The id under which the call is recorded, and by which it is undone. Empty if there was no room to record and run it. */
  readonly id: string;
  readonly text: string;
  readonly isError: boolean;
  readonly images?: readonly ToolImage[];
}

export interface Eviction {
  /** The output itself, or a preview and how to read the rest. */
  readonly text: string;
  /** Where the output was saved. */
  readonly path?: string;
}

/** What a model may do while it answers one message. */
export interface Turn {
  readonly trust: Trust;
  /** The run that its calls belong to: the one around it, or else its own, which is recorded with its first call. */
  readonly runId: string;
  /** Only those that this turn may use. */
  readonly tools: readonly ToolDefinition[];
  /** A model's mistake never throws: it gives `isError`, and a text that says what to do next. */
  call(name: string, input?: unknown, options?: CallOptions): Promise<ToolResult>;
  /** The policy and a catalog of the workspace, for the prompt. */
  context(): Promise<string>;
  /** Lets `read_image` look at an image that one of your tools made. Tell the model the id. */
  attach(attachment: Attachment): { id: string; name: string };
  /** Saves another tool's output if it is too long for a prompt. What is no string is taken as JSON. */
  evict(externalId: string | undefined, output: unknown): Promise<Eviction>;
  /** Records how the turn's own run ended. Without it, the run is pending until the toolkit is closed. */
  end(outcome?: RunEnd): Promise<void>;
}

export interface MountSummary {
  /** Empty for the mount at `/`. */
  readonly name: string;
  readonly type: "disk" | "database" | "memory";
  /** The host folder, or the workspace's name. */
  readonly location?: string;
  readonly writable: boolean;
  readonly deletable: boolean;
  readonly deny: readonly string[];
}

/** Plain JSON, for an operator. It holds host paths, so it is not for a model. */
export interface ToolkitSummary {
  readonly toolset: Toolset;
  readonly mounts: readonly MountSummary[];
  readonly deny: readonly string[];
  readonly limits: Limits;
  readonly workspaceAwareness: Required<WorkspaceAwareness>;
  /** Present if `execute` is on. */
  readonly execute?: {
    readonly executor: string;
    readonly limits: CommandLimits;
    /** Present if an executor that was listed earlier cannot be used here. */
    readonly passedOver?: readonly { readonly executor: string; readonly reason: string }[];
  };
  readonly tools: Readonly<Record<Trust, readonly string[]>>;
}

export interface Toolkit extends AsyncDisposable {
  turn(options: TurnOptions): Turn;
  summary(): ToolkitSummary;
  /** Removes saved outputs, by default all of them, and gives their number. */
  cleanOutputs(options?: { readonly olderThanMs?: number }): Promise<number>;
  /** Ends running commands, waits for running calls, and closes what the toolkit opened. An `AgentFS` that it was given stays open. */
  close(): Promise<void>;
}
