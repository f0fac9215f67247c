import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { kinds, openKit, openStore, pages, start, turnOf } from "./helpers.js";

const LONG = `start${"x".repeat(299_992)}end`;

describe.each(kinds)("eviction on $name", (kind) => {
  it("saves only what is over 80,000 characters, and shows both ends", async () => {
    const { turn, text } = await start(kind);
    expect(await turn.evict("a", "x".repeat(80_000))).toEqual({ text: "x".repeat(80_000) });
    expect(await turn.evict("a", { ok: true })).toEqual({ text: '{"ok":true}' });
    const saved = await turn.evict("call_1", LONG);
    expect(saved.path).toBe("/tool_outputs/call_1.txt");
    expect(saved.text).toMatch(/\/tool_outputs\/call_1\.txt.*char_offset.*\nstartx{495}\n.*\nx{497}end$/s);
    expect(await text(saved.path)).toBe(LONG);
  });

  it("pages one long line back, with no second eviction", async () => {
    const { turn, ok, names } = await start(kind, {}, { deny: ["*"] });
    const content = `\ufeff\0${LONG}`;
    const read = await pages(ok, "read_file", { path: (await turn.evict("a", content)).path });
    expect(read).toHaveLength(7);
    expect(read.join("")).toBe(content);
    expect(await names("/tool_outputs")).toEqual(["a.txt"]);
  });

  it("keeps a preview's ends well formed", async () => {
    const { turn } = await start(kind);
    expect((await turn.evict("a", `a${"🐢".repeat(50_000)}b`)).text).toMatch(/\na(🐢){249}\n.*\n(🐢){249}b$/su);
  });

  it("gives every output a short, safe name of its own", async () => {
    const { turn, text } = await start(kind);
    const ids = ["same", "same", "same", "", undefined, "..", `../${"a/".repeat(999)}`];
    const saved = await Promise.all(ids.map((id, i) => turn.evict(id, LONG + i)));
    for (const [i, { path }] of saved.entries()) {
      expect(path).toMatch(/^\/tool_outputs\/[\w-]{1,64}\.txt$/);
      expect(await text(path)).toBe(LONG + i);
    }
  });

  it("keeps an output from less trusted turns, of any toolkit", async () => {
    const { kit, mount, link } = await start(kind);
    for (const trust of ["public", "agent", "creator"]) await kit.turn({ trust }).evict(trust, LONG);
    await link("tool_outputs/creator.txt", "/alias");
    const other = await openKit({ mounts: [{ name: "w", ...mount }] });
    const sees = async (trust) => (await turnOf(other, trust).json("fs_search", { path: "w", pattern: "*/*" })).matches;
    expect(await sees("public")).toEqual(["w/tool_outputs/public.txt"]);
    expect(await sees("creator")).toHaveLength(3);

    const { ok, fails, turn } = turnOf(kit, "agent");
    await ok("read_file", { path: "/tool_outputs/agent.txt" });
    await fails("read_file", { path: "/tool_outputs/creator.txt" });
    await fails("read_file", { path: "/alias" });
    await fails("write_file", { path: "/tool_outputs/agent.txt", content: "", overwrite: true });
    expect(await ok("grep", { pattern: "start" })).not.toContain("creator");
    expect(await turn.context()).not.toContain("tool_outputs");
  });

  it.each([
    ["mounts", "fs_read"],
    ["files", "read_file"],
  ])("is read back with the %s tools though every mount is read-only", async (toolset, read) => {
    const { mount, names } = await kind.create();
    const kit = await openKit({ toolset, mounts: [{ name: "docs", ...mount }] });
    const { turn, ok } = turnOf(kit, "agent");
    const { path } = await turn.evict("a", LONG);
    expect((await pages(ok, read, { path })).join("")).toBe(LONG);
    await turnOf(kit, "public").fails(read, { path });
    expect(await names("/")).toEqual([]);
    const { location } = kit.summary().mounts[1];
    expect(existsSync(location)).toBe(true);
    await kit.close();
    expect(existsSync(location)).toBe(false);
  });

  it("cleans up old outputs", async () => {
    const { kit, turn, touch, names } = await start(kind);
    expect(await kit.cleanOutputs()).toBe(0);
    await touch((await turn.evict("old", LONG)).path, Date.now() - 7_200_000);
    await turn.evict("new", LONG);
    expect(await kit.cleanOutputs({ olderThanMs: 3_600_000 })).toBe(1);
    expect(await names("/tool_outputs")).toEqual(["new.txt"]);
    expect(await kit.cleanOutputs()).toBe(1);
  });
});

it("keeps outputs in a mount that is named for them", async () => {
  const store = await openStore();
  const { turn, ok } = turnOf(await openKit({ mounts: [{ name: "tool_outputs", store }] }));
  await turn.evict("a", LONG);
  expect(await store.fs.readFile("/a.txt", "utf8")).toBe(LONG);
  expect(await ok("fs_read", { path: "tool_outputs/a.txt", offset: 299_997 })).toBe("end");
});

it("says so when an output cannot be saved", async () => {
  const kit = await openKit({ filesystem: await openStore({ quota: { maxBytes: 1000 } }) });
  expect(await turnOf(kit).turn.evict("a", LONG)).toEqual({
    text: expect.stringMatching(/not be saved \(EDQUOT\).*end$/s),
  });
});

it("takes an output's trust from its name, as on a disk that keeps no modes", async () => {
  const files = { "/tool_outputs/a.creator.txt": "", "/tool_outputs/b.agent.txt": "", "/tool_outputs/own.md": "" };
  const { kit, chmod } = await start(kinds[0], files);
  for (const path of Object.keys(files)) await chmod(path, 0o666);
  expect(await turnOf(kit, "agent").json("ls", { path: "/tool_outputs" })).toEqual(Object.keys(files).slice(1));
});
