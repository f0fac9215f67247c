import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { AgentFS } from "../dist/index.js";
import { createToolkit, loadToolkitConfig } from "../dist/toolkit.js";

it("gives each memory backend files of its own", async () => {
  for (const _ of [1, 2]) {
    const kit = await createToolkit({ filesystem: { type: "memory" } });
    const { text } = await kit.turn({ trust: "agent" }).call("write_file", { path: "/a", content: "x" });
    expect(text).toBe('Created "/a" (1 byte).');
    await kit.close();
  }
});

it("opens a store that YAML names, beside the file", async () => {
  const folder = await mkdtemp(join(tmpdir(), "agentfs-yaml-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, "agentfs.yaml");
  await writeFile(
    file,
    "agent: writer\nmounts:\n- { name: w, writable: true, store: { db: data/a.db, workspace: draft } }",
  );
  const kit = await createToolkit(await loadToolkitConfig(file));
  const { id } = await kit.turn({ trust: "agent" }).call("fs_write", { path: "w/a", content: "kept" });
  await kit.close();

  const afs = await AgentFS.open({ db: join(folder, "data/a.db"), workspace: "draft" });
  expect(await afs.history.blame("/a")).toMatchObject([{ text: "kept", agent: "writer", callId: id }]);
  await afs.close();
});
