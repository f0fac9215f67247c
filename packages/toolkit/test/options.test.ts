import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createToolkit, loadToolkitConfig } from "@agentfs/toolkit";
import { describe, expect, it } from "vitest";
import { disk, JPEG, openKit, PNG, tempFolder, turnOf } from "./helpers.js";

const YAML = `mounts:
  - name: skills
    path: ./skills
  - name: workspace
    store: { db: agent.db, workspace: main }
    writable: true
    deletable: true
deny: ["*.pem"]
workspaceAwareness:
  maxEntries: 5
`;
const WRAPPED = `type: filesystem\nconfig:\n${YAML.replace(/^(?=.)/gm, "  ")}`;

describe("settings in YAML", () => {
  async function load(content, options) {
    const { location, put } = await disk.create();
    await put({ "/agentfs.yaml": content, "/skills/a.md": "skill" });
    return { location, config: await loadToolkitConfig(join(location, "agentfs.yaml"), options) };
  }

  it.each([
    ["bare", YAML],
    ["after a document marker", `---\n${YAML}`],
    ["under config", WRAPPED],
    ["with a BOM and CRLF", `\ufeff${YAML.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\ufeff${YAML}`, "utf16le")],
  ])("load %s, with paths from the file's folder", async (_, content) => {
    const { location, config } = await load(content);
    const kit = await openKit(config);
    expect(kit.summary()).toMatchObject({
      toolset: "mounts",
      mounts: [
        { name: "skills", type: "disk", location: join(location, "skills"), writable: false, deletable: false },
        { name: "workspace", type: "database", location: "main", writable: true, deletable: true },
      ],
      deny: ["*.pem"],
      limits: { callsPerTurn: 15, readBytes: 262_144 },
      workspaceAwareness: { enabled: true, maxEntries: 5, maxDepth: 4 },
    });
    expect(await turnOf(kit).ok("fs_read", { path: "skills/a.md" })).toBe("skill");
  });

  it("take the agent's directory from the caller", async () => {
    const directory = await tempFolder();
    expect((await load("db: a.db", { directory })).config).toEqual({ directory, db: join(directory, "a.db") });
  });

  it.each([
    [YAML.replace("writable", "writeable"), /line 6: mounts\[1\]\.writeable is an unknown key; use .*writable/],
    [
      WRAPPED.replace("maxEntries", "maxEntrys").replaceAll("\n", "\r\n"),
      /line 12: workspaceAwareness\.maxEntrys is an/,
    ],
    [YAML.replace("db:", "database:"), /line 5: mounts\[1\]\.store\.database is an unknown key/],
    [YAML.replace("name: skills", "nmae: skills"), /line 2: mounts\[0\]\.nmae is an unknown key/],
    [YAML.replace("writable: true", 'writable: "no"'), /line 6: .*writable must be true or false/],
    [YAML.replace("name: workspace", "name: skills"), /line 4: .*name of another mount/],
    [YAML.replace("    path: ./skills\n", ""), /line 2: mounts\[0\] needs either path or store/],
    [`${YAML}deny: []`, /line 11: .*unique/],
    ["deny:\n  - *.pem", /line 2: .*in quotes/],
    ["deny:\n  - !keep", /line 2: /],
    [WRAPPED.replace("filesystem", "other"), /line 1: type must be filesystem/],
    [WRAPPED.replace("config", "conifg"), /line 2: conifg is an unknown key/],
    [YAML.replace("name: skills", "name:\u00a0skills"), /line 2: .*no-break space/],
    ['db:\u00a0"a.db" # mine\nworkspace: main', /line 1 holds a no-break space/],
    ["- a", /line 1: the settings must be a set of keys/],
  ])("are refused with the line of a mistake (%#)", async (content, message) => {
    await expect(load(content)).rejects.toMatchObject({ code: "EINVAL", message: expect.stringMatching(message) });
  });
});

