import { plain, refName } from "../format.js";
import { go } from "../navigation.js";
import { ActionLink, PageHeader, submitted } from "../parts/bits.js";
import { Icon } from "../parts/icon.js";
import { ParamInput } from "../parts/param-input.js";
import { Empty, Loaded } from "../parts/states.js";
import { Review } from "../review/review.js";
import { href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

export function CompareView() {
  const { from = "0", to, offset } = useParams();
  const { workspace, revision, activity } = useSession();
  const span = { from, to };
  // A snapshot can be taken anew, which makes no revision.
  const isNamed = [from, to].some((ref) => ref !== undefined && numberOf(ref) === undefined);
  const changes = useQuery("changes", { span, offset: numberOf(offset) }, isNamed ? activity : revision);
  const snapshots = useQuery("snapshots", {}, activity);
  const namesakes = useQuery("workspaces", { name: workspace }, activity).data?.rows;
  const parent = namesakes?.find(({ name }) => name === workspace)?.parent;
  return (
    <div class="page">
      <PageHeader within="Workspaces" title={`Compare ${plain(workspace)}`}>
        {parent && (
          <a class="button" href={href("review", { workspace: parent, fork: workspace })}>
            <Icon name="fork" />
            Review merge
          </a>
        )}
        {changes.data && !changes.stale && (
          <ActionLink action={{ restore: from }}>
            <Icon name="undo" />
            Restore to {refName(from)}
          </ActionLink>
        )}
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
      <Loaded key={`${from} ${to}`} query={changes}>
        {(page) =>
          page.total === 0 ? (
            <div class="card">
              <Empty title="No differences">Both have the same files and keys.</Empty>
            </div>
          ) : (
            <Review page={page} span={page.span} source={{ at: to }} />
          )
        }
      </Loaded>
    </div>
  );
}
