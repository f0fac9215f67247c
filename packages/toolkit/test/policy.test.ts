import { describe, expect, it } from "vitest";
import { kinds, openKit, PNG, start, turnOf } from "./helpers.js";

const FLAGS = [{}, { deletable: true }, { writable: true }, { writable: true, deletable: true }];
const CALLS = {
  files: [
    ["read", "read_file", { path: "/m/a" }],
    ["read", "ls", { path: "/m" }],
    ["read", "glob", { pattern: "**" }],
    ["read", "grep", { pattern: "A" }],
    ["write", "write_file", { path: "/m/new", content: "" }],
    ["write", "edit_file", { path: "/m/a", old_string: "A", new_string: "Z" }],
    ["remove", "move_file", { source: "/m/b", destination: "/m/moved" }],
    ["remove", "delete_file", { path: "/m/c" }],
  ],
  mounts: [
    ["read", "fs_read", { path: "m/a" }],
    ["read", "fs_list", { path: "m" }],
    ["read", "fs_search", { path: "m", pattern: "*" }],
    ["write", "fs_write", { path: "m/a", content: "Z" }],
    ["write", "fs_mkdir", { path: "m/new/deep" }],
    ["remove", "fs_remove", { path: "m/c" }],
  ],
};
/** What each trust level may do under each entry of FLAGS. */
const RIGHTS = {
  public: ["read", "read", "read", "read"],
  agent: ["read", "read", "read write", "read write"],
  creator: ["read", "read", "read write", "read write remove"],
};
const TABLE = Object.keys(CALLS).flatMap((toolset) =>
  Object.entries(RIGHTS).flatMap(([trust, each]) => FLAGS.map((flags, i) => [toolset, trust, flags, each[i]])),
);

describe.each(kinds.slice(0, 3))("tools by trust and flags on $name", (kind) => {
  it.each(TABLE)("%s tools, %s, %j: %s", async (toolset, trust, flags, rights) => {
    const allowed = CALLS[toolset].filter(([needs]) => rights.includes(needs)).map(([, name]) => name);
    // Beside a mount that allows everything the tools are on offer, and the flags alone must refuse.
    for (const others of [[], [{ name: "open", ...(await kind.create()).mount, writable: true, deletable: true }]]) {
      const { mount, put, names, text } = await kind.create();
      await put({ "/a": "A", "/b": "B", "/c": "C" });
      const kit = await openKit({ toolset, mounts: [{ name: "m", ...mount, ...flags }, ...others] });
      const { turn, ok, fails } = turnOf(kit, trust);
      if (others.length === 0) {
        expect(turn.tools.map(({ name }) => name)).toEqual(allowed);
        expect(kit.summary().tools[trust]).toEqual(allowed);
      }
      for (const [, name, input] of CALLS[toolset]) await (allowed.includes(name) ? ok : fails)(name, input);
      const left = rights.includes("remove") ? { files: "a moved new", mounts: "a b new" }[toolset] : "a b c new";
      expect((await names("/")).join(" ")).toBe(rights.includes("write") ? left : "a b c");
      expect(await text("/a")).toBe(rights.includes("write") ? "Z" : "A");
    }
  });
});

