import { backends } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { createToolkit } from "agentfs/toolkit";
import { describe, expect, it } from "vitest";
import { contents, put, shell } from "../../cli/test/helpers.js";
import { browsers, button, eventually, link, NARROW, offScreen, pressOn, region, textOf, visit } from "./browser.js";
import { called, databaseOn, open, serve, temporaryFolder } from "./harness.js";

const tick = (page, path) => page.getByRole("checkbox", { name: path, exact: true });
const planned = (page) => textOf(region(page, "What will change").locator(".subject"));
const closed = (page) => page.getByRole("dialog").waitFor({ state: "detached" });
const write = (afs, path, text) => called(afs, "write", () => afs.fs.writeFile(path, text), { path });

describe.each(browsers)("in %s", () => {
  describe.each(backends.filter(({ name }) => ["sqlite", "postgres"].includes(name)))(
    "on $name, by keyboard at 400 pixels",
    (backend) => {
      it("a part of a run is undone in an attached folder, and then the rest", async () => {
        const cli = await shell(backend);
        put(cli.cwd, { "keep.txt": "one\n", "src/bad.txt": "good\n", "gone.txt": "here\n" });
        const { db, workspace } = await cli.json("attach");
        await cli.ok([
          "run",
          "--executor",
          "just-bash",
          "--",
          "echo two >> keep.txt; echo bad > src/bad.txt; rm gone.txt",
        ]);
        const url = (await cli.serve("console").line()).trim();
        const page = await visit({ url, origin: new URL(url).origin }, "runs", NARROW);

        await pressOn(page, link(page, "Review"));
        await textOf(page.locator(".added .text")).toBe("two\nbad");
        await pressOn(page, tick(page, "/keep.txt"), "Space");
        expect(await offScreen(page)).toEqual([]);
        await pressOn(page, link(page, "Undo 2 files"));
        await planned(page).toBe("/gone.txt\n/src/bad.txt");
        await textOf(page.locator("#dialog-title")).toBe("Undo part of the run");
        await textOf(page.getByRole("dialog")).toContain(`The real files in ${cli.cwd}`);
        expect(await offScreen(page)).toEqual([]);
        put(cli.cwd, { "mine.txt": "by hand\n" });
        await pressOn(page, button(page, "Undo"));
        await closed(page);
        const restored = { "src/bad.txt": "good\n", "gone.txt": "here\n", "mine.txt": "by hand\n" };
        expect(contents(cli.cwd)).toEqual({ ...restored, "keep.txt": "one\ntwo\n" });
        await textOf(page.locator(".file-list .badge")).toBe("undone\nmodified\nundone");

        await pressOn(page, link(page, "Undo"));
        await planned(page).toBe("/keep.txt");
        await pressOn(page, button(page, "Undo"));
        await closed(page);
        expect(contents(cli.cwd)).toEqual({ ...restored, "keep.txt": "one\n" });
        await page.keyboard.press("6");
        await textOf(region(page, "Attached folders")).toContain(cli.cwd);
        await using afs = await AgentFS.open({ db: cli.db ?? db, workspace, readOnly: true });
        expect(await afs.history.undoStatus({ run: (await afs.runs.list())[0].id })).toMatchObject({
          undone: "wholly",
        });
      });

      it("a part of a fork is merged, and the rest is asked about again once the fork has changed", async () => {
        const db = await databaseOn(backend);
        const afs = await open({ db });
        await afs.fs.writeFile("/reports/march.md", "Good.\n");
        await (await afs.fork("try")).close();
        const fork = await open({ db, workspace: "try" });
        for (const name of ["a", "b"]) await write(fork, `/${name}`, `${name}\n`);
        await write(afs, "/parent", "ours\n");
        await fork.merge("main");
        const page = await visit(await serve(afs), "workspaces", NARROW);
        const names = async () => (await afs.fs.readdir("/")).map(({ name }) => name);

        await pressOn(page, link(page, "Review merge"));
        await textOf(page.locator(".diffs .subject")).toBe("/a\n/b");
        await pressOn(page, tick(page, "/b"), "Space");
        await pressOn(page, link(page, "Merge 1 file"));
        await planned(page).toBe("/a");
        await pressOn(page, button(page, "Merge"));
        await closed(page);
        expect(await names()).toEqual(["a", "parent", "reports"]);

        await textOf(page.locator(".diffs .subject")).toBe("/b");
        await pressOn(page, link(page, "Merge"));
        await planned(page).toBe("/b");
        await fork.fs.remove("/reports", { recursive: true });
        await pressOn(page, button(page, "Merge"));
        await textOf(page.getByRole("dialog").getByRole("alert")).toContain("so nothing was done");
        await planned(page).toBe("/b\n/reports/march.md");
        expect([await names(), await offScreen(page)]).toEqual([["a", "parent", "reports"], []]);
        await pressOn(page, button(page, "Merge"));
        await page.getByText("merged already").waitFor();
        expect(await names()).toEqual(["a", "b", "parent"]);
      });
    },
  );

  it("a run fills in live, is undone in two clicks, and is linked to its undo both ways", async () => {
    const afs = await open();
    const page = await visit(await serve(afs), "");
    const runId = await afs.runs.start("chat", { input: { messages: [{ role: "user", content: "Add notes." }] } });
    const run = page.getByRole("article", { name: "Add notes." });
    await textOf(run).toContain("Nothing written so far");
    await button(run, "0 calls").click();
    await afs.track("write", { path: "/notes" }, () => afs.fs.writeFile("/notes", "1\n"), { runId });
    await afs.runs.finish(runId, { output: "Added." });
    await textOf(run).toMatch(/Added\.\+ \/notes.*1 callwriter.*write\/notes/);

    await link(run, "Undo").click();
    await button(page, "Undo").click();
    await closed(page);
    expect(await afs.fs.exists("/notes")).toBe(false);
    await link(run.getByRole("heading"), "Undone").click();
    await link(page, "the run").click();
    await textOf(page.locator(".banner")).toMatch(/^Undone · revision 2, undo by console/);
    expect(await link(page, "Undo").count()).toBe(0);
  });

  it("keys are ticked apart from files, and what is undone is marked though it has been renamed", async () => {
    const afs = await open();
    for (const path of ["/a", "/b", "/d/c"]) await afs.fs.writeFile(path, "old\n");
    const id = await called(afs, "edit", async () => {
      for (const path of ["/a", "/b", "/d/c"]) await afs.fs.writeFile(path, "new\n");
      for (const key of ["k", "l"]) await afs.kv.set(key, 1);
    });
    await afs.fs.rename("/a", "/moved");
    await afs.fs.rename("/d", "/e");
    const page = await visit(await serve(afs), `call?id=${id}`);
    await tick(page, "k").uncheck();
    await link(page, "Undo 3 files").waitFor();
    await tick(page, "l").check();
    await tick(page, "/d/c").uncheck();
    await link(page, "Undo 2 files and 2 keys").click();
    await planned(page).toBe("/b\n/moved\nwriter · k\nwriter · l");
    await button(page, "Undo").click();
    await textOf(page.locator(".file-list .badge")).toBe("undone\nundone\nmodified\nundone\nundone");
    expect([await afs.kv.get("k"), await afs.fs.readFile("/e/c", "utf8")]).toEqual([undefined, "new\n"]);
  });

  it("the review of a finished call gains what another process merges in", async () => {
    const afs = await open();
    await using fork = await afs.fork("try");
    const page = await visit(await serve(afs), `call?id=${await write(fork, "/a", "brought\n")}`);
    await page.getByText("wrote to another workspace").waitFor();
    await afs.merge("try");
    await textOf(page.locator(".added .text")).toBe("brought");
  });

  it("a run's review counts its failed calls, and is as it was left after Back", async () => {
    const afs = await open();
    const run = await afs.runs.track("chat", {}, async ({ id }) => {
      for (const name of ["a", "b"]) await write(afs, `/${name}`, `${name}\n`);
      await afs.track("execute", {}, ({ setExitCode }) => setExitCode(1));
      return id;
    });
    const page = await visit(await serve(afs), `review?run=${run}`);
    await page.locator(".diffs").getByRole("button", { name: "/a" }).click();
    await button(page, "3 calls 1 failed").click();
    await link(page, "execute").click();
    await page.getByText("Failed with exit code 1").waitFor();
    await page.goBack();
    await textOf(page.locator(".calls .row-link")).toBe("write\nwrite\nexecute");
    await textOf(page.locator(".added .text")).toBe("b");
  });

  it("a review marks words, goes side by side, and shows images and documents", async () => {
    const afs = await open();
    const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
    await afs.fs.writeFile("/a.md", "# The old plan for May\nkept\n");
    await afs.fs.writeFile("/b.svg", svg(10));
    await write(afs, "/a.md", "# The new plan for June\nkept\nmore\n");
    await write(afs, "/other", "");
    await write(afs, "/b.svg", svg(20));
    await afs.fs.writeFile("/b.svg", svg(30));
    const page = await visit(await serve(afs));
    for (const path of ["/a.md", "/b.svg"]) await page.getByLabel(`Select write ${path}`).check();
    await link(page, "Review 2 calls").click();

    const first = page.locator(".change").first();
    await textOf(page.locator(".diffs .subject")).toBe("/a.md\n/b.svg");
    await textOf(first.locator("mark")).toBe("old\nMay\nnew\nJune");
    const widths = () => page.locator(".pictures img").evaluateAll((all) => all.map((image) => image.naturalWidth));
    await eventually(widths).toEqual([10, 20]);
    await button(page, "Side by side").click();
    await textOf(first.locator("tr")).toBe("1−# The old plan for May1+# The new plan for June\n2kept2kept\n3+more");
    await button(first, "Rendered").click();
    await textOf(first.locator("h1")).toBe("The new plan for June");
    await tick(page, "Everything").uncheck();
    await eventually(() => page.locator(".review > header a").getAttribute("href")).toBe(null);
    await tick(page, "/a.md").check();
    await link(page, "Undo 1 file").click();
    await planned(page).toBe("/a.md");
  });

  it("a conflict shows the lines that collide and their writers, and is settled file by file", async () => {
    const afs = await open();
    const text = (word, end = "end") => `${"x".repeat(3000)} ${word}\n${"same\n".repeat(10)}${end}\n`;
    for (const path of ["/a", "/b"]) await afs.fs.writeFile(path, text("base"));
    await (await afs.fork("try")).close();
    await using fork = await afs.workspaces.open("try", { agent: "rival" });
    for (const path of ["/a", "/b"]) {
      await called(afs, "edit", () => afs.fs.writeFile(path, text("mine")));
      await called(fork, "rewrite", () => fork.fs.writeFile(path, text("yours", "END")));
    }
    const page = await visit(await serve(afs), "review?fork=try", NARROW);
    await textOf(page.locator(".file-list .badge")).toBe("conflict\nconflict");
    await pressOn(page, link(page, "Merge"));
    const [a, b] = ["/a", "/b"].map((name) => page.getByRole("group", { name }));
    await textOf(a.locator(".side")).toBe("Keep mainmain: edit by writer\nTake trytry: rewrite by rival");
    await textOf(a.locator("mark")).toBe("mine\nyours");
    expect(await link(a, "rewrite").getAttribute("href")).toContain("workspace=try");
    expect([await a.textContent(), await offScreen(page)]).toEqual([expect.not.stringContaining("END"), []]);
    await pressOn(page, a.getByLabel("Keep main"), "Space");
    await textOf(page.getByRole("dialog")).toContain("1 conflict to settle");
    await pressOn(page, b.getByLabel("Keep main"), "ArrowRight");
    await pressOn(page, button(page, "Merge"));
    await closed(page);
    expect(await afs.fs.readFile("/a", "utf8")).toBe(text("mine", "END"));
    expect(await afs.fs.readFile("/b", "utf8")).toBe(text("yours", "END"));
  });

  it("a fork that changes during its review says so, also in the preview", async () => {
    const afs = await open();
    await using fork = await afs.fork("try");
    await write(fork, "/a", "harmless\n");
    const page = await visit(await serve(afs), "compare?workspace=try&from=0");
    await link(page, "Review merge").click();
    await link(page, "Merge").waitFor();
    await textOf(page.locator(".added .text")).toBe("harmless");
    await write(fork, "/a", "harmful\n");
    await textOf(page.locator(".added .text")).toBe("harmful");
    await textOf(page.getByRole("alert")).toContain("has changed since you opened");
    await link(page, "Merge").click();
    await textOf(page.getByRole("dialog").getByRole("alert")).toContain("has changed since you looked");
  });

  it("what stands undone comes from the record, not from how the files look", async () => {
    const afs = await open();
    const ids = [];
    for (const text of ["1", "bad", "1", "bad"]) ids.push(await write(afs, "/f", text));
    for (const id of ids.toReversed()) await afs.history.undo(id);
    const created = await write(afs, "/g", "made by A");
    await called(afs, "delete", () => afs.fs.remove("/g"));
    const site = await serve(afs);
    const page = await visit(site);
    await eventually(() => link(page, "Undone").count()).toBe(4);
    await page.goto(`${site.url}#/call?id=${ids[2]}`);
    await textOf(page.locator(".banner")).toMatch(/^Undone · revision 6/);
    expect(await link(page, "Undo").count()).toBe(0);
    await link(page, "revision 6").click();
    await eventually(() => link(page, "the call").getAttribute("href")).toContain(ids[2]);

    await page.goto(`${site.url}#/call?id=${created}`);
    await link(page, "Undo").click();
    await textOf(page.getByRole("dialog")).toContain("later work has already removed");
    expect(await page.locator(".undone").count()).toBe(0);
  });

  it("a command that failed is marked and found, and says what it changed out of reach", async () => {
    const afs = await open();
    await using other = await afs.fork("other");
    const writable = { writable: true };
    const mounts = [
      { name: "here", store: afs, ...writable },
      { name: "there", store: other, ...writable },
      { name: "disk", path: temporaryFolder(), ...writable },
    ];
    await using kit = await createToolkit({ mounts, sandbox: { executor: "just-bash" } });
    const turn = kit.turn({ trust: "creator" });
    await turn.call("execute", { command: "echo fine" });
    const command = "for m in here there disk; do echo 1 > /$m/f; done; exit 3";
    await turn.call("execute", { command });
    const page = await visit(await serve(afs));
    const rows = region(page, "Calls").getByRole("listitem");

    await page.getByLabel("Status", { exact: true }).selectOption("Succeeded");
    await textOf(rows).toMatch(/^executeecho fine[^\n]*$/);
    await page.getByLabel("Status", { exact: true }).selectOption("Failed");
    await textOf(rows).toMatch(/^executefor m[^\n]*exit 3[^\n]*$/);
    await textOf(page.locator(".totals dd")).toBe("1\n1\n0");
    await rows.getByRole("img", { name: "Failed with exit code 3" }).waitFor();
    await link(rows, "execute").click();
    await textOf(page.locator(".command")).toBe(command);
    await textOf(page.locator(".skipped li")).toMatch(/\/disk\/f: it is on a disk mount/);
    await textOf(page.locator(".skipped li")).toMatch(/\/there\/f: it is in another store/);
    await link(page, "Review it in other").click();
    await link(page, "Undo").click();
    await button(page, "Undo").click();
    await closed(page);
    expect([await afs.fs.exists("/f"), await other.fs.exists("/f")]).toEqual([true, false]);
  });
});
