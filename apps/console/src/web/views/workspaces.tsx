import type { WorkspaceInfo } from "agentfs";
import { useState } from "preact/hooks";
import { number, plain } from "../format.js";
import { ActionLink, Card, OffsetPager, PageHeader, submitted, Table, Time } from "../parts/bits.js";
import { Revisions } from "../parts/revisions.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import { type Failure, request } from "../request.js";
import { href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

export function WorkspacesView() {
  const { workspace, activity } = useSession();
  const query = useQuery("workspaces", { offset: numberOf(useParams().offset) }, activity);
  return (
    <div class="page">
      <PageHeader title="Workspaces" />
      <Card title="In this database">
        <Loaded query={query}>
          {(page) => (
            <>
              <Table kind="roomy" columns={["Name", "Origin", ">Revision", ">Created", ">Actions"]}>
                {page.rows.map((each) => (
                  <WorkspaceRow key={each.name} info={each} />
                ))}
              </Table>
              <OffsetPager param="offset" page={page} />
            </>
          )}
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
      <td class="right">{number(revision)}</td>
      <td class="right muted">
        <Time at={createdAt} />
      </td>
      <td class="links">
        {forkedAt !== null && (
          <a class="button" href={href("compare", { workspace: name, from: forkedAt })}>
            Compare
          </a>
        )}
        {mergeable && <ActionLink action={{ merge: name }}>Merge into {plain(workspace)}</ActionLink>}
      </td>
    </tr>
  );
}

function Snapshots() {
  const { workspace, readOnly, activity, announce } = useSession();
  const query = useQuery("snapshots", { offset: numberOf(useParams().snapshots) }, activity);
  const [error, setError] = useState<Failure>();
  const take = submitted(({ name = "" }, form) => {
    setError(undefined);
    request("snapshot", { workspace, name }).then(({ revision }) => {
      form.reset();
      announce(`Revision ${number(revision)} is now named “${plain(name)}”.`);
    }, setError);
  });
  const form = (
    <form class="row" onSubmit={take}>
      <input name="name" required aria-label="Name of a new snapshot" placeholder="Name" autocomplete="off" />
      <button type="submit">Take snapshot</button>
    </form>
  );
  return (
    <Card title={`Snapshots of ${plain(workspace)}`} aside={!readOnly && form}>
      {error && <Problem error={error} />}
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <Empty title="No snapshots">
              A snapshot names a revision and keeps it from being pruned. It copies nothing.
            </Empty>
          ) : (
            <>
              <Table kind="roomy" columns={["Name", ">Revision", ">Taken", ">Actions"]}>
                {page.rows.map(({ name, revision, at }) => (
                  <tr key={name}>
                    <td class="fill">
                      <a class="strong" href={href("files", { at: name })}>
                        {plain(name)}
                      </a>
                    </td>
                    <td class="right">{number(revision)}</td>
                    <td class="right muted">
                      <Time at={at} />
                    </td>
                    <td class="links">
                      <a class="button" href={href("compare", { from: name })}>
                        Compare
                      </a>
                      <ActionLink action={{ restore: name }}>Restore</ActionLink>
                    </td>
                  </tr>
                ))}
              </Table>
              <OffsetPager param="snapshots" page={page} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
