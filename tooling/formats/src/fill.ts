// What the fixtures hold. The test knows it, so only add to it.
import { createHash } from "node:crypto";
import { AgentFS } from "agentfs";
import { createCheckpointer, createStore } from "agentfs/langgraph";
import type { Bucket } from "agentfs/s3";

/** Over objects in Base64, by name. */
export function bucketOver(objects: Record<string, string>): Bucket {
  return {
    location: "s3://fixtures/agents/",
    minBytes: 100_000,
    async put(name, data) {
      objects[name] = Buffer.from(data).toString("base64");
    },
    get: async (name) => (objects[name] === undefined ? undefined : Buffer.from(objects[name], "base64")),
    async delete(name) {
      delete objects[name];
    },
  };
}

export const lines = (count: number) => Array.from({ length: count }, (_, i) => `line ${i}\n`).join("");
export const NOISE = createHash("shake128", { outputLength: 2000 }).update("noise").digest();

/** History, forks and each kind of row that format 1 has. */
export async function fillFirst(db: string): Promise<void> {
  await using afs = await AgentFS.open({ db, agent: "writer" });
  const { fs, kv, history } = afs;
  await fs.writeFile("/pruned", "early");
  await history.snapshot("first");
  await fs.remove("/pruned");
  await fs.writeFile("/docs/plán 🐢.md", "one\ntwo\nthree\n", { mode: 0o755 });
  await history.prune({ before: 3 });

  await afs.track("edit", { path: "/docs" }, async () => {
    await fs.update("/docs/plán 🐢.md", (text) => `${text}`.replace("one", "ONE"));
    return afs.track("nested", null, () => kv.set("json", { list: [1, "\0"] }).then(() => "done"), {
      externalId: "call_1",
    });
  });
  await afs.track("fails", {}, () => Promise.reject(new Error("no luck"))).catch(() => {});
  await afs.tools.start("pending", {});
  await afs.transaction(async () => {
    await fs.writeFile("/large", Buffer.alloc(300_000, "chunks"));
    await fs.write("/large", "patch", { offset: 400_000 });
    await fs.symlink("docs", "/link");
    for (let i = 0; i < 130; i++) await fs.mkdir(`/many/${i}`);
    await kv.namespace("shared").set("bytes", Buffer.of(0, 255), { ttlMs: 2 ** 45 });
  });
  await afs.withLock("job", () => {});

  await using merged = await afs.fork("merged");
  await merged.track("extend", {}, () => merged.fs.appendFile("/docs/plán 🐢.md", "four\n"));
  await afs.merge("merged");
  await afs.workspaces.delete("merged");
  await using fork = await afs.fork("fork");
  await fork.fs.remove("/many");
  await using deep = await fork.fork("deep");
  await deep.fs.rename("/docs", "/papers");
  await fs.truncate("/large", 10);
}

/** What format 2 added, in a workspace of its own. Gives the checkpoint of its audit log. */
export async function fillSecond(db: string, content: Bucket): Promise<string> {
  const search = { model: "scripted", embed: async (texts: string[]) => texts.map((text) => [1, text.length]) };
  await using afs = await AgentFS.open({ db, workspace: "second", agent: "writer", content, search });
  const { fs, history } = afs;
  await fs.writeFile("/noise", NOISE);
  await fs.writeFile("/object", "object ".repeat(20_000));
  await fs.writeFile("/note.md", "Allergic to walnuts.\n");
  await afs.search("walnut");

  await afs.runs.track("request", { input: lines(300), thread: "chat" }, () =>
    afs.track("write", { content: lines(5000) }, async ({ setExitCode }) => {
      await fs.writeFile("/cut", lines(5000));
      await fs.writeFile("/cut", lines(5001));
      setExitCode(3);
    }),
  );
  await history.undo(await afs.track("mistake", {}, ({ id }) => fs.remove("/note.md").then(() => id)));
  for (let i = 0; i < 62; i++) await fs.appendFile("/log", `${i}`.padStart(30));

  const values = { channel_values: { text: lines(2000) }, channel_versions: { text: 1 }, versions_seen: {} };
  const checkpoint = { v: 4, id: "1f000000-0000-6000-8000-000000000000", ts: "2026-01-01T00:00:00Z", ...values };
  const checkpointer = createCheckpointer(afs);
  const metadata = { source: "loop", step: 0, parents: {} } as const;
  const saved = await checkpointer.put({ configurable: { thread_id: "chat" } }, checkpoint, metadata, { text: 1 });
  await checkpointer.putWrites(saved, [["text", "pending"]], "task");
  await createStore(afs).put(["users"], "diet", { avoids: "nuts" });

  await afs.track("secret", {}, () => fs.writeFile("/secret", "secret"));
  await afs.audit.seal();
  await history.purge({ path: "/secret" });
  return await afs.audit.seal();
}
