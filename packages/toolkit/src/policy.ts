import { posix } from "node:path";
import { SCRATCH_PREFIX } from "@agentfs/host";
import { type FileType, isWithin, mountOf, toInner } from "@agentfs/tree";
import ignore from "ignore";
import type { Mount } from "./mounts.js";
import type { Paths } from "./paths.js";
import { ToolError } from "./tool-error.js";
import type { Trust } from "./types.js";

/** A move is a `remove` at its source and a `write` at its destination. */
export type Change = "write" | "remove";

/** What is at a path, or is about to be. */
export interface Subject {
  readonly type: FileType;
  readonly mode?: number;
}

/** Least first. */
export const TRUST_LEVELS = ["public", "agent", "creator"] as const;
export const OUTPUTS = "tool_outputs";

/** A saved output carries its turn's trust in its mode, so that every process and every fork can tell. */
export const OUTPUT_MODES: Record<Trust, number> = { public: 0o644, agent: 0o640, creator: 0o600 };

const NEEDS: Record<Change, Trust> = { write: "agent", remove: "creator" };

function atLeast(trust: Trust, needed: Trust): boolean {
  return TRUST_LEVELS.indexOf(trust) >= TRUST_LEVELS.indexOf(needed);
}

export function isOutput(path: string): boolean {
  return posix.basename(posix.dirname(path)).toLowerCase() === OUTPUTS;
}

/** On a disk that keeps no modes, the trust is in the name. */
function trustOfOutput(path: string, mode = OUTPUT_MODES.public): Trust {
  const named = TRUST_LEVELS.find((trust) => path.toLowerCase().endsWith(`.${trust}.txt`));
  if (named) return named;
  if (mode & 0o004) return "public";
  return mode & 0o040 ? "agent" : "creator";
}

/** Every rule on what a turn may see and change: trust, mount flags and deny patterns. Paths are virtual. */
export class Policy {
  readonly trust: Trust;
  readonly #mounts: readonly Mount[];
  readonly #deny: readonly string[];
  readonly #paths: Paths;
  /** Made for each turn, since a matcher remembers every path it has seen. */
  readonly #matchers = new Map<readonly string[], ignore.Ignore>();

  constructor(
    { mounts, deny, paths }: { mounts: readonly Mount[]; deny: readonly string[]; paths: Paths },
    trust: Trust,
  ) {
    this.trust = trust;
    this.#mounts = mounts;
    this.#deny = deny;
    this.#paths = paths;
  }

  /** Policies with the same key hide the same paths. */
  get key(): string {
    return JSON.stringify([this.trust, this.#deny, this.#mounts.map(({ at, deny }) => [at, deny])]);
  }

  /** Whether the change can be made in that mount, or without one in any. */
  allows(change: Change, mount?: Mount): boolean {
    const fits = ({ writable, deletable }: Mount) => writable && (deletable || change === "write");
    return atLeast(this.trust, NEEDS[change]) && (mount ? [mount] : this.#mounts).some(fits);
  }

  /** It follows no link: ask about the path as spelt, and about where it leads. */
  hides(path: string, { type, mode }: Subject): boolean {
    if (path.includes(`/${SCRATCH_PREFIX}`)) return true;
    if (type === "file" && isOutput(path) && !atLeast(this.trust, trustOfOutput(path, mode))) return true;
    // A broad pattern must not keep a model from the outputs that it is sent to read.
    if (path === `/${OUTPUTS}` || (posix.dirname(path) === `/${OUTPUTS}` && path.endsWith(".txt"))) return false;
    const mount = mountOf(this.#mounts, path);
    const inner = mount ? toInner(mount, path) : path;
    const denies = (patterns: readonly string[], at: string) => this.#matches(patterns, at, type === "directory");
    return (
      denies(this.#deny, path) || (mount !== undefined && (denies(this.#deny, inner) || denies(mount.deny, inner)))
    );
  }

  /** Why the change is forbidden, or nothing if it is allowed. It follows no link, and looks into no folder. */
  forbids(change: Change, path: string, subject: Subject): ToolError | undefined {
    const mount = mountOf(this.#mounts, path);
    const refuse = (why: string) => new ToolError("EACCES", `${this.#paths.quote(path)} ${why}`);
    const verb = change === "write" ? "changed" : "removed or moved";
    if (!atLeast(this.trust, NEEDS[change])) {
      return refuse(`cannot be ${verb} in a turn of ${this.trust} trust. Tell the user what you would do.`);
    }
    if (change === "write" && isWithin(path.toLowerCase(), `/${OUTPUTS}`)) {
      return refuse("is kept for saved tool outputs. Write somewhere else.");
    }
    if (!mount || !this.allows(change, mount)) {
      const others = this.#mounts.filter((other) => this.allows(change, other));
      const names = others.map((other) => this.#paths.quote(other.at)).join(" or ");
      const advice = change === "write" && names ? `Write under ${names}.` : "Leave it, or tell the user.";
      if (!mount) return refuse(`is not inside a mount. ${advice}`);
      return refuse(`is on a mount that is ${mount.writable ? "not deletable" : "read-only"}. ${advice}`);
    }
    if (change === "remove" && path === mount.at)
      return refuse(`is a mount, and cannot be ${verb}. Name a path in it.`);
    return this.hides(path, subject) ? this.unavailable(path) : undefined;
  }

  check(change: Change, path: string, subject: Subject): void {
    const refusal = this.forbids(change, path, subject);
    if (refusal) throw refusal;
  }

  /** The same whether or not something is there. */
  unavailable(path: string): ToolError {
    return new ToolError("EACCES", `${this.#paths.quote(path)} is not available to tools. Use another path.`);
  }

  /** Case and Unicode form are ignored, since some disks ignore them. */
  #matches(patterns: readonly string[], path: string, isFolder: boolean): boolean {
    if (patterns.length === 0 || path === "/") return false;
    let matcher = this.#matchers.get(patterns);
    if (!matcher) {
      matcher = ignore({ allowRelativePaths: true }).add(patterns.join("\n").normalize());
      this.#matchers.set(patterns, matcher);
    }
    return matcher.ignores(`${path.slice(1).normalize()}${isFolder ? "/" : ""}`);
  }
}
