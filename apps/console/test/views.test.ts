import { createToolkit } from "agentfs/toolkit";
import { describe, expect, it } from "vitest";
import { browsers, button, eventually, link, region, textOf, visit } from "./browser.js";
import { called, open, serve } from "./harness.js";

describe.each(browsers)("in %s", () => {
  it("empty views say what to do, open by keyboard, and fill live", async () => {
    const afs = await open();
    const site = await serve(afs);
    const page = await visit(site, "");
    const main = page.locator("main");
    await textOf(main).toContain("No runs yet");
    const hints = {
      "No calls yet": "2",
      "No files yet": "3",
      "No snapshots": "5",
      "Never sealed": "6",
      "No toolkit is configured": "7",
      "No keys yet": "4",
    };
    for (const [hint, key] of Object.entries(hints)) {
      await page.keyboard.press(key);
      await textOf(main).toContain(hint);
    }
    await afs.kv.set("plan/a", { done: false });
    await afs.kv.set("other", 1);
    await link(page, "other").waitFor();
    await page.keyboard.press("/");
    await page.keyboard.type("plan/");
    await link(page, "other").waitFor({ state: "detached" });
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await textOf(region(page, "plan/a")).toContain('"done": false');
    await page.reload();
    await textOf(region(page, "plan/a")).toContain('"done": false');
    await site.close();
    await page.getByText("Not connected").waitFor();
  });

  it("the timeline pages and filters, and Back returns", async () => {
    const afs = await open();
    for (let i = 0; i < 60; i++) {
      const startedAt = Date.now() - (60 - i) * 7_200_000 + 3_600_000;
      await afs.tools.record({ name: i % 2 ? "read" : "write", startedAt, error: i % 20 ? undefined : "disk full" });
    }
    const page = await visit(await serve(afs));
    const rows = () => eventually(() => region(page, "Calls").getByRole("listitem").count());
    await rows().toBe(50);
    await textOf(page.locator(".totals dd")).toBe("60\n3\n0");
    await textOf(region(page, "Tools").locator("tbody td:nth-child(-n+3)")).toBe("read\n30\n0\nwrite\n30\n3");
    await link(page, "Older").click();
    await rows().toBe(10);
    await page.getByLabel("Status", { exact: true }).selectOption("Failed");
    await rows().toBe(3);
    await page.goBack();
    await rows().toBe(10);
    await page.getByLabel("Time", { exact: true }).selectOption("Last 24 hours");
    await rows().toBe(12);
    await page.getByLabel("Tool", { exact: true }).selectOption("read");
    await rows().toBe(6);
    await textOf(page.locator(".totals dd")).toBe("6\n0\n0");
    await page.locator(".bars a").first().click();
    await rows().toBe(1);
    await page.getByLabel("From", { exact: true }).fill("2020-01-01T00:00");
    await page.keyboard.press("Enter");
    await rows().toBe(25);
  });

  it("a file is found, blamed, seen in the past and restored", async () => {
    const afs = await open();
    await called(afs, "create", () => afs.fs.writeFile("/src/a.py", "def one():\n    pass\n"));
    const id = await called(afs, "extend", () => afs.fs.appendFile("/src/a.py", "needle = 2\n"));
    const page = await visit(await serve(afs), "files");
    await page.getByLabel("Search files").fill("NEEDLE");
    await page.keyboard.press("Enter");
    await page.locator(".match").click();
    await textOf(page.locator(".wanted .text")).toBe("needle = 2");
    await textOf(page.locator(".hljs-keyword")).toBe("def\npass");

    await link(page, "blame").click();
    await link(region(page, "File"), "extend").click();
    await textOf(page.locator(".facts")).toContain(id);
    await page.goBack();
    await page.getByRole("slider").press("ArrowLeft");
    await textOf(page.locator(".source .text")).toBe("def one():\n    pass");
    await link(page, "Restore").click();
    await button(page, "Restore").click();
    await textOf(page.getByRole("status")).toContain("Restored: 1 file");
    expect(await afs.fs.readFile("/src/a.py", "utf8")).toBe("def one():\n    pass\n");
  });

  it("a large folder is shown a page at a time", async () => {
    const afs = await open();
    await Promise.all(Array.from({ length: 250 }, (_, i) => afs.fs.writeFile(`/${1000 + i}`, "")));
    const page = await visit(await serve(afs), "files");
    const count = (selector) => eventually(() => page.locator(selector).count());
    await count(".tree li a").toBe(200);
    await button(page, "Show more").click();
    await count(".tree li a").toBe(250);
    await link(page, "Next").click();
    await count(".pane tbody tr").toBe(50);
  });

  it("a fork is compared and merged through its conflict, and a snapshot takes that back", async () => {
    const afs = await open();
    await afs.fs.writeFile("/a", "base\n");
    await using fork = await afs.fork("try");
    await fork.fs.writeFile("/a", "theirs\n");
    await afs.fs.writeFile("/a", "ours\n");
    const page = await visit(await serve(afs), "workspaces");
    await page.getByLabel("Name of a new snapshot").fill("before");
    await button(page, "Take snapshot").click();
    await link(page, "before").waitFor();

    await link(page, "Review merge").click();
    await textOf(page.locator(".diff .text")).toBe("base\ntheirs");
    await link(page, "Merge").click();
    await textOf(region(page, "Conflicts").locator(".text")).toBe("ours\ntheirs");
    expect(await button(page, "Merge").isDisabled()).toBe(true);
    await page.keyboard.press("Escape");
    await eventually(() => page.url()).not.toContain("merge=");
    await link(page, "Merge").click();
    await page.getByLabel("Take try").check();
    await button(page, "Merge").click();
    await textOf(page.getByRole("status")).toContain("Merged");
    await eventually(() => page.url()).not.toContain("merge=");
    expect(await afs.fs.readFile("/a", "utf8")).toBe("theirs\n");

    await link(page.locator("main"), "Workspaces").click();
    await link(region(page, "Snapshots of main"), "Compare").click();
    await textOf(page.locator(".diff .text")).toBe("ours\ntheirs");
    await page.getByRole("link", { name: "Restore to snapshot" }).click();
    await button(page, "Restore").click();
    await page.getByText("No differences").waitFor();
    expect((await afs.tools.recent({ agent: "console" })).map(({ name }) => name)).toEqual(["restore", "merge"]);

    await link(page.locator("main"), "Workspaces").click();
    await link(page, "Delete").click();
    await button(page, "Delete").click();
    await page.getByText("No snapshots").waitFor();
    expect(await afs.history.snapshots()).toEqual([]);
  });

  it("a read-only console previews a change, says why it cannot make it, and shows the toolkit in either theme", async () => {
    const afs = await open();
    const id = await called(afs, "write", () => afs.fs.writeFile("/a", "1\n"));
    await using kit = await createToolkit({ mounts: [{ name: "work", store: afs, writable: true }] });
    const site = await serve(afs, { readOnly: true, capabilities: kit.summary() });
    const page = await visit(site, `call?id=${id}&undo=${id}`, { colorScheme: "dark" });
    await region(page, "What will change").waitFor();
    expect(await button(page, "Undo").isDisabled()).toBe(true);
    await textOf(page.getByRole("dialog")).toContain("This console is read-only.");
    await button(page, "Cancel").click();
    await eventually(() => page.url()).not.toContain("undo=");
    await link(page, "Undo").waitFor();

    await link(page, "Capabilities").click();
    const marks = (name) =>
      eventually(() =>
        page
          .getByRole("row", { name })
          .getByRole("img")
          .evaluateAll((all) => all.map((mark) => mark.ariaLabel)),
      );
    await marks("/work").toEqual(["Yes", "No"]);
    await marks("fs_write").toEqual(["No", "Yes", "Yes"]);
    await textOf(region(page, "Limits")).toContain("readBytes256 KiB");

    const background = () => eventually(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    await background().toBe("rgb(16, 18, 22)");
    await button(page, "Theme: system").click();
    await background().toBe("rgb(247, 248, 250)");
    await page.reload();
    await button(page, "Theme: light").waitFor();
  });
});
