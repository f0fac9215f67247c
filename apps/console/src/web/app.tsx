import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { plain } from "./format.js";
import { ActionDialog } from "./parts/action-dialog.js";
import { Icon } from "./parts/icon.js";
import { Sidebar } from "./parts/sidebar.js";
import { Empty, Problem } from "./parts/states.js";
import type { Output } from "./request.js";
import { href, type Route, RouteContext, useAddress } from "./route.js";
import { SessionContext, useTicks } from "./session.js";
import { useQuery } from "./use-query.js";
import { CallView } from "./views/call.js";
import { CapabilitiesView } from "./views/capabilities.js";
import { CompareView } from "./views/compare.js";
import { FilesView } from "./views/files/files.js";
import { KeysView } from "./views/keys.js";
import { TimelineView } from "./views/timeline/timeline.js";
import { WorkspacesView } from "./views/workspaces.js";

const PULSE_MS = 1000;
/** What the pulse cannot see, such as a new snapshot, is read again once in so many pulses. */
const PULSES_PER_SWEEP = 10;

const VIEWS = new Map<string, { title: string; section?: string; View: ComponentType }>([
  ["timeline", { title: "Timeline", View: TimelineView }],
  ["call", { title: "Call", section: "timeline", View: CallView }],
  ["files", { title: "Files", View: FilesView }],
  ["keys", { title: "Keys", View: KeysView }],
  ["workspaces", { title: "Workspaces", View: WorkspacesView }],
  ["compare", { title: "Compare", section: "workspaces", View: CompareView }],
  ["capabilities", { title: "Capabilities", View: CapabilitiesView }],
]);

const NOT_FOUND = {
  title: "Not found",
  section: undefined,
  View: () => (
    <Empty title="There is no such view">
      <a href={href("timeline")}>Go to the timeline</a>
    </Empty>
  ),
};

export function App() {
  const route = useAddress();
  const { data, error } = useQuery("session", {});
  if (!data) return error ? <Problem error={error} /> : null;
  const workspace = route.params.workspace ?? data.home;
  return (
    <RouteContext.Provider value={route}>
      <Workspace key={workspace} route={route} settings={data} workspace={workspace} />
    </RouteContext.Provider>
  );
}

function Workspace({ route, settings, workspace }: { route: Route; settings: Output<"session">; workspace: string }) {
  const ticks = useTicks(PULSE_MS);
  const [notice, setNotice] = useState<{ count: number; message?: ComponentChildren }>({ count: 0 });
  const { data: pulse, error } = useQuery("pulse", {}, `${ticks} ${notice.count}`);
  const { title, section = route.view, View } = VIEWS.get(route.view) ?? NOT_FOUND;
  const main = useRef<HTMLElement>(null);
  const dismiss = () => setNotice(({ count }) => ({ count }));

  useEffect(() => {
    document.title = `${title} · ${plain(workspace)} · agentfs`;
    main.current?.focus({ preventScroll: true });
    dismiss();
  }, [title, route.params.id]);

  // Another page of a list begins at its top.
  const { id, cursor, after, offset } = route.params;
  useEffect(() => {
    for (const pane of document.querySelectorAll("main, .pane-body")) pane.scrollTo(0, 0);
  }, [title, id, cursor, after, offset]);

  const session = {
    ...settings,
    workspace,
    revision: pulse?.revision ?? 0,
    activity: [pulse?.revision, pulse?.calls, notice.count, Math.floor(ticks / PULSES_PER_SWEEP)].join(),
    announce: (message: ComponentChildren) => setNotice(({ count }) => ({ count: count + 1, message })),
  };
  return (
    <SessionContext.Provider value={session}>
      <div class="shell">
        <Sidebar section={section} connected={!error} />
        <main ref={main} tabIndex={-1}>
          {error && <Problem error={error} />}
          {pulse && <View />}
          {pulse && <ActionDialog />}
        </main>
        <div class="notices" role="status">
          {notice.message && (
            <div class="notice">
              <Icon name="check" />
              <span>{notice.message}</span>
              <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
                <Icon name="close" />
              </button>
            </div>
          )}
        </div>
      </div>
    </SessionContext.Provider>
  );
}
