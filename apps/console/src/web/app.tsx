import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ActionDialog } from "./action/dialog.js";
import { plain } from "./format.js";
import { useAddress } from "./navigation.js";
import { Icon } from "./parts/icon.js";
import { Sidebar } from "./parts/sidebar.js";
import { Empty, Problem } from "./parts/states.js";
import type { Output } from "./request.js";
import { href, type Route, RouteContext } from "./route.js";
import { SessionContext } from "./session.js";
import { queryClient, usePulse, useQuery } from "./use-query.js";
import { CallView } from "./views/call.js";
import { CapabilitiesView } from "./views/capabilities.js";
import { CompareView } from "./views/compare.js";
import { FilesView } from "./views/files/files.js";
import { KeysView } from "./views/keys/keys.js";
import { ReviewView, sectionOfReview } from "./views/review.js";
import { RunsView } from "./views/runs.js";
import { StorageView } from "./views/storage.js";
import { TimelineView } from "./views/timeline/timeline.js";
import { WorkspacesView } from "./views/workspaces.js";

const VIEWS = new Map<string, { title: string; sectionOf?: (route: Route) => string; View: ComponentType }>([
  ["runs", { title: "Runs", View: RunsView }],
  ["review", { title: "Review", sectionOf: sectionOfReview, View: ReviewView }],
  ["timeline", { title: "Timeline", View: TimelineView }],
  ["call", { title: "Call", sectionOf: () => "timeline", View: CallView }],
  ["files", { title: "Files", View: FilesView }],
  ["keys", { title: "Keys", View: KeysView }],
  ["workspaces", { title: "Workspaces", View: WorkspacesView }],
  ["compare", { title: "Compare", sectionOf: () => "workspaces", View: CompareView }],
  ["storage", { title: "Storage", View: StorageView }],
  ["capabilities", { title: "Capabilities", View: CapabilitiesView }],
]);

const NOT_FOUND = {
  title: "Not found",
  sectionOf: undefined,
  View: () => (
    <Empty title="There is no such view">
      <a href={href("runs")}>Go to the runs</a>
    </Empty>
  ),
};

export function App() {
  const route = useAddress();
  const { data, error } = useQuery("session", {});
  if (!data) return error ? <Problem error={error} /> : null;
  return (
    <RouteContext.Provider value={route}>
      <Shell route={route} settings={data} />
    </RouteContext.Provider>
  );
}

function Shell({ route, settings }: { route: Route; settings: Output<"session"> }) {
  const workspace = route.params.workspace ?? settings.home;
  const { pulse, error } = usePulse(workspace);
  const [notice, setNotice] = useState<{ count: number; message?: ComponentChildren }>({ count: 0 });
  const { title, sectionOf, View } = VIEWS.get(route.view) ?? NOT_FOUND;
  const dismiss = () => setNotice(({ count }) => ({ count }));

  useEffect(() => {
    document.title = `${title} · ${plain(workspace)} · agentfs`;
    dismiss();
  }, [title, workspace, route.params.id]);
  // What a purge erased must not come back from the cache.
  useEffect(() => queryClient.removeQueries({ type: "inactive" }), [pulse?.epoch]);

  const session = {
    ...settings,
    workspace,
    revision: pulse?.revision ?? 0,
    epoch: pulse?.epoch ?? "",
    activity: [pulse?.revision, pulse?.calls, pulse?.sweep].join(),
    changesMade: notice.count,
    announce(message: ComponentChildren) {
      setNotice(({ count }) => ({ count: count + 1, message }));
      void queryClient.invalidateQueries();
    },
  };
  const isUnknown = error?.code === "ENOENT" || error?.code === "EINVAL";
  return (
    <SessionContext.Provider value={session}>
      <div class="shell">
        <Sidebar
          section={sectionOf?.(route) ?? route.view}
          trouble={error && (isUnknown ? "No such workspace" : "Not connected")}
        />
        <main tabIndex={-1}>
          {isUnknown ? (
            <Empty title={`There is no workspace named “${plain(workspace)}”`}>
              It may have been deleted. <a href={href("workspaces", { workspace: undefined })}>See those that exist</a>
            </Empty>
          ) : (
            <>
              {error && <Problem error={error} />}
              {pulse && <View key={workspace} />}
              {pulse && <ActionDialog />}
            </>
          )}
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
