import { describe, expect, it } from "vitest";
import { browsers, eventually, link, textOf, visit } from "./browser.js";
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
    const run = await afs.runs.start(NAME, { input: HTML, thread: NAME });
    await afs.runs.finish(run, { output: HTML });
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
      ["workspaces", {}, `Forked from ${NAME}`],
      ["runs", { open: run }, `${HTML} ${HTML}`],
      ["review", { run }, `Outcome${HTML}`],
      ["review", { fork: `${NAME}2` }, `${HTML} again`],
      ["files", { q: "bold", by: "ranked" }, `:1${HTML}`],
      ["runs", { workspace: HTML }, `named “${HTML}”`],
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

  it("is laid out if it is Markdown or CSV, with nothing run, fetched or linked", async () => {
    const afs = await open();
    const site = await serve(afs);
    const asked = `${site.origin}/asked`;
    const links = `[go](javascript:alert(6)) [out](${asked}) ![chart](${asked}.png) <${asked}> <img src="${asked}">`;
    await afs.fs.writeFile(
      "/a.md",
      `---\ntitle: Plan\n---\n# Plan\n\n${HTML}\n\n${links}\n\n3. *third*\n\n| a |\n|---|\n| b |\n`,
    );
    await afs.fs.writeFile("/a.csv", `\ufeffname;note\r\n"Lee; Kim";"${HTML.replaceAll('"', '""')}"\r\nshort\r\n`);
    const page = await visit(site, "files?path=/a.md", { bypassCSP: true });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const rendered = page.locator(".rendered");

    await link(page, "rendered").click();
    await textOf(rendered.locator("pre, h1, ol[start='3'] em, td")).toBe("title: Plan\n\nPlan\nthird\nb");
    await textOf(rendered).toContain(HTML);
    await textOf(rendered).toContain(`out (${asked}) Image: chart (${asked}.png)`);
    expect(await rendered.locator("a, img, script, #planted, [style]").count()).toBe(0);
    await page.goto(`${site.url}#/files?path=/a.csv&tab=rendered`);
    await textOf(rendered.locator("th, td")).toBe(`name\nnote\nLee; Kim\n${HTML}\nshort\n`);
    expect(requests.filter((url) => url.startsWith(asked))).toEqual([]);
  });

  it("cannot disguise a name with control characters", async () => {
    const afs = await open();
    await afs.fs.writeFile("/report\u202etxt.sh\n", "reached");
    const page = await visit(await serve(afs), "files");
    await page.getByRole("navigation", { name: "File tree" }).getByText("report\\u202etxt.sh\\n").click();
    await textOf(page.locator(".source .text")).toBe("reached");
  });
});
