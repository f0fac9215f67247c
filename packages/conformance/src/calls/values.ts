import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { openRecorder } from "@agentfs/recorder";
import type { TestCase } from "../test-case.js";

const LIMIT = 2 * 2 ** 20;

export const valueCases: TestCase[] = [
  {
    name: "any text comes back as it went in, in every field",
    async run(database) {
      const tools = await openRecorder(await database.connect());
      for (const text of ["", "", "nul\0", "half \ud83d", "\u{1F422} 雪 \\ ' \"", "a/".repeat(40_000)]) {
        const fields = { externalId: text, params: { [text]: text }, result: text, error: text };
        const call = await tools.get(await tools.record({ name: "echo", startedAt: 1, ...fields }));
        assert.deepEqual(call, { ...call, ...fields, status: "error" });
      }
    },
  },
  {
    name: "2 MiB of params, result and error fit in one call, and one byte more is cut",
    async run(database) {
      const tools = await openRecorder(await database.connect());
      const fits = "\\".repeat((LIMIT - 2) / 2);
      const whole = { params: fits, result: fits, error: fits };
      const call = await tools.get(await tools.record({ name: "big", startedAt: 1, ...whole }));
      assert.ok(call?.params === fits && call.result === fits && call.error === fits);

      const json = JSON.stringify(`${fits}x`);
      const sha256 = createHash("sha256").update(json).digest("hex");
      const id = await tools.start("big", `${fits}x`);
      await tools.error(id, `${fits}x`);
      const cut = await tools.get(id);
      assert.deepEqual(cut?.params, { truncated: true, size: LIMIT + 1, sha256, preview: json.slice(0, 4096) });
      assert.ok(cut?.error?.endsWith(`[truncated: ${LIMIT + 1} bytes, sha256 ${sha256}]`));
    },
  },
  {
    name: "redaction covers params, result and error",
    async run(database) {
      const db = await database.connect();
      const tools = await openRecorder(db, { redact: ["password", /sk-\w+/] });
      const first = await tools.start("login", { user: "ada", auth: [{ Password: "hunter2" }] });
      await tools.success(first, { note: "use sk-abc or sk-def" });
      const second = await tools.start("login");
      await tools.error(second, new Error("refused password=hunter2 for sk-abc"));
      const [failed, succeeded] = await (await openRecorder(db)).recent();
      assert.deepEqual(succeeded?.params, { user: "ada", auth: [{ Password: "[Redacted]" }] });
      assert.deepEqual(succeeded?.result, { note: "use [Redacted] or [Redacted]" });
      assert.equal(failed?.error, "refused password=[Redacted] for [Redacted]");
    },
  },
];
