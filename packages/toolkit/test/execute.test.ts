import { readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadToolkitConfig } from "@agentfs/toolkit";
import { engineOf } from "@agentfs/toolkit/internal";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { databases, openKit, openStore, tempFolder, turnOf } from "./helpers.js";

async function inSandbox(settings = {}, options = {}) {
  const store = settings.store ?? (await openStore());
  const kit = await openKit({ filesystem: { type: "sandbox", store, ...settings }, ...options });
  return { store, kit, ...turnOf(kit) };
}

const trustsWithExecute = (kit) =>
  ["public", "agent", "creator"].filter((trust) => kit.turn({ trust }).tools.some(({ name }) => name === "execute"));

describe("when it is offered", () => {
  it("is on in a sandbox, but never for a public turn", async () => {
    const kit = await openKit({ filesystem: { type: "sandbox" } });
    expect(trustsWithExecute(kit)).toEqual(["agent", "creator"]);
    expect(kit.summary().execute).toMatchObject({ executor: "bubblewrap" });
    expect(await turnOf(kit, "public").fails("execute", { command: "true" })).toContain(
      "not allowed with public trust",
    );
    await expect(engineOf(kit.turn({ trust: "public" })).execute("true")).rejects.toMatchObject({ code: "EACCES" });
  });

  it("is off elsewhere, and the error names both ways to turn it on", async () => {
    const [baseDirectory, env] = [await tempFolder(), { A: "a" }];
    for (const options of [
      { filesystem: { baseDirectory, env } },
      { filesystem: { baseDirectory, allowExecute: false } },
      { filesystem: { type: "memory", env } },
      { filesystem: await openStore() },
      { mounts: [{ name: "w", path: baseDirectory, writable: true }] },
    ]) {
      const kit = await openKit(options);
      expect(trustsWithExecute(kit)).toEqual([]);
      expect(await turnOf(kit).fails("execute", { command: "true" })).toMatch(/type: "sandbox".*allowExecute: true/);
    }
  });

  it("runs on the host for creator turns only, with env over the ambient environment", async () => {
    const baseDirectory = await tempFolder();
    const kit = await openKit({ filesystem: { baseDirectory, allowExecute: true, env: { GIVEN: "given" } } });
    expect(trustsWithExecute(kit)).toEqual(["creator"]);
    await turnOf(kit, "agent").fails("execute", { command: "true" });
    const { turn, ok } = turnOf(kit);
    expect(turn.tools.at(-1).description).toContain("not isolated");
    vi.stubEnv("GIVEN", "ambient").stubEnv("AMBIENT", "ambient");
    await ok("execute", { command: "echo $GIVEN $AMBIENT > out.txt" });
    vi.unstubAllEnvs();
    expect(readFileSync(join(baseDirectory, "out.txt"), "utf8")).toBe("given ambient\n");
  });

  it.each([
    [{ filesystem: { type: "sandbox", env: { A: 1 } } }, /env\.A/],
    [{ filesystem: { type: "memory", env: { [Symbol()]: "a" } } }, /env/],
    [{ filesystem: { type: "sandbox", executor: "host" } }, /executor must be/],
    [{ filesystem: { type: "sandbox", limits: { timeout: 1 } } }, /unknown option "timeout"/],
    [{ filesystem: { type: "memory" }, sandbox: true }, /sandbox needs mounts/],
  ])("refuses %o at creation", async (options, message) => {
    await expect(openKit(options)).rejects.toThrow(message);
  });
});

it.each(databases)("runs a written script under python3, and rm -rf is undone, on $name", async (database) => {
  const { store, turn, ok } = await inSandbox({ store: (await database.create()).afs });
  await ok("write_file", { path: "/job/sum.py", content: 'open("/job/out.txt", "w").write(str(sum(range(10))))' });
  expect(await ok("execute", { command: "python3 job/sum.py" })).toBe("Exit code: 0");
  const { id } = await turn.call("execute", { command: "rm -rf /job" });
  expect(await store.fs.readdir("/")).toEqual([]);
  expect(await store.history.log({ call: id })).toHaveLength(1);
  await store.history.undo(id);
  expect(await ok("read_file", { path: "/job/out.txt" })).toContain("45");
});

