import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const WAIT_MS = 60_000;

const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.AGENTFS_TEST_CHROMIUM || onPath.find((path) => existsSync(path));

if (!executablePath) {
  const skip =
    "Skipped: the console's browser tests.\n  Put chromium on the PATH, or name it in AGENTFS_TEST_CHROMIUM.";
  if (process.env.AGENTFS_TEST_NO_SKIP) throw new Error(`AGENTFS_TEST_NO_SKIP is set.\n${skip}`);
  process.stderr.write(`${skip}\n`);
}

/** For `describe.each`: empty where there is no browser. */
export const browsers = executablePath ? ["Chromium"] : [];

let launched: ReturnType<typeof chromium.launch> | undefined;
afterAll(async () => (await launched)?.close());

/** Opens a view. The test fails if the page throws, opens a prompt, breaks its policy or asks another origin. */
export async function visit({ url, origin }, view = "timeline", options = {}) {
  launched ??= chromium.launch({ executablePath });
  const page = await (await launched).newPage({ viewport: { width: 1360, height: 800 }, ...options });
  page.setDefaultTimeout(WAIT_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${url}#/${view}`);
  return page;
}

export const eventually = (read) => expect.poll(read, { timeout: WAIT_MS });
export const textOf = (locator) => eventually(async () => (await locator.allTextContents()).join("\n"));
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const region = (scope, name) => scope.getByRole("region", { name, exact: true });

export const NARROW = { viewport: { width: 400, height: 800 } };

/** Reaches the element by Tab alone, and presses a key on it. */
export async function pressOn(page, locator, key = "Enter") {
  await eventually(() => locator.isEnabled()).toBe(true);
  for (let tabs = 0; !(await locator.evaluate((element) => element === document.activeElement)); tabs++) {
    expect(tabs, `Tab never reached ${locator}`).toBeLessThan(100);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press(key);
}

/** The start of each piece of text, and each control, that lies beyond the side of the window. */
export function offScreen(page) {
  return page
    .locator("body *")
    .evaluateAll((all) =>
      all
        .filter((element) => element.children.length === 0 && element.getBoundingClientRect().right > innerWidth + 1)
        .map((element) => element.outerHTML.slice(0, 80)),
    );
}

export function isInView(locator) {
  return locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });
}
