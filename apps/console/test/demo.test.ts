import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { backends } from "@agentfs/test-servers";
import { describe, expect, it } from "vitest";
import { browsers, button, link, region, textOf, visit } from "./browser.js";
import { databaseOn, open, serve, temporaryFolder } from "./harness.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const node = (db, ...args) =>
  promisify(execFile)(process.execPath, args, { cwd: here(".."), env: { ...process.env, DATABASE_URL: db } });

const APPEND = `
  import { AgentFS } from "agentfs";
  const [path, text] = process.argv.slice(1);
  const afs = await AgentFS.open({ db: process.env.DATABASE_URL, workspace: "demo", agent: "latecomer" });
  await afs.track("append_note", { path }, () => afs.fs.appendFile(path, text));
  await afs.close();`;

const FIRST_LINE = "export const greeting = 'hello';";

describe.each(browsers)("in %s", () => {
  it.each(backends.filter(({ name }) => ["sqlite", "postgres"].includes(name)))(
    "the demo's bad call is found, read and undone on $name, while another process writes",
    async (backend) => {
      const project = temporaryFolder();
      mkdirSync(join(project, "src"));
      const middle = Array.from({ length: 12 }, (_, i) => `export const step${i} = ${i};\n`).join("");
      writeFileSync(join(project, "src/main.js"), `${FIRST_LINE}\n${middle}console.log(greeting);\n`);
      const db = await databaseOn(backend);
      await node(db, here("../../demo/dist/main.js"), project, "--keep-mistake");
      const afs = await open({ db, workspace: "demo" });
      const page = await visit(await serve(afs));

      const calls = region(page, "Calls").getByRole("listitem");
      await page.getByLabel("Agent", { exact: true }).fill("careless");
      await page.keyboard.press("Enter");
      await textOf(calls).toMatch(/^edit_file[^\n]*careless[^\n]*$/);
      await calls.getByRole("link").click();
      await textOf(page.locator(".diff .removed .text")).toBe(FIRST_LINE);
      await textOf(page.locator(".diff .added .text")).toContain("OOPS");

      await link(page, "Undo").click();
      await textOf(region(page, "What will change")).toContain("main.js");
      await button(page.getByRole("dialog"), "Undo").click();
      await textOf(page.getByRole("status")).toContain("Undone: 1 file");
      await textOf(page.locator(".banner")).toMatch(/^Undone.*undo by console/);

      await link(page, "Open file").click();
      const source = page.locator(".source .text");
      await textOf(source.first()).toBe(FIRST_LINE);
      await textOf(source).toContain("(checked)");
      const path = (await afs.tools.recent({ agent: "careless" }))[0].params.path;
      expect(await afs.fs.readFile(path, "utf8")).not.toContain("OOPS");

      const append = (text) => node(db, "--input-type=module", "-e", APPEND, path, text);
      await append("// from another process\n");
      await textOf(source.last()).toBe("// from another process");
      await link(page, "Timeline").click();
      await textOf(calls).toMatch(/^append_note.*latecomer.*\nundo.*console/);
      await append("// once more\n");
      await textOf(calls).toMatch(/^append_note.*\nappend_note.*\nundo.*console/);
    },
  );
});
