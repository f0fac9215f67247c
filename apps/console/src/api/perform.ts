// Does an action, or rehearses it. Both go the same way, which is what makes a preview true.
import { createHash } from "node:crypto";
import {
  type AgentFS,
  AgentFSError,
  type Conflict,
  type ConflictSide,
  type Outcome,
  type SettleOptions,
} from "agentfs";
import { Inspector, type Sides } from "agentfs/internal";
import { isChosen, isEverything, KEYS } from "./choice.js";
import { type Action, type Proposal, undoTargetOf } from "./spans.js";

export const LISTED_CONFLICTS = 20;

export function hashOf(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);
}

/**
 * It covers the content, so that a choice never applies to what its maker did not see. A version stands in only for
 * content that is not given: halfway through an undo of several steps, it is a number that any other write moves on.
 */
export function idOf({ path, namespace, key, reason, base, ours, theirs }: Conflict): string {
  const identity = (side: ConflictSide | null | undefined) =>
    side && (side.text === undefined && key === undefined ? side : { ...side, version: undefined });
  return hashOf(path, namespace, key, reason, [base, ours, theirs].map(identity));
}

async function chosenIn(afs: AgentFS, action: Action): Promise<Pick<SettleOptions, "paths" | "withKeys">> {
  if (!("choice" in action) || !action.choice || isEverything(action.choice)) return {};
  const { choice } = action;
  const withKeys = isChosen(choice, KEYS);
  if ("only" in choice) return { paths: choice.only.filter((path) => path !== KEYS), withKeys };
  const { files, conflicts = [] }: Pick<Outcome, "files"> & Partial<Outcome> =
    action.kind === "merge"
      ? await afs.merge(action.from, { dryRun: true })
      : await new Inspector(afs).ownChange(undoTargetOf(action));
  const all = new Set([...files, ...conflicts].flatMap(({ path }) => path ?? []));
  return { paths: [...all].filter((path) => isChosen(choice, path)), withKeys };
}

type KeyAction = Extract<Action, { kind: "restore_key" }>;

/** History restores all keys or none, so one key is set or deleted like any other. */
async function restoreKey(afs: AgentFS, { namespace, key, to }: KeyAction, { dryRun, ifPlan }: SettleOptions) {
  const kv = afs.kv.namespace(namespace);
  const [now, value] = [await kv.getEntry(key), await (await afs.history.at(to)).kv.namespace(namespace).get(key)];
  const ifVersion = now?.version ?? 0;
  const plan = hashOf(ifVersion, value);
  if (ifPlan !== undefined && ifPlan !== plan) throw new AgentFSError("ECONFLICT", "the key has changed");
  const change = value === undefined ? "removed" : now ? "modified" : "added";
  const keys: Outcome["keys"] =
    JSON.stringify(now?.value) === JSON.stringify(value) ? [] : [{ namespace, key, change }];
  const write = () => (value === undefined ? kv.delete(key, { ifVersion }) : kv.set(key, value, { ifVersion }));
  const revision = dryRun || keys.length === 0 ? await afs.history.head() : (await write()).version;
  return { revision, files: [], keys, conflicts: [], skipped: [], plan };
}

export interface Performed extends Outcome {
  /** The conflicts on the way, settled or not. */
  readonly met: Conflict[];
}

/** With `counted`, the one choice for unlisted conflicts settles only those, and any other is left open. */
export async function perform(
  afs: AgentFS,
  proposal: Proposal,
  given: SettleOptions,
  counted?: readonly Conflict[],
): Promise<Performed> {
  const { action, choices = {}, listed = LISTED_CONFLICTS, unlisted } = proposal;
  const met: Conflict[] = [];
  if (action.kind === "restore_key") return { ...(await restoreKey(afs, action, given)), met };
  if (action.kind === "restore")
    return { ...(await afs.history.restore(action.to, { ...given, path: action.path })), met };

  const known = counted && new Set(counted.map(idOf));
  const resolve = (conflict: Conflict) => {
    const id = idOf(conflict);
    if (met.push(conflict) <= listed) return choices[id];
    return known?.has(id) === false ? undefined : unlisted;
  };
  const options = { ...given, resolve, ...(await chosenIn(afs, action)) };
  const outcome = await (action.kind === "merge"
    ? afs.merge(action.from, options)
    : afs.history.undo(undoTargetOf(action), options));
  return { ...outcome, met };
}

export async function rehearse(afs: AgentFS, proposal: Proposal): Promise<Performed & Sides> {
  const inspector = new Inspector(afs);
  const { action } = proposal;
  if (action.kind !== "restore_key") return inspector.dryRun((options) => perform(afs, proposal, options));
  // The plan is made first. If the key changes before the states are read, it is then too old, and is refused.
  const outcome = await perform(afs, proposal, { dryRun: true });
  return { ...outcome, before: await inspector.stateAt(), after: await inspector.stateAt(action.to) };
}
