import { useMutation } from "@tanstack/preact-query";
import { counted, number, plain, READ_ONLY, sentence } from "../format.js";
import { Card, PageHeader, submitted, Time } from "../parts/bits.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import { type Failure, type Output, request } from "../request.js";
import { href } from "../route.js";
import { useSession } from "../session.js";
import { useQuery } from "../use-query.js";
import { Room } from "./room.js";

export function StorageView() {
  return (
    <div class="page">
      <PageHeader title="Storage" />
      <Room />
      <Folders />
      <Audit />
    </div>
  );
}

function Folders() {
  return (
    <Card title="Attached folders">
      <Loaded query={useQuery("folders", {}, useSession().activity)}>
        {(folders) =>
          folders.length === 0 ? (
            <Empty title="This console writes to no folder">
              Start it in a folder in which you have run <code>agentfs attach</code>, and an undo changes the real
              files.
            </Empty>
          ) : (
            folders.map(({ root, path }) => (
              <p key={root} class="note">
                <code>{plain(root)}</code> is kept as{" "}
                <a href={href("files", { path })}>{path === "/" ? "all files" : plain(path)}</a>. An undo, a restore or
                a merge changes its real files.
              </p>
            ))
          )
        }
      </Loaded>
    </Card>
  );
}

function Audit() {
  const { workspace, readOnly, revision, activity, announce } = useSession();
  const seal = useMutation<unknown, Failure>({
    mutationFn: () => request("seal", { workspace }),
    onSuccess: () => announce("Sealed. Keep the checkpoint somewhere else."),
  });
  const verify = useMutation<Output<"verify">, Failure, string | undefined>({
    mutationFn: (checkpoint) => request("verify", { workspace, checkpoint }),
  });
  const button = (
    <>
      {readOnly && READ_ONLY}
      <button type="button" disabled={readOnly || seal.isPending} onClick={() => seal.mutate()}>
        Seal now
      </button>
    </>
  );
  return (
    <Card title="Audit log" aside={button}>
      {seal.error && <Problem error={seal.error} />}
      <Loaded query={useQuery("audit", {}, activity)}>
        {({ seal: last }) =>
          last ? (
            <div class="stack padded">
              <p>
                Last sealed <Time at={last.at} />, up to revision {number(last.revision)}.{" "}
                {revision > last.revision || last.hasLaterCalls
                  ? "There is newer work, which is not sealed."
                  : "Nothing has begun since."}
              </p>
              <p class="subject">
                Checkpoint: <code>{last.checkpoint}</code>
              </p>
              <form
                class="row"
                onSubmit={submitted(({ checkpoint }) => verify.mutate(checkpoint?.trim() || undefined))}
              >
                <input
                  name="checkpoint"
                  size={30}
                  aria-label="Checkpoint"
                  placeholder="A checkpoint that you kept"
                  autocomplete="off"
                />
                <button type="submit" disabled={verify.isPending}>
                  {verify.isPending ? "Verifying…" : "Verify"}
                </button>
              </form>
              {verify.error && <Problem error={verify.error} />}
              {verify.data && <Verdict {...verify.data} hadCheckpoint={verify.variables !== undefined} />}
            </div>
          ) : (
            <Empty title="Never sealed">
              A seal chains calls, runs and revisions by hash, so that a later edit of them shows.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function Verdict({ ok, total, problems, hadCheckpoint }: Output<"verify"> & { hadCheckpoint: boolean }) {
  if (ok) {
    return (
      <p class="banner good" role="alert">
        {hadCheckpoint
          ? "The record matches that checkpoint."
          : "The record matches its own chain. Only a checkpoint that you kept can show that the chain was not rebuilt."}
      </p>
    );
  }
  return (
    <div class="problem" role="alert">
      <strong>{counted(total, "problem")}</strong>
      <ul>
        {problems.map(({ message }, i) => (
          <li key={i}>{sentence(plain(message))}</li>
        ))}
      </ul>
    </div>
  );
}
