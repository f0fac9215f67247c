import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { leaveDialog } from "../navigation.js";

interface Props {
  readonly title: string;
  readonly about: string;
  /** The parameters of the address that hold it open. */
  readonly params: readonly string[];
  /** Those that a confirmation uses up. */
  readonly spends?: readonly string[];
  readonly isWide?: boolean;
  /** Why it cannot be confirmed yet. */
  readonly status?: string;
  readonly verb: string;
  readonly isReady: boolean;
  /** Resolves to whether the dialog is to close. */
  readonly onConfirm: () => Promise<boolean>;
  readonly children?: ComponentChildren;
}

export function Modal(props: Props) {
  const { title, about, params, spends = [], isWide, status, verb, isReady, onConfirm, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (outcome?: "confirmed") => dialog.current?.close(outcome);
  return (
    <dialog
      ref={dialog}
      class={isWide ? "wide" : undefined}
      aria-labelledby="dialog-title"
      onClose={() => leaveDialog(params, dialog.current?.returnValue ? spends : [])}
    >
      <header>
        <h2 id="dialog-title">{title}</h2>
        <p class="muted">{about}</p>
      </header>
      {children && <div class="dialog-body">{children}</div>}
      <footer>
        <span class="muted">{status}</span>
        <button type="button" onClick={() => close()}>
          Cancel
        </button>
        <button
          type="button"
          class="primary"
          disabled={!isReady}
          onClick={async () => (await onConfirm()) && close("confirmed")}
        >
          {verb}
        </button>
      </footer>
    </dialog>
  );
}
