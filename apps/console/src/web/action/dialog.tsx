// Previews an undo, a restore or a merge. The preview stands still while it is open, and its plan goes with the
// confirmation. So what is done is what was shown, or else nothing is done and the user is asked again.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ChangePage } from "../../api/changes.js";
import type { Action } from "../../api/spans.js";
import { counted, filesAndKeys, number, plain, READ_ONLY } from "../format.js";
import { Modal } from "../parts/modal.js";
import { Loaded, Problem } from "../parts/states.js";
import { type Failure, type Output, request } from "../request.js";
import { Change, rowIdOf } from "../review/change.js";
import { NothingToMerge, Skipped } from "../review/notes.js";
import { href, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { choiceOf, TICKS, targetOf } from "../work.js";
import { Conflicts, type Settlement } from "./conflicts.js";
import { wordsFor } from "./words.js";

const UNWRITTEN_SHOWN = 3;
const PARAMS = ["undo", "restore", "only", "merge", "restoreKey", "seen"];

/** An address can ask for the dialog, but only its button changes anything. */
export function ActionDialog() {
  const params = useParams();
  const { undo, restore, only, merge, restoreKey, namespace = "", key = "" } = params;
  let action: Action;
  if (undo) action = { kind: "undo", ...targetOf(undo), choice: choiceOf(params) };
  else if (merge) action = { kind: "merge", from: merge, choice: choiceOf(params) };
  else if (restore) action = { kind: "restore", to: restore, path: only };
  else if (restoreKey) action = { kind: "restore_key", to: restoreKey, namespace, key };
  else return null;
  return <Dialog key={JSON.stringify(action)} action={action} />;
}

function Dialog({ action }: { action: Action }) {
  const { workspace, readOnly, activity, announce } = useSession();
  const [opened] = useState(() => performance.now());
  const [settlement, setSettlement] = useState<Settlement>({ choices: {} });
  const [offset, setOffset] = useState(0);
  const [attempt, setAttempt] = useState<{ running?: boolean; error?: Failure }>({});
  const preview = useQuery("preview", { action, ...settlement, offset }, undefined, opened);
  const folders = useQuery("folders", {}, activity).data ?? [];
  const { data } = preview;
  const { title, verb, done, about, sides } = wordsFor(action, workspace);

  // A review tells what it showed. Otherwise that is the first preview.
  const seen = useRef(useParams().seen);
  seen.current ??= data?.basis;
  const wasRefused = attempt.error?.code === "ECONFLICT";
  const hasChanged = wasRefused || (data !== undefined && data.basis !== seen.current);

  const confirm = async () => {
    if (!data) return false;
    setAttempt({ running: true });
    try {
      const result = await request("apply", {
        workspace,
        ...data.proposal,
        ifPlan: data.plan,
        stamp: data.changes.stamp,
      });
      announce(<Outcome done={done} result={result} />);
      return true;
    } catch (error) {
      await preview.refetch();
      setAttempt({ error: error as Failure });
      return false;
    }
  };

  const hasWork = data !== undefined && data.changes.total + data.conflicts.length > 0;
  const isBusy = preview.isFetching || attempt.running;
  const status = readOnly ? READ_ONLY : data?.unsettled ? `${counted(data.unsettled, "conflict")} to settle` : "";
  return (
    <Modal
      {...{ title, about, verb, status }}
      params={PARAMS}
      spends={TICKS}
      isWide={Boolean(data?.conflicts.length)}
      isReady={hasWork && data.unsettled === 0 && !isBusy && !readOnly}
      onConfirm={confirm}
    >
      {"run" in action && <Request run={action.run} />}
      {hasChanged && !attempt.running && <AskedAgain key={data?.basis} wasRefused={wasRefused} />}
      {attempt.error && !wasRefused && <Problem error={attempt.error} />}
      <Loaded query={preview}>
        {(plan) => (
          <>
            {sides && plan.conflicts.length > 0 && (
              <Conflicts preview={plan} {...{ sides, settlement }} onChange={setSettlement} />
            )}
            {plan.changes.total > 0 && <Planned page={plan.changes} span={plan.proposal} onPage={setOffset} />}
            {!hasWork && <WhyNothing action={action} />}
            <Skipped title="Left as it is" paths={plan.skipped} />
            {hasWork && folders.length > 0 && (
              <p class="muted subject">
                The real files in <span class="mono">{plain(folders.map(({ root }) => root).join(", "))}</span> change
                too.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Modal>
  );
}

/** The list of runs is live, so a row can move under the pointer. */
function Request({ run }: { run: string }) {
  const { data } = useQuery("run", { id: run }, useSession().activity);
  return (
    data && (
      <p class="subject">
        <strong>{plain(data.request || data.name)}</strong> <span class="muted">by {plain(data.agent)}</span>
      </p>
    )
  );
}

/** It takes the focus, so that a key that is still held cannot confirm what is new. */
function AskedAgain({ wasRefused }: { wasRefused: boolean }) {
  const note = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => note.current?.focus(), []);
  return (
    <p ref={note} class="banner warning" role="alert" tabIndex={-1}>
      This has changed since you looked{wasRefused && ", so nothing was done"}. Here is what it would do now.
    </p>
  );
}

function Outcome({ done, result: { call, files, keys, unwritten } }: { done: string; result: Output<"apply"> }) {
  return (
    <>
      {done}: {filesAndKeys(files, keys)} changed.{" "}
      {unwritten
        .slice(0, UNWRITTEN_SHOWN)
        .map(({ path, reason }) => `In the folder, ${plain(path)}: ${plain(reason)}. `)}
      {unwritten.length > UNWRITTEN_SHOWN && `And ${number(unwritten.length - UNWRITTEN_SHOWN)} more. `}
      <a href={href("call", { id: call })}>View</a>
    </>
  );
}

function Planned(props: { page: ChangePage; span: Output<"preview">["proposal"]; onPage(offset: number): void }) {
  const { page, span, onPage } = props;
  const { rows, offset, size, total, stamp } = page;
  return (
    <section aria-label="What will change">
      <h3>{counted(total, "change")}</h3>
      <div class="planned">
        {rows.map((change) => (
          <Change key={rowIdOf(change)} change={change} pinned={{ span, stamp }} />
        ))}
        {total > size && (
          <div class="pager">
            <span class="muted">
              {number(offset + 1)}–{number(offset + rows.length)} of {number(total)}
            </span>
            <button type="button" disabled={offset === 0} onClick={() => onPage(offset - size)}>
              Previous
            </button>
            <button type="button" disabled={offset + size >= total} onClick={() => onPage(offset + size)}>
              Next
            </button>
          </div>
        )}
      </div>
    </section>
  );
}

function WhyNothing({ action }: { action: Action }) {
  if (action.kind === "merge") return <NothingToMerge from={action.from} />;
  const why =
    action.kind === "undo"
      ? "What it wrote here has been undone, or later work has already removed or replaced it."
      : "It is the same now as it was then.";
  return <p>Nothing would change. {why}</p>;
}