describe.each(["bubblewrap", "just-bash"])("with %s", (executor) => {
  it("tells the model which it has, and how a command ended", async () => {
    const { turn, ok, fails } = await inSandbox({ executor });
    expect(turn.tools.at(-1).description).toContain(executor);
    expect(await ok("execute", { command: "echo a; echo b >&2; exit 3" })).toBe(
      "Exit code: 3\n\nstdout:\na\n\nstderr:\nb\n",
    );
    expect(await ok("execute", { command: "sleep 600 & echo up" })).toBe("Exit code: 0\n\nstdout:\nup\n");
    expect(await fails("execute", { command: "sleep 600", timeout: 0.05 })).toMatch(/124\nThe command timed out/);
    expect(await fails("execute", { command: "true", timeout: 1e9 })).toContain("timeout");
    expect(await fails("execute", { command: "a\0b" })).toContain("NUL");
  });

  it("obeys trust and deny patterns", async () => {
    const { store, kit } = await inSandbox({ executor }, { deny: [".env"] });
    for (const name of ["a", ".env"]) await store.fs.writeFile(name, "secret");
    const text = await turnOf(kit, "agent").ok("execute", { command: "cat .env; rm a; echo > .env; echo > b" });
    expect(text).toMatch(/not saved:\n- "\/.env": it is not available.*\n- "\/a": it cannot be removed/);
    expect(text).not.toContain("secret");
    expect((await store.fs.readdir("/")).map(({ name, size }) => `${name} ${size}`)).toEqual([".env 6", "a 6", "b 1"]);
  });

  it("obeys mount flags, from YAML", async () => {
    const folder = await tempFolder();
    const mounts = "[{ name: skills, path: . }, { name: work, store: {}, writable: true }]";
    writeFileSync(join(folder, "kit.yaml"), `mounts: ${mounts}\nsandbox: { executor: ${executor} }\n`);
    const store = await openStore();
    const kit = await openKit(await loadToolkitConfig(join(folder, "kit.yaml")), async () => store);
    const turn = engineOf(kit.turn({ trust: "creator" }));
    const first = await turn.execute("cp /skills/kit.yaml work/copy; echo > skills/new; rm skills/kit.yaml");
    expect(first.changed).toEqual([{ path: "/work/copy", change: "added" }]);
    expect(first.refused.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.stringContaining("read-only")));
    expect((await turn.execute("rm work/copy")).refused[0].reason).toContain("not deletable");
    await store.history.undo(first.id);
    expect(await store.fs.readdir("/")).toEqual([]);
  });

  it("shows saved outputs to commands beside named mounts, by trust", async () => {
    const kit = await openKit({ mounts: [{ name: "docs", path: await tempFolder() }], sandbox: { executor } });
    const { turn, ok } = turnOf(kit);
    const { path } = await turn.evict("call_1", `${"row\n".repeat(30_000)}last\n`);
    const command = `tail -n 1 ${path}`;
    expect(await ok("execute", { command })).toContain("stdout:\nlast");
    expect(await turnOf(kit, "agent").ok("execute", { command })).toContain("Exit code: 1");
    expect(await ok("execute", { command: `echo > ${path}` })).toContain("not saved");
  });

  it("evicts large output, where a less trusted turn's commands cannot read it", async () => {
    const { store, kit, turn, ok } = await inSandbox({ executor });
    const { id, text } = await turn.call("execute", { command: "seq 20000; exit 2" });
    expect(text).toMatch(/^Exit code: 2\n\nThe output is too long/);
    expect(await store.fs.readFile(`/tool_outputs/${id}.txt`, "utf8")).toMatch(/^stdout:\n1\n2\n.*\n20000\n$/s);
    const command = "cat /tool_outputs/* | tail -n 1";
    expect(await ok("execute", { command })).toContain("20000");
    expect(await turnOf(kit, "agent").ok("execute", { command })).not.toContain("20000");
  });
});

it("loses no edit that is made while a command's version of a host file is being saved", async () => {
  const path = await tempFolder();
  writeFileSync(join(path, "f"), "TBD\n");
  const { ok } = turnOf(
    await openKit({ mounts: [{ name: "w", path, writable: true }], sandbox: true, toolset: "files" }),
  );
  let edit: Promise<string> | undefined;
  const watcher = watch(path, () => {
    edit ??= ok("edit_file", { path: "/w/f", old_string: "TBD", new_string: "done" });
  });
  onTestFinished(() => watcher.close());
  await ok("execute", { command: "yes | head -c 20000000 >> w/f" });
  await vi.waitUntil(() => edit, 60_000);
  const saved = readFileSync(join(path, "f"));
  expect([saved.toString("utf8", 0, 7), saved.length, readdirSync(path)]).toEqual(["done\ny\n", 20_000_005, ["f"]]);
});

it("caps endless output", async () => {
  const { ok } = await inSandbox({ limits: { maxOutputBytes: 100 } });
  expect(await ok("execute", { command: "yes" })).toMatch(/limit of its output.*stdout:\n(y\n){50}$/s);
});

it("keeps the values of env out of every call's record", async () => {
  const secret = 'hunter2 "quoted"';
  const { store, turn, ok, fails } = await inSandbox({ env: { TOKEN: secret, DEBUG: "1" } });
  expect(await ok("execute", { command: "echo $TOKEN $DEBUG | tee t" })).toContain(secret);
  expect(await ok("read_file", { path: "/t" })).toContain(secret);
  await ok("write_file", { path: "/u", content: secret });
  await fails("read_file", { path: `/${secret}` });
  const error = new Error(secret);
  await expect(engineOf(turn).track("own", [new URL("x:hunter")], () => Promise.reject(error))).rejects.toBe(error);
  const calls = await store.tools.recent(10);
  expect(calls.map(({ status }) => status)).toEqual(["error", "error", "success", "success", "success"]);
  expect(JSON.stringify(calls)).not.toContain("hunter2");
  expect(calls.at(-1).result).toContain("[Redacted] 1");
});

it("gives integrations exact bytes, as a recorded call", async () => {
  const { store, turn } = await inSandbox();
  const result = await engineOf(turn).execute("printf '\\377'; exit 7", { externalId: "x" });
  expect(result).toMatchObject({ exitCode: 7, stdout: Buffer.from([255]), refused: [], conflicts: [] });
  expect(await store.tools.get(result.id)).toMatchObject({ name: "execute", externalId: "x", status: "success" });
  const late = await engineOf(turn).execute("sleep 600", { timeoutMs: 50 });
  expect(late.stopped).toBe("timeout");
  expect((await store.tools.get(late.id)).status).toBe("error");
});

it("does not let a running command hold up close", async () => {
  const { kit, turn } = await inSandbox();
  const running = turn.call("execute", { command: "sleep 600" });
  await turn.call("execute", { command: "true" });
  await kit.close();
  expect(await running).toMatchObject({ isError: true, text: expect.stringContaining("cancelled") });
});
