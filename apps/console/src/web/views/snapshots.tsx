import { useMutation } from "@tanstack/preact-query";
import { number, plain, READ_ONLY } from "../format.js";
import { ActionLink, Card, OffsetPager, submitted, Table, Time } from "../parts/bits.js";
import { Modal } from "../parts/modal.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import { type Failure, type Output, request } from "../request.js";
import { href, numberOf, useParams } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";

export function Snapshots() {
  const { workspace, readOnly, activity, announce } = useSession();
  const { snapshots, drop } = useParams();
  const query = useQuery("snapshots", { offset: numberOf(snapshots) }, activity);
  const take = useMutation<Output<"snapshot">, Failure, string>({
    mutationFn: (name) => request("snapshot", { workspace, name }),
    onSuccess: ({ revision }, name) => announce(`Revision ${number(revision)} is now named “${plain(name)}”.`),
  });
  const form = (
    <form
      class="row"
      onSubmit={submitted(({ name = "" }, form) => take.mutate(name, { onSuccess: () => form.reset() }))}
    >
      <input name="name" required aria-label="Name of a new snapshot" placeholder="Name" autocomplete="off" />
      <button type="submit">Take snapshot</button>
    </form>
  );
  return (
    <Card title={`Snapshots of ${plain(workspace)}`} aside={readOnly ? READ_ONLY : form}>
      {take.error && <Problem error={take.error} />}
      {drop !== undefined && <DropDialog key={drop} name={drop} />}
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <Empty title="No snapshots">
              A snapshot names a revision and keeps it from being pruned. It copies nothing.
            </Empty>
          ) : (
            <>
              <Table kind="stacked roomy" columns={["Name", ">Revision", ">Taken", ">Actions"]}>
                {page.rows.map(({ name, revision, at }) => (
                  <tr key={name}>
                    <td class="fill">
                      <a class="strong" href={href("files", { at: name })}>
                        {plain(name)}
                      </a>
                    </td>
                    <td class="right" data-label="Revision">
                      {number(revision)}
                    </td>
                    <td class="right muted">
                      <Time at={at} />
                    </td>
                    <td class="links">
                      <a class="button" href={href("compare", { from: name })}>
                        Compare
                      </a>
                      <ActionLink action={{ restore: name }}>Restore</ActionLink>
                      <ActionLink action={{ drop: name }}>Delete</ActionLink>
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

function DropDialog({ name }: { name: string }) {
  const { workspace, readOnly, announce } = useSession();
  const drop = useMutation<unknown, Failure>({
    mutationFn: () => request("dropSnapshot", { workspace, name }),
    onSuccess: () => announce(`The snapshot “${plain(name)}” is deleted.`),
  });
  return (
    <Modal
      title={`Delete the snapshot “${plain(name)}”`}
      about="No file changes. Its revision loses the name, and the next prune may remove it."
      params={["drop"]}
      status={readOnly ? READ_ONLY : undefined}
      verb="Delete"
      isReady={!readOnly && !drop.isPending}
      onConfirm={() =>
        drop.mutateAsync().then(
          () => true,
          () => false,
        )
      }
    >
      {drop.error && <Problem error={drop.error} />}
    </Modal>
  );
}
