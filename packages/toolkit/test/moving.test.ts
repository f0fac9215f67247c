import { engineOf } from "@agentfs/toolkit/internal";
import { describe, expect, it, vi } from "vitest";
import { disk, kinds, openKit, openStore, turnOf } from "./helpers.js";

const MOVE = { source: "/a/d", destination: "/b/new/d" };

async function between(a, b) {
  await a.put({ "/d/f": "F", "/d/x/g": "G".repeat(100) });
  const mounts = Object.entries({ a, b }).map(([name, { mount }]) => ({
    name,
    ...mount,
    writable: true,
    deletable: true,
  }));
  const { turn, ...calls } = turnOf(await openKit({ mounts, toolset: "files" }));
  const { storage } = engineOf(turn).mounts[0];
  /** Does `work` once the copy is whole, and before the source is looked at again. */
  const afterCopy = (work) =>
    vi.spyOn(storage, "exclusively").mockImplementationOnce((rest) => work().then(() => storage.exclusively(rest)));
  return { ...calls, storage, afterCopy };
}

describe.each(kinds)("a move between mounts on $name", (kind) => {
  async function open() {
    const [a, b] = [await kind.create(), await kind.create()];
    return { a, b, ...(await between(a, b)) };
  }

  it("takes its copy back if the source changed meanwhile", async () => {
    const { a, b, fails, afterCopy } = await open();
    afterCopy(() => a.put({ "/d/f": "edited" }));
    expect(await fails("move_file", MOVE)).toContain("nothing was changed");
    expect([await a.text("/d/f"), await a.names("/d/x"), await b.names("/")]).toEqual(["edited", ["g"], []]);
  });

  it("takes its copy back if the source cannot be removed", async () => {
    const { a, b, fails, storage } = await open();
    vi.spyOn(storage, "remove").mockRejectedValueOnce(Object.assign(new Error("refused"), { code: "EACCES" }));
    expect(await fails("move_file", MOVE)).toContain("permissions");
    expect([await a.names("/d"), await b.names("/")]).toEqual([["f", "x"], []]);
  });

  it("keeps its copy if the source was removed only in part", async () => {
    const { b, fails, storage } = await open();
    vi.spyOn(storage, "remove").mockImplementationOnce(async () => {
      await storage.remove("/d/f", false);
      throw Object.assign(new Error("refused"), { code: "EACCES" });
    });
    const text = await fails("move_file", MOVE);
    // A workspace's transaction takes the part back.
    expect(text).toContain(kind === disk ? "only in part" : "permissions");
    expect(await b.names(kind === disk ? "/new/d" : "/")).toEqual(kind === disk ? ["f", "x"] : []);
  });

  it("keeps a copy that someone has written to", async () => {
    const { a, b, fails, afterCopy } = await open();
    afterCopy(() => Promise.all([a.put({ "/d/f": "edited" }), b.put({ "/new/d/theirs": "theirs" })]));
    expect(await fails("move_file", MOVE)).toContain("was not moved");
    expect([await a.text("/d/f"), await b.text("/new/d/theirs")]).toEqual(["edited", "theirs"]);
  });
});

it("leaves no part of a copy that passes the destination's quota", async () => {
  const [a, store] = [await disk.create(), await openStore({ quota: { maxBytes: 50 } })];
  const { fails } = await between(a, { mount: { store } });
  expect(await fails("move_file", MOVE)).toContain("full");
  expect([await a.names("/d"), await store.fs.readdir("/")]).toEqual([["f", "x"], []]);
});
