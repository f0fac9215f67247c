import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AgentFS } from "agentfs";
import { onTestFinished } from "vitest";
import { startConsole } from "../dist/index.js";

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "agentfs-console-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function databaseOn(backend) {
  const { url, drop } = await backend.create();
  onTestFinished(drop);
  return url;
}

export async function open(options = {}) {
  const afs = await AgentFS.open({ db: ":memory:", agent: "writer", ...options });
  onTestFinished(() => afs.close());
  return afs;
}

/** Runs `work` as a tool call, and gives the call's id. */
export function called(afs, name, work, params = {}) {
  return afs.track(name, params, async ({ id }) => {
    await work();
    return id;
  });
}

/** A console that ends with the test, and ways to ask it as its page does. */
export async function serve(afs, options = {}) {
  const { url, close } = await startConsole({ afs, ...options });
  onTestFinished(close);
  const { origin, port, searchParams } = new URL(url);
  const token = searchParams.get("token");
  const post = (name, input = {}) =>
    fetch(`${origin}/api/${name}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, origin },
      body: JSON.stringify(input),
    });
  const ask = async (name, input) => {
    const response = await post(name, input);
    const answer = await response.json();
    if (response.ok) return answer;
    throw Object.assign(new Error(answer.message), { code: answer.code, status: response.status });
  };
  const raw = (params) => `${origin}/raw?${new URLSearchParams({ token, ...params })}`;
  return { url, origin, port: Number(port), token, close, post, ask, raw };
}
