import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { pathsOf } from "../helpers.js";
import type { SceneCase } from "../scene.js";
import { rejectsWith, times } from "../store/fixtures.js";

export const trackCases: readonly SceneCase[] = [
  {
    name: "track records a call and its children, and gives its result",
    async run({ open }) {
      const afs = await open({ agent: "ada", redact: ["token"] });
      const [outer = "", inner = ""] = await afs.track("outer", { token: "secret" }, async ({ id }) => {
        assert.equal((await afs.tools.get(id))?.status, "pending");
        return [id, await afs.track("inner", 1, (call) => call.id, { externalId: "theirs" })];
      });
      const call = await afs.tools.get(outer);
      const expected = { agent: "ada", status: "success", params: { token: "[Redacted]" }, result: [outer, inner] };
      assert.deepEqual(call, { ...call, ...expected, name: "outer", workspace: afs.workspace, parentId: null });
      const child = await afs.tools.get(inner);
      assert.deepEqual([child?.parentId, child?.externalId], [outer, "theirs"]);
    },
  },
  {
    name: "writes that share a commit each name their own agent and call",
    async run({ afs, open }) {
      const agents = [await open({ agent: "ada" }), await open({ agent: "bob" })];
      const expected = new Map<number, unknown>();
      const write = async (on: typeof afs, i: number, callId: string | null) => {
        await sleep(i % 3);
        const { version } = await (i % 2 ? on.fs.writeFile(`/d/${on.agent}${i}`, "") : on.kv.set(`k${i}`, i));
        expected.set(version, [on.agent, callId]);
      };
      await Promise.all(
        agents.flatMap((on) =>
          times(9, (i) => (i < 6 ? on.track("tool", i, ({ id }) => write(on, i, id)) : write(on, i, null))),
        ),
      );
      const log = await afs.history.log({ limit: 18 });
      assert.deepEqual(new Map(log.map(({ revision, agent, callId }) => [revision, [agent, callId]])), expected);
    },
  },
  {
    name: "a call that throws is recorded, and keeps its writes unless it is atomic",
    async run({ afs, fs }) {
      const thrown = new Error("mine");
      for (const atomic of [false, true]) {
        const work = () => fs.writeFile(`/${atomic}`, "").then(() => Promise.reject(thrown));
        await assert.rejects(afs.track("tool", {}, work, { atomic }), (error) => error === thrown);
      }
      assert.deepEqual(await pathsOf(fs), ["/false"]);
      assert.deepEqual(
        (await afs.tools.recent()).map(({ status, error }) => [status, error]),
        times(2, () => ["error", "mine"]),
      );
    },
  },
  {
    name: "an atomic call never reruns: a conflict leaves no write, only the failed call",
    given: { "/a": "old" },
    async run({ afs, fs, apart }) {
      const other = await apart();
      let runs = 0;
      const work = async () => {
        await fs.copy("/a", "/b");
        await fs.readFile("/a");
        await other.fs.writeFile("/a", `run ${++runs}`);
      };
      await assert.rejects(afs.track("tool", {}, work, { atomic: true }), { code: "ECONFLICT", path: "/a" });
      assert.deepEqual([runs, await pathsOf(fs)], [1, ["/a"]]);
      assert.deepEqual(
        (await afs.tools.recent()).map(({ status }) => status),
        ["error"],
      );
    },
  },
  {
    name: "a call outlives the rollback of a transaction around it",
    async run({ afs, fs }) {
      const outcome = afs.transaction(async () => {
        await afs.track("tool", {}, () => fs.writeFile("/a", ""));
        await fs.remove("/missing");
      });
      await rejectsWith("ENOENT", outcome);
      assert.deepEqual([await pathsOf(fs), (await afs.tools.recent()).length], [[], 1]);
    },
  },
];
