import type { WorkspaceInfo } from "agentfs";
import { number, plain } from "../format.js";
import { adjust } from "../navigation.js";
import { Card, OffsetPager, PageHeader, Table, Time } from "../parts/bits.js";
import { ParamInput } from "../parts/param-input.js";
import { Revisions } from "../parts/revisions.js";
import { Empty, Loaded } from "../parts/states.js";
import { href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { Snapshots } from "./snapshots.js";

export function WorkspacesView() {
  const { workspace, activity } = useSession();
  const { offset, name } = useParams();
  const query = useQuery("workspaces", { offset: numberOf(offset), name }, activity);
  return (
    <div class="page">
      <PageHeader title="Workspaces">
        <ParamInput
          type="search"
          aria-label="Find by name"
          placeholder="Find by name"
          param={name}
          onInput={(event) => adjust({ name: event.currentTarget.value, offset: undefined })}
        />
      </PageHeader>
      <Card title="In this database">
        <Loaded query={query}>
          {(page) =>
            page.total === 0 ? (
              <Empty title="No workspace has that in its name" />
            ) : (
              <>
                <Table kind="stacked roomy" columns={["Name", "Origin", ">Revision", ">Created", ">Actions"]}>
                  {page.rows.map((each) => (
                    <WorkspaceRow key={each.name} info={each} />
                  ))}
                </Table>
                <OffsetPager param="offset" page={page} />
              </>
            )
          }
        </Loaded>
      </Card>
      <Snapshots />
      <Card title={`Revisions of ${plain(workspace)}`}>
        <Revisions path="/" />
      </Card>
    </div>
  );
}

function WorkspaceRow({ info }: { info: WorkspaceInfo & { mergeable: boolean } }) {
  const { name, parent, forkedAt, revision, createdAt, mergeable } = info;
  const { workspace } = useSession();
  const into = mergeable ? workspace : parent;
  const origin = parent === null ? "a deleted workspace" : plain(parent);
  return (
    <tr>
      <td>
        <a class="strong" href={href("workspaces", { workspace: name })}>
          {plain(name)}
        </a>{" "}
        {name === workspace && <span class="badge">Open</span>}
      </td>
      <td class="fill muted">{forkedAt === null ? "Root" : `Forked from ${origin} at revision ${number(forkedAt)}`}</td>
      <td class="right" data-label="Revision">
        {number(revision)}
      </td>
      <td class="right muted">
        <Time at={createdAt} />
      </td>
      <td class="links">
        {into !== null && (
          <a
            class="button"
            href={href("review", { workspace: into, fork: name })}
            title={`What a merge would bring into ${plain(into)}`}
          >
            {mergeable ? "Review merge" : "Review in its parent"}
          </a>
        )}
      </td>
    </tr>
  );
}
