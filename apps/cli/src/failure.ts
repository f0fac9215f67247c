import { AgentFSError } from "agentfs";
import { keyHint } from "./encryption.js";
import { describeConflicts } from "./terminal/changes.js";
import { toJson } from "./terminal/format.js";
import { Output } from "./terminal/output.js";

/** Words that commander accepts, and that still make no command. */
export class UsageError extends Error {}

export function hasCode(error: unknown, ...codes: string[]): error is AgentFSError {
  return codes.includes((error as { code?: string } | undefined)?.code ?? "");
}

const hints = new WeakMap<object, readonly string[]>();

/** Adds what to do next to an error. */
export function withHint<T extends Error>(error: T, ...lines: string[]): T {
  hints.set(error, lines);
  return error;
}

/** Only a fault of agentfs itself gets a stack trace. */
export function report(thrown: unknown, json: boolean): void {
  const error: NodeJS.ErrnoException = thrown instanceof Error ? thrown : new Error(String(thrown));
  const out = new Output(json);
  if (error.name === "AbortError") {
    process.exitCode = 130;
    out.note("agentfs: interrupted");
    return;
  }
  process.exitCode = error instanceof UsageError ? 2 : 1;
  const { code = error instanceof UsageError ? "EINVAL" : "EIO" } = error;
  const { conflicts, key, reason } = error as Partial<AgentFSError>;
  const message = messageOf(error);
  const hint = hints.get(error) ?? keyHint(reason);
  if (json) {
    const fields = { code, message: message ?? error.message, path: error.path, key, conflicts };
    out.note(toJson({ error: { ...fields, hint: hint.join("\n") || undefined } }));
  } else if (message === undefined) {
    out.note("agentfs: internal error", ...String(error.stack).split("\n"));
  } else {
    out.note(`agentfs: ${message}`, ...describeConflicts(conflicts ?? []), ...hint);
  }
}

function messageOf(error: NodeJS.ErrnoException): string | undefined {
  const about = (subject: string | undefined, reason: string) =>
    `${subject ? `${subject}: ` : ""}${reason} (${error.code})`;
  if (error instanceof AgentFSError) return about(error.path ?? error.key, error.reason);
  if (error.syscall) return about(error.path, /^\w+: ([^,]+)/.exec(error.message)?.[1] ?? error.message);
  return error instanceof UsageError ? error.message : undefined;
}