describe("options", () => {
  it.each([
    [undefined, /settings is missing/],
    [{}, /needs filesystem, mounts or vision/],
    [{ filesystem: true, denny: [] }, /denny is an unknown key/],
    [{ filesystem: "./files" }, /filesystem must be/],
    [{ filesystem: { type: "s3" } }, /filesystem\.type must be disk or memory or sandbox/],
    [{ filesystem: { type: "memory", allowExecute: true } }, /allowExecute is an unknown key/],
    [{ filesystem: { type: "memory", env: { PORT: 80 } } }, /env\.PORT must be text/],
    [{ filesystem: { type: "memory", env: { [Symbol("key")]: "" } } }, /env/],
    [{ filesystem: { type: "memory" } }, /agentfs\/toolkit/],
    [{ filesystem: true, limits: { pageChars: 0 } }, /limits\.pageChars must be at least 1/],
    [{ filesystem: true, mounts: [{ name: "a", path: "." }] }, /cannot be combined/],
    [{ mounts: [{ name: "a/b", path: "." }] }, /name must be/],
    [{ mounts: [{ name: "a", path: "no-such-folder" }] }, /ENOENT: the folder of the mount "a" does not exist/],
  ])("refuses %j", async (options, message) => {
    await expect(createToolkit(options)).rejects.toThrow(message);
  });

  it("needs a trust for each turn", async () => {
    const kit = await openKit({ vision: true });
    for (const options of [undefined, {}, { trust: "admin" }]) expect(() => kit.turn(options)).toThrow(/needs a trust/);
  });

  it("tells a model which arguments a tool takes", async () => {
    const { turn, fails } = turnOf(await openKit({ filesystem: { type: "memory" } }));
    expect(await fails("write_file", { file: "/a", content: 1 })).toMatch(
      /path: is required; content: .*string.*no argument "file".*takes path, content, overwrite/,
    );
    expect(await fails("read_image", { image: "/a" })).toContain('There is no tool "read_image". Use one of read_file');
    expect(turn.tools[0].inputSchema).toMatchObject({
      type: "object",
      required: ["path"],
      additionalProperties: false,
    });
  });
});

describe("vision with no filesystem", () => {
  it("reads attachments by name or id, in their own turn only", async () => {
    const path = join(await tempFolder(), "plot.png");
    await writeFile(path, PNG);
    const kit = await openKit({ vision: true });
    const attachments = [{ path }, { id: "gone", path: `${path}.missing` }];
    const { turn, fails } = turnOf(kit, "public", { attachments });
    const { id } = turn.attach({ data: `data:image/png;base64,${JPEG.toString("base64")}` });
    const images = async (image) => (await turn.call("read_image", { image })).images;

    expect(turn.tools.map(({ name }) => name)).toEqual(["read_image"]);
    expect(await turn.context()).toContain('"plot.png" (id "image-1")');
    expect(await images("plot.png")).toEqual([{ mediaType: "image/png", data: PNG.toString("base64") }]);
    expect(await images("image-1")).toEqual(await images("plot.png"));
    expect(await images(id)).toMatchObject([{ mediaType: "image/jpeg" }]);
    expect(await fails("read_image", { image: "gone" })).toContain("cannot be read");
    expect(await fails("read_image", { image: "other.png" })).toContain('The attachments are: "plot.png"');
    await turnOf(kit).fails("read_image", { image: "plot.png" });
    turn.attach({ name: "plot.png", data: JPEG });
    expect(await fails("read_image", { image: "plot.png" })).toContain("Use an id");
  });

  it("keeps the describer's own error from the model", async () => {
    const kit = await openKit({ vision: { describe: () => Promise.reject(new Error("bad key sk-1")) } });
    const { fails } = turnOf(kit, "agent", { attachments: [{ id: "a", data: PNG }] });
    expect(await fails("read_image", { image: "a" })).toBe(
      "The image could not be described. Try once more, then tell the user.",
    );
  });
});
