import { counted, plain, refName } from "../format.js";
import { ActionLink, Card, PageHeader, submitted } from "../parts/bits.js";
import { Changes } from "../parts/changes.js";
import { Icon } from "../parts/icon.js";
import { ParamInput } from "../parts/param-input.js";
import { Empty, Loaded } from "../parts/states.js";
import { go, href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

export function CompareView() {
  const { from = "0", to, offset } = useParams();
  const { workspace, revision } = useSession();
  const span = { from, to };
  const stamp = to === undefined ? revision : undefined;
  const changes = useQuery("changes", { span, offset: numberOf(offset) }, stamp);
  const snapshots = useQuery("snapshots", {});
  const title = (
    <>
      <a class="muted" href={href("workspaces")}>
        Workspaces
      </a>
      <Icon name="right" />
      <span class="subject">Compare {plain(workspace)}</span>
    </>
  );
  return (
    <div class="page">
      <PageHeader title={title}>
        <ActionLink action={{ restore: from }}>
          <Icon name="undo" />
          Restore to {refName(from)}
        </ActionLink>
      </PageHeader>
      <form class="row" onSubmit={submitted((fields) => go(href("compare", fields)))}>
        <label class="row muted" for="from">
          From
          <ParamInput id="from" name="from" list="snapshots" required placeholder="Revision or snapshot" param={from} />
        </label>
        <label class="row muted" for="to">
          to
          <ParamInput id="to" name="to" list="snapshots" placeholder="Now" param={to} />
        </label>
        <datalist id="snapshots">
          {snapshots.data?.rows.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <button type="submit">Compare</button>
      </form>
      <Card
        title={`From ${refName(from)} to ${to === undefined ? "now" : refName(to)}`}
        aside={changes.data && counted(changes.data.total, "change")}
      >
        <Loaded query={changes}>
          {(page) =>
            page.total > 0 ? (
              <Changes {...{ page, span, stamp }} />
            ) : (
              <Empty title="No differences">Both have the same files and keys.</Empty>
            )
          }
        </Loaded>
      </Card>
    </div>
  );
}