describe.each(kinds)("policy on $name", (kind) => {
  const files = {
    "/.env": "secret",
    "/app/.env": "secret",
    "/app/ok": "fine",
    "/vault/k.png": PNG,
    "/vault/k": "secret",
  };

  async function denying() {
    const started = await start(kind, files, { deny: [".env", "/vault/"], vision: true });
    await started.link(".env", "/alias");
    await started.link("../vault", "/app/door");
    return started;
  }

  it("hides denied paths from every tool and the catalog, also through links", async () => {
    const { turn, ok, fails, json } = await denying();
    for (const path of ["/.env", "/.ENV", "/app/.env", "/alias", "/vault/k", "/app/door/k", "/vault/none", "/.env/x"]) {
      expect(await fails("read_file", { path })).toBe(
        `"${path}" does not exist. List its directory to see what is there.`,
      );
      expect(await fails("grep", { pattern: "s", path })).toContain("does not exist");
    }
    await fails("read_image", { image: "/app/door/k.png" });
    await fails("ls", { path: "/app/door" });
    expect(await json("ls", {})).toEqual(["/app/"]);
    expect(await json("glob", { pattern: "**" })).toEqual(["/app/", "/app/ok"]);
    expect(await ok("grep", { pattern: "secret" })).toBe("No matches.");
    expect(await turn.context()).not.toMatch(/\.env|vault|alias|door/);
  });

  it("lets nothing change, expose or remove a denied path", async () => {
    const { fails, text, names, put } = await denying();
    await put({ "/plain/ok": "" });
    for (const path of ["/.env", "/alias", "/app/door/new", "/new/.env"]) {
      expect(await fails("write_file", { path, content: "", overwrite: true })).toContain("not available");
      await fails("edit_file", { path, old_string: "secret", new_string: "" });
    }
    await fails("delete_file", { path: "/.env" });
    await fails("move_file", { source: "/.env", destination: "/out" });
    await fails("move_file", { source: "/vault", destination: "/out" });
    await fails("move_file", { source: "/app/ok", destination: "/.env", overwrite: true });
    await fails("move_file", { source: "/plain", destination: "/vault/x" });
    expect(await fails("move_file", { source: "/app", destination: "/out" })).toContain("holds paths");
    expect(await fails("delete_file", { path: "/app", recursive: true })).toContain("holds paths");
    expect([await text("/.env"), await names("/vault")]).toEqual(["secret", ["k", "k.png"]]);
    expect(await names("/")).toEqual([".env", "alias", "app", "plain", "vault"]);
  });

  it("matches a pattern from a mount's root, or as the model spells paths", async () => {
    const { mount, put } = await kind.create();
    await put({ "/a": "", "/b": "", "/c.log": "", "/keep.log": "", "/d/a": "" });
    const kit = await openKit({ deny: ["/a", "m/b"], mounts: [{ name: "m", ...mount, deny: ["*.log", "!keep.log"] }] });
    const { matches } = await turnOf(kit).json("fs_search", { path: "m", pattern: "**" });
    expect(matches).toEqual(["m/d/", "m/d/a", "m/keep.log"]);
  });

  it("keeps the mount tools to their limits", async () => {
    const { mount, names } = await kind.create();
    const kit = await openKit({ mounts: [{ name: "w", ...mount, writable: true, deletable: true }] });
    const { ok, fails, json } = turnOf(kit);
    await ok("fs_write", { path: "w/d/a", content: "x".repeat(1 << 20) });
    expect(await fails("fs_write", { path: "w/e/b", content: "é".repeat((1 << 19) + 1) })).toContain("1,048,576 bytes");
    const file = { type: "file", size: 1 << 20, modified: expect.stringMatching(/^\d{4}-/) };
    expect(await json("fs_list", { path: "w/d/a" })).toEqual({ path: "w/d/a", ...file });
    expect((await json("fs_list", { path: "w/d" })).entries).toEqual([{ name: "a", ...file }]);
    expect((await json("fs_list", { path: "." })).entries).toMatchObject([{ name: "w", type: "directory" }]);
    expect(await fails("fs_mkdir", { path: "w/d/a" })).toContain("already exists");
    expect(await fails("fs_remove", { path: "w/d" })).toContain("not empty");
    await ok("fs_remove", { path: "w/d/a" });
    await ok("fs_remove", { path: "w/d" });
    expect(await fails("fs_remove", { path: "w/" })).toContain("is a mount");
    expect(await fails("fs_write", { path: "a", content: "" })).toContain('Write under "w"');
    expect(await names("/")).toEqual([]);
  });

  it("allows 15 mount calls a turn, parallel ones counted, and any number of file calls", async () => {
    const failures = async ({ turn }, name, input) =>
      (await Promise.all(Array.from({ length: 20 }, () => turn.call(name, input)))).filter(({ isError }) => isError);
    const capped = await start(kind, {}, { toolset: "mounts" });
    const refused = await failures(capped, "fs_list", { path: "." });
    expect(refused.map(({ text }) => text)).toEqual(Array(5).fill(expect.stringContaining("limit of 15 calls")));
    await turnOf(capped.kit).ok("fs_list", { path: "." });
    expect(await failures(await start(kind), "ls", {})).toEqual([]);
    expect(await failures(await start(kind, {}, { limits: { callsPerTurn: 18 } }), "ls", {})).toHaveLength(2);
  });

  it("moves between mounts, within the flags of both", async () => {
    const [a, b, c] = [await kind.create(), await kinds[0].create(), await kind.create()];
    await a.put({ "/d/x/f": "F", "/g": "G" });
    await a.chmod("/d/x/f", 0o755);
    await b.put({ "/g": "other" });
    const mounts = [
      { name: "a", ...a.mount, writable: true, deletable: true },
      { name: "b", ...b.mount, writable: true },
      { name: "c", ...c.mount },
    ];
    const { ok, fails } = turnOf(await openKit({ mounts, toolset: "files" }));
    expect(await fails("move_file", { source: "/a/d", destination: "/c/d" })).toContain("read-only");
    expect(await fails("move_file", { source: "/b/g", destination: "/a/h" })).toContain("not deletable");
    expect(await fails("move_file", { source: "/a/g", destination: "/b/g" })).toContain("replaces nothing");
    await ok("move_file", { source: "/a/d", destination: "/b/new/d" });
    expect([await a.names("/"), await b.text("/new/d/x/f"), await b.mode("/new/d/x/f")]).toEqual([["g"], "F", 0o755]);
  });
});
