import { useKeys } from "agentfs/internal";

/** Anything shorter would be found all over ordinary text. */
const MIN_HIDDEN_LENGTH = 4;

/** The files that go by another key than AGENTFS_KEY, or by none. */
const exceptions = new Map<string, string | undefined>();

const given: { key?: string; targetKey?: string } = {};

/** Moves the keys out of the environment, so that no child of this process inherits them. */
export function takeKeys(): void {
  const { AGENTFS_KEY: key, AGENTFS_TARGET_KEY: targetKey } = process.env;
  delete process.env.AGENTFS_KEY;
  delete process.env.AGENTFS_TARGET_KEY;
  Object.assign(given, { key, targetKey });
  useKeys({
    keyOf: (file) => (exceptions.has(file) ? exceptions.get(file) : key),
    hidden: [key ?? "", targetKey ?? ""]
      .filter(({ length }) => length >= MIN_HIDDEN_LENGTH)
      .map((text) => new RegExp(text.replace(/[^\w]/g, "\\$&"))),
  });
}

export function hasKey(): boolean {
  return given.key !== undefined;
}

/** A transfer is how a plain file gets a key, and how a key is changed or dropped. */
export function allowRekeying(source: { file: string; isPlain: boolean }, target: string): void {
  if (source.isPlain && source.file !== target) exceptions.set(source.file, undefined);
  if (given.targetKey !== undefined) exceptions.set(target, given.targetKey || undefined);
}

/** What to do about an error that a key caused. */
export function keyHint(reason: string | undefined): string[] {
  if (reason?.startsWith("the database is encrypted")) return ["The command takes the key from AGENTFS_KEY."];
  if (!reason?.startsWith("the database's key") && !reason?.startsWith("a key was given")) return [];
  return ["The key is AGENTFS_KEY. Unset it to work on a plain file."];
}
