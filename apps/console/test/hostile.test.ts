import { describe, expect, it } from "vitest";
import { browsers, eventually, textOf, visit } from "./browser.js";
import { called, open, serve } from "./harness.js";

const NAME = `"><img src=x id=planted onerror=alert(1)>&#?%`;
const HTML = `<b id="planted">bold</b><script>alert(2)</script><a href="javascript:alert(3)">go</a>`;
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="alert(4)"><script>alert(5)</script></svg>`;

describe.each(browsers)("in %s, what an agent wrote", () => {
  // Without the policy too, so that it is the page itself that is shown to be safe.
  it.each([false, true])("is text in every view (policy bypassed: %s)", async (bypassCSP) => {
    const afs = await open({ agent: NAME, workspace: NAME });
    const path = `/${NAME}/${NAME}.html`;
    await afs.history.snapshot(NAME);
    await using fork = await afs.fork(`${NAME}2`);
    await fork.fs.writeFile(path, `${HTML} again`);
    const write = () =>
      Promise.all([afs.fs.writeFile(path, HTML), afs.kv.set(NAME, HTML), afs.fs.symlink(HTML, "/link")]);
    const id = await called(afs, NAME, write, { path: HTML, [NAME]: { HTML } });
    const failed = await afs.tools.record({ name: "fail", startedAt: Date.now(), error: HTML, externalId: NAME });
    const answered = await afs.tools.record({ name: "answer", startedAt: Date.now(), result: HTML });
    const site = await serve(afs);
    const page = await visit(site, "capabilities", { bypassCSP });

    const views = [
      ["timeline", {}, HTML],
      ["call", { id }, `+${HTML}`],
      ["call", { id: failed }, `Error${HTML}`],
      ["call", { id: answered }, `Result${HTML}`],
      ["files", { path }, `1${HTML}`],
      ["files", { path, tab: "blame" }, `${NAME} by ${NAME}1${HTML}`],
      ["files", { path: "/link" }, `points to ${HTML}`],
      ["files", { q: "<script>" }, `:1${HTML}`],
      ["keys", { key: NAME }, `Changed in revision`],
      ["workspaces", {}, `Merge into ${NAME}`],
      ["compare", { from: NAME }, `+${HTML}`],
      ["workspaces", { merge: `${NAME}2` }, `${HTML} again`],
      ["files", { at: HTML }, "<script>alert(2)</script>"],
    ];
    for (const [view, params, text] of views) {
      await page.goto(`${site.url}#/${view}?${new URLSearchParams(params)}`);
      await textOf(page.locator("main")).toContain(text);
      expect(await page.locator("#planted, body script, [href^=javascript]").count()).toBe(0);
    }
  });

  it("is an inert image if it is SVG, and a download if it is opened by itself", async () => {
    const afs = await open();
    await afs.fs.writeFile("/a.svg", SVG);
    await afs.fs.writeFile("/a.html", HTML);
    const site = await serve(afs);
    const page = await visit(site, "files?path=/a.svg", { bypassCSP: true });
    await eventually(() => page.getByAltText("/a.svg").evaluate((image) => image.naturalWidth)).toBe(40);
    for (const path of ["/a.svg", "/a.html"]) {
      const download = page.waitForEvent("download");
      await expect(page.goto(site.raw({ path }))).rejects.toThrow(/Download|ABORTED/);
      expect((await download).suggestedFilename()).toBe(path.slice(1));
    }
  });

  it("cannot disguise a name with control characters", async () => {
    const afs = await open();
    await afs.fs.writeFile("/report\u202etxt.sh\n", "reached");
    const page = await visit(await serve(afs), "files");
    await page.getByRole("navigation", { name: "File tree" }).getByText("report\\u202etxt.sh\\n").click();
    await textOf(page.locator(".source .text")).toBe("reached");
  });
});
