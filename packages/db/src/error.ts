export type ErrorCode =
  | "E2BIG"
  | "EACCES"
  | "EBUSY"
  | "EDQUOT"
  | "EEXIST"
  | "EFBIG"
  | "EINVAL"
  | "EIO"
  | "EISDIR"
  | "ELOOP"
  | "ENAMETOOLONG"
  | "ENOENT"
  | "ENOSPC"
  | "ENOTDIR"
  | "ENOTEMPTY"
  | "ENOTSUP"
  | "EPERM"
  | "EROFS"
  | "ETIMEDOUT"
  | "ECLOSED"
  | "ECONFLICT"
  | "EFORMAT"
  | "EPRUNED"
  | "EUNAVAILABLE"
  | "EUNCERTAIN";

/** A file or a key as one side of a conflict has it. */
export interface ConflictSide {
  readonly version: number;
  readonly path?: string;
  readonly type?: "file" | "directory" | "symlink";
  readonly mode?: number;
  readonly size?: number;
  /** A file's text or a link's target. Absent for a binary or very large file. */
  readonly text?: string;
  /** A key's value. */
  readonly value?: unknown;
}

/** One path or key that stood in the way. In a merge or an undo, a side where it does not exist is `null`. */
export interface Conflict {
  readonly path?: string;
  readonly namespace?: string;
  readonly key?: string;
  readonly reason: string;
  readonly base?: ConflictSide | null;
  readonly ours?: ConflictSide | null;
  readonly theirs?: ConflictSide | null;
}

export interface ErrorDetails {
  readonly operation?: string;
  readonly path?: string;
  readonly key?: string;
  readonly conflicts?: readonly Conflict[];
  readonly cause?: unknown;
}

const BRAND = Symbol.for("agentfs.error");

/** The one error class. `instanceof` also recognises errors from another installed copy of this package. */
export class AgentFSError extends Error {
  readonly code: ErrorCode;
  /** The message without its code, operation and subject. */
  readonly reason: string;
  declare readonly operation?: string;
  declare readonly path?: string;
  declare readonly key?: string;
  declare readonly conflicts?: readonly Conflict[];

  constructor(code: ErrorCode, reason: string, details: ErrorDetails = {}) {
    const { cause, ...fields } = details;
    super(describe(code, reason, details), cause === undefined ? undefined : { cause });
    this.code = code;
    this.reason = reason;
    Object.assign(this, Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)));
  }

  static override [Symbol.hasInstance](value: unknown): value is AgentFSError {
    return typeof value === "object" && value !== null && BRAND in value;
  }

  static {
    Object.defineProperties(AgentFSError.prototype, {
      name: { value: "AgentFSError", writable: true, configurable: true },
      [BRAND]: { value: true },
    });
  }
}

const SHOWN_CHARACTERS = 200;

function describe(code: string, reason: string, { operation, path, key }: ErrorDetails): string {
  const subject = path ?? key;
  const shown = subject && subject.length > SHOWN_CHARACTERS ? `${subject.slice(0, SHOWN_CHARACTERS)}…` : subject;
  const where = [operation, shown === undefined ? undefined : JSON.stringify(shown)].filter(Boolean).join(" ");
  return where ? `${code}: ${reason}, ${where}` : `${code}: ${reason}`;
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is AgentFSError {
  return error instanceof AgentFSError && codes.includes(error.code);
}

/** Names the operation and subject in an error of ours that was raised too deep to know them. */
export function inContext(error: unknown, context: ErrorDetails): unknown {
  if (!(error instanceof AgentFSError) || error.operation !== undefined) return error;
  const { path = context.path, key = context.key, conflicts, cause } = error;
  return new AgentFSError(error.code, error.reason, { operation: context.operation, path, key, conflicts, cause });
}
