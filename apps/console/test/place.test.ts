import { describe, expect, it } from "vitest";
import {
  browsers,
  button,
  eventually,
  isInView,
  link,
  NARROW,
  offScreen,
  pressOn,
  region,
  textOf,
  visit,
} from "./browser.js";
import { called, open, serve } from "./harness.js";

const scrolled = (page) => page.locator("main").evaluate((main) => main.scrollTop);

describe.each(browsers)("in %s", () => {
  it("a search and an open file stay fresh", async () => {
    const afs = await open();
    await afs.transaction(async ({ fs }) => {
      await fs.writeFile("/live/f", "a restaurant for an allergy\n");
      await fs.writeFile("/next/f", "the new text\n");
    });
    const site = await serve(afs);
    const page = await visit(site, "files?q=allergies+restaurants");
    await link(page, "Best match").click();
    await textOf(page.locator(".match mark")).toBe("restaurant\nallergy");
    await afs.fs.writeFile("/g", "allergies restaurants\n");
    await textOf(page.locator(".match > span")).toBe("/g:1\n/live/f:1");
    await page.goBack();
    await textOf(page.locator(".match > span")).toBe("/g:1");

    await page.goto(`${site.url}#/files?path=/live/f`);
    await textOf(page.locator(".source .text")).toContain("restaurant");
    await afs.transaction(async ({ fs }) => {
      await fs.rename("/live", "/old");
      await fs.rename("/next", "/live");
    });
    await textOf(page.locator(".source .text")).toBe("the new text");
    await afs.history.purge({ path: "/live/f" });
    await textOf(page.locator("main")).not.toContain("the new text");
  });

  it("a fork that is made anew under its name is shown anew, though its revision is the same", async () => {
    const afs = await open();
    const remake = async (text) => {
      if ((await afs.workspaces.list()).length > 1) await afs.workspaces.delete("try");
      await using fork = await afs.fork("try");
      await fork.fs.writeFile("/f", text);
    };
    await remake("first\n");
    const site = await serve(afs);
    const page = await visit(site, "review?fork=try");
    await textOf(page.locator(".added .text")).toBe("first");
    await remake("second\n");
    await textOf(page.locator(".added .text")).toBe("second");
    await page.goto(`${site.url}#/files?workspace=try&path=/f`);
    await textOf(page.locator(".source .text")).toBe("second");
    await remake("third\n");
    await textOf(page.locator(".source .text")).toBe("third");
  });

  it("a filter keeps the focus, and finds a workspace or a deleted key that no list shows", async () => {
    const afs = await open();
    for (let i = 10; i < 65; i++) await (await afs.fork(`user${i}`)).close();
    for (let i = 10; i < 35; i++) await afs.kv.set(`k${i}`, i).then(() => afs.kv.delete(`k${i}`));
    await afs.kv.set("kept", 1);
    const site = await serve(afs);
    const page = await visit(site, "workspaces?offset=50");
    await page.getByLabel("Find by name").focus();
    await page.keyboard.type("ER64");
    await textOf(region(page, "In this database").locator(".strong")).toBe("user64");

    await page.goto(`${site.url}#/keys?after=a`);
    await page.getByLabel("Prefix", { exact: true }).focus();
    await page.keyboard.type("k10");
    await pressOn(page, link(page, "See its history"));
    await textOf(page.locator(".versions p")).toBe("deleted\n10");

    const cursor = await called(afs, "write", () => {});
    await page.goto(`${site.url}#/timeline?cursor=${cursor}`);
    await page.getByLabel("Status", { exact: true }).focus();
    for (const status of ["success", "error"]) {
      await page.keyboard.press("ArrowDown");
      await eventually(() => page.url()).toMatch(new RegExp(`timeline\\?status=${status}$`));
    }
  });

  it("the history of a renamed and deleted file opens each version", async () => {
    const afs = await open();
    await afs.fs.writeFile("/first", "one\n");
    await afs.fs.rename("/first", "/second");
    await afs.fs.writeFile("/second", "two\n");
    await afs.fs.remove("/second");
    const page = await visit(await serve(afs), "files?path=/second&tab=history");
    for (const [i, text] of ["two", "two", "one", "one"].entries()) {
      await link(page, "Browse").nth(i).click();
      await textOf(page.locator(".source .text")).toBe(text);
      await page.goBack();
    }
  });

  it("what lies far along a line, or far down a file, comes into view", async () => {
    const afs = await open();
    const text = (word) => `${"line\n".repeat(2499)}${"pad ".repeat(1500)}${word}\n${"line\n".repeat(400)}`;
    await afs.fs.writeFile("/f", text("hay"));
    const id = await called(afs, "edit", () => afs.fs.writeFile("/f", text("needle")));
    const site = await serve(afs);
    const page = await visit(site, `call?id=${id}`);
    await textOf(page.locator("mark")).toBe("hay\nneedle");
    await page.goto(`${site.url}#/files?q=needle`);
    await page.locator(".match mark").click();
    const hit = page.locator(".wanted mark", { hasText: "needle" });
    await eventually(() => isInView(hit)).toBe(true);
    await link(page, "blame").click();
    await link(page.locator(".wanted"), "edit").waitFor();
    await eventually(() => isInView(hit)).toBe(true);

    const far = page.locator(".gutter", { hasText: "2700" });
    await far.evaluate((cell) => cell.scrollIntoView({ block: "center" }));
    await link(page, "content").click();
    await page.locator(".blame").first().waitFor({ state: "detached" });
    await eventually(() => isInView(far)).toBe(true);
  });

  it("filters find one second, any agent, and a name with a question mark", async () => {
    const afs = await open();
    await using early = await afs.workspaces.open("main", { agent: "early" });
    await early.tools.record({ name: "first", startedAt: Date.UTC(2020, 0, 1, 14, 24, 8, 500) });
    for (let i = 0; i < 60; i++) await afs.tools.record({ name: "later", startedAt: Date.now() });
    await afs.fs.writeFile("/is a?b true", "");
    const site = await serve(afs);
    const page = await visit(site, "timeline", { timezoneId: "UTC" });
    await page.locator("#agents [value=early]").waitFor({ state: "attached" });
    await page.getByLabel("Time", { exact: true }).selectOption("Between…");
    for (const name of ["From", "To"]) {
      await page.getByLabel(name, { exact: true }).fill("2020-01-01T14:24:08");
      await page.keyboard.press("Enter");
    }
    await textOf(page.locator(".calls .row-link")).toBe("first");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("To");
    expect((await site.ask("search", { by: "name", query: "a?b" })).rows).toEqual([{ path: "/is a?b true" }]);
  });

  it("Back, the breadcrumb and the list of workspaces keep the user's place", async () => {
    const afs = await open();
    for (let i = 0; i < 40; i++) await called(afs, `write${i}`, () => afs.fs.writeFile(`/${i}`, "1"));
    for (const name of ["x", "y"]) await (await afs.fork(name)).close();
    const page = await visit(await serve(afs), "timeline?agent=writer");
    const row = link(region(page, "Calls"), "write3");
    await row.scrollIntoViewIfNeeded();
    const top = await scrolled(page);
    expect(top).toBeGreaterThan(500);
    const isBack = async () => {
      await eventually(() => page.url()).toMatch(/timeline\?agent=writer$/);
      await eventually(() => scrolled(page)).toBe(top);
      await eventually(() => row.evaluate((element) => element === document.activeElement)).toBe(true);
    };

    await row.click();
    await link(page, "Undo").click();
    await button(page, "Cancel").click();
    await eventually(() => page.url()).not.toContain("undo=");
    await page.goBack();
    await isBack();
    await row.click();
    await link(page.locator("h1"), "Timeline").click();
    await isBack();

    // A key that is pressed as a dialog closes is not lost to the step back.
    await row.click();
    await link(page, "Undo").click();
    await page.getByRole("dialog").evaluate((dialog) => {
      const press = () => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "6", bubbles: true }));
      dialog.addEventListener("close", press);
      return new Promise((resolve) => {
        addEventListener("popstate", () => resolve(null));
        dialog.close();
      });
    });
    await region(page, "Room used").waitFor();

    await page.getByLabel("Workspace").focus();
    for (const name of ["x", "y"]) {
      await page.keyboard.press("ArrowDown");
      await eventually(() => page.title()).toContain(` · ${name} · `);
    }
  });

  it("keys stay in view, download whole, and come back once deleted", async () => {
    const afs = await open();
    const bytes = Buffer.alloc(5000, 7);
    await afs.kv.set("blob", bytes);
    const page = await visit(await serve(afs), "keys");
    await link(page, "blob").waitFor();
    await afs.kv.namespace("aaa").set("k", 1);
    await page.getByRole("option", { name: "aaa" }).waitFor({ state: "attached" });
    await link(page, "blob").click();
    const download = page.waitForEvent("download");
    await link(page, "Download").click();
    expect(Buffer.concat(await (await (await download).createReadStream()).toArray())).toEqual(bytes);

    await afs.kv.delete("blob");
    await link(region(page, "Recently deleted or expired"), "blob").click();
    await textOf(page.locator(".versions p")).toBe("deleted\n5000 bytes");
    await link(page, "Restore").click();
    await button(page, "Restore").click();
    await textOf(page.getByRole("status")).toContain("Restored: 1 key changed");
    expect(await afs.kv.get("blob")).toEqual(bytes);
  });

  it("an unknown workspace or revision, and a merge that was undone, each say why", async () => {
    const afs = await open();
    await using fork = await afs.fork("try");
    await fork.fs.writeFile("/a", "1");
    await afs.history.undo((await afs.merge("try")).revision);
    const site = await serve(afs);
    const page = await visit(site, "files?workspace=typo");
    const main = page.locator("main");
    await textOf(page.locator(".shell")).toMatch(/No such workspace.*There is no workspace named “typo”/);
    for (const view of ["files?at=99", "compare?from=99", "review?revision=99"]) {
      await page.goto(`${site.url}#/${view}`);
      await textOf(main).toMatch(/(no|not).*99|99.*(not|beyond|future)/i);
      expect(await main.getByRole("link", { name: /Restore|Undo/ }).count()).toBe(0);
    }
    await page.goto(`${site.url}#/review?fork=try`);
    await link(page, "undo the undo").click();
    await link(page, "Undo").click();
    await button(page, "Undo").click();
    await eventually(() => afs.fs.exists("/a")).toBe(true);
  });

  it("storage shows the room used and the quota, and seals and verifies the audit log", async () => {
    const afs = await open({ quota: { maxStoredBytes: 1 << 20, maxFiles: 10 } });
    await called(afs, "write", () => afs.fs.writeFile("/a", "x".repeat(2048)));
    const page = await visit(await serve(afs), "storage");
    await textOf(region(page, "Room used")).toContain("Files2 KiBIn 1 file");
    await textOf(region(page, "Room used")).toMatch(/Calls[1-9][\d.]* (Ki)?B/);
    await textOf(page.locator(".limit")).toMatch(/^quota.maxStoredBytes[1-9].*B of 1 MiB\nquota.maxFiles1 of 10$/);
    await button(page, "Seal now").click();
    const audit = region(page, "Audit log");
    await textOf(audit).toContain("up to revision 1");
    const checkpoint = await audit.locator("code").textContent();
    await afs.fs.writeFile("/b", "");
    await textOf(audit).toContain("newer work, which is not sealed");
    const other = checkpoint.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
    for (const [given, verdict] of [
      [checkpoint, "matches that checkpoint"],
      [other, "1 problem"],
    ]) {
      await page.getByLabel("Checkpoint", { exact: true }).fill(given);
      await pressOn(page, button(page, "Verify"));
      await textOf(audit.getByRole("alert")).toContain(verdict);
    }
  });

  it("every view fits 400 pixels with long names, and a command comes before its changes", async () => {
    const long = "a_name_with_no_break_in_it".repeat(3);
    const afs = await open({ agent: long, workspace: long });
    const path = `/${long}/${long}`;
    const error = "The disk is full, so nothing more can be written until some room has been made";
    await afs.transaction(async ({ fs, kv }) => {
      for (let i = 0; i < 60; i++) await fs.writeFile(`${path}${i}`, "text\n");
      await kv.set(long, long);
    });
    await afs.history.snapshot(long);
    await using fork = await afs.fork(`${long}2`);
    await fork.fs.writeFile(`${path}0`, long);
    const [run, id] = await afs.runs.track(long, { input: long, thread: long }, async ({ id }) => [
      id,
      await called(afs, "execute", () => afs.fs.remove(`/${long}`, { recursive: true }), {
        command: `rm -rf /${long}`,
      }),
    ]);
    await afs.tools.record({ name: long, params: { path }, startedAt: Date.now(), error });
    const site = await serve(afs);
    const page = await visit(site, "capabilities", NARROW);
    const views = {
      [`runs?open=${run}&thread=${long}`]: "rm -rf",
      [`review?run=${run}`]: "60 changes",
      timeline: error,
      [`files?path=${path}1&at=1&tab=blame`]: "1text",
      [`files?path=${path}1&tab=history`]: "Browse",
      [`files?path=/${long}&at=1`]: "5 B",
      [`keys?key=${long}`]: "History",
      workspaces: "Browse",
      [`review?fork=${long}2&merge=${long}2`]: "Removed.",
      [`compare?from=${long}`]: "60 changes",
      storage: "Never sealed",
      [`call?id=${id}`]: "60 changes",
    };
    for (const [view, text] of Object.entries(views)) {
      await page.goto(`${site.url}#/${view}`);
      await textOf(page.locator("main")).toContain(text);
      await eventually(() => page.locator(".loading").count()).toBe(0);
      expect.soft(await offScreen(page), view).toEqual([]);
    }
    expect(await isInView(page.locator(".command"))).toBe(true);
  });
});
