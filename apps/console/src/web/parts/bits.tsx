import type { CallStatus } from "agentfs";
import type { ComponentChildren } from "preact";
import type { Author as Writer } from "../../api/authors.js";
import { number, plain, READ_ONLY, time } from "../format.js";
import { hrefBackTo } from "../navigation.js";
import { href, hrefWith, type Params } from "../route.js";
import { useSession } from "../session.js";
import { Icon } from "./icon.js";

type Children = { children?: ComponentChildren };

interface HeaderProps extends Children {
  readonly title: string;
  /** The title of the view that it lies within. */
  readonly within?: string;
  readonly badge?: ComponentChildren;
}

export function PageHeader({ title, within, badge, children }: HeaderProps) {
  return (
    <header class="page-header">
      <h1>
        {within && (
          <>
            <a class="muted" href={hrefBackTo(within.toLowerCase())}>
              {within}
            </a>
            <Icon name="right" />
          </>
        )}
        {title} {badge}
      </h1>
      {children && <div class="row">{children}</div>}
    </header>
  );
}

export function Card({ title, aside, children }: { title: string; aside?: ComponentChildren } & Children) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside && <div class="row muted">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

/** A column whose name begins with `>` holds numbers, and is set to the right. */
export function Table({ columns, kind = "", children }: { columns: string[]; kind?: string } & Children) {
  return (
    <div class="scroll">
      <table class={`table ${kind}`}>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name} scope="col" class={name.startsWith(">") ? "right" : undefined}>
                {name.replace(/^>/, "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Time({ at }: { at: number }) {
  const exact = new Date(at).toJSON();
  return (
    <time dateTime={exact} title={exact}>
      {time(at)}
    </time>
  );
}

export const STATUS_NAMES = { success: "Succeeded", error: "Failed", pending: "Running" };
const STATUS_ICONS = { success: "check", error: "close", pending: "clock", abandoned: "alert" } as const;

interface Status {
  readonly status: CallStatus;
  readonly exitCode?: number | null;
  readonly abandoned: boolean;
}

/** The record counts a command that ran as a success, whatever its exit code. A reader does not. */
function lookOf({ status, exitCode, abandoned }: Status) {
  if (abandoned) return { kind: "abandoned", name: "Abandoned" } as const;
  if (exitCode) return { kind: "error", name: `Failed with exit code ${exitCode}` } as const;
  return { kind: status, name: STATUS_NAMES[status] };
}

export function StatusMark(status: Status) {
  const { kind, name } = lookOf(status);
  return (
    <span class={`mark ${kind}`} role="img" aria-label={name} title={name}>
      <Icon name={STATUS_ICONS[kind]} />
    </span>
  );
}

export function StatusBadge(status: Status) {
  const { kind, name } = lookOf(status);
  return <span class={`badge ${kind}`}>{name}</span>;
}

/** Who made a revision, with a link to the call if there was one. */
export function Author({ agent, callId, tool, workspace }: Writer & { workspace?: string }) {
  if (agent === null) return <span class="muted">Pruned</span>;
  if (callId === null) return <span class="muted">agent {plain(agent)}</span>;
  return (
    <>
      <a href={href("call", { id: callId, ...(workspace && { workspace }) })}>{plain(tool ?? "call")}</a>{" "}
      <span class="muted">by {plain(agent)}</span>
    </>
  );
}

/** Opens the dialog of a change. In a read-only console that still previews it, and says why it cannot be confirmed. */
export function ActionLink({
  action,
  primary,
  children,
}: { action: Params | undefined; primary?: boolean } & Children) {
  const title = useSession().readOnly ? READ_ONLY : undefined;
  return (
    <a
      class={primary && !title ? "button primary" : "button"}
      href={action && hrefWith(action)}
      aria-disabled={!action}
      title={title}
    >
      {children}
    </a>
  );
}

function Step({ to, children }: { to: string | undefined } & Children) {
  return (
    <a class="button" href={to} aria-disabled={to === undefined}>
      {children}
    </a>
  );
}

/** For a list read from a cursor, which is kept in the address as `param`. */
export function CursorPager(props: {
  param: string;
  current?: string | number;
  next?: string | number;
  labels?: string[];
}) {
  const { param, current, next, labels = ["First page", "Next"] } = props;
  if (current === undefined && next === undefined) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <Step to={current === undefined ? undefined : hrefWith({ [param]: undefined })}>{labels[0]}</Step>
      <Step to={next === undefined ? undefined : hrefWith({ [param]: next })}>{labels[1]}</Step>
    </nav>
  );
}

/** For a list of known length. `param` counts from `base`. */
export function OffsetPager(props: {
  param: string;
  base?: number;
  page: { offset: number; size: number; total: number; hasMore?: boolean };
}) {
  const { param, base = 0 } = props;
  const { offset, size, total, hasMore } = props.page;
  if (offset === 0 && total <= size) return null;
  const at = (start: number) => hrefWith({ [param]: start > 0 ? start + base : undefined });
  return (
    <nav class="pager" aria-label="Pages">
      <span class="muted">
        {number(Math.min(offset + 1, total))}–{number(Math.min(offset + size, total))} of {number(total)}
        {hasMore && " or more"}
      </span>
      <Step to={offset > 0 ? at(offset - size) : undefined}>Previous</Step>
      <Step to={offset + size < total ? at(offset + size) : undefined}>Next</Step>
    </nav>
  );
}

/** Gives a form's fields in place of submitting it. */
export function submitted(handle: (fields: Record<string, string>, form: HTMLFormElement) => void) {
  return (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    handle(Object.fromEntries(new FormData(form)) as Record<string, string>, form);
  };
}
