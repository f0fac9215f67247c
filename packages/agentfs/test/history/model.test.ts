import { backends } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { describe, expect, it } from "vitest";
import { observe, random, randomWrite, restoring, taking, unrelated } from "./model.js";

/**
 * Where two sides touched unrelated paths, the model says exactly what an undo or a merge must give. Where they did
 * not, it must collide and change nothing, or succeed and leave all else alone; a side that is chosen must always do.
 */
class Run {
  /** Each has a handle, and by revision the `states` it left and the paths it `touched`. */
  spaces = [];
  counts = { exact: 0, tangled: 0, conflicts: 0, pruned: 0 };
  names = 0;

  constructor(root, seed) {
    this.dice = random(seed);
    this.spaces.push({ afs: root, states: [{}], touched: [[]], calls: [], snapshots: {}, floor: 0 });
  }

  async step() {
    const { pick } = this.dice;
    const space = pick(this.spaces);
    const writes = Array(9).fill("write");
    await this[
      pick([...writes, "undo", "undo", "merge", "merge", "restore", "fork", "snapshot", "prune", "look", "delete"])
    ](space);
    expect(await observe(space.afs)).toEqual(space.states.at(-1));
  }

  /** Notes the revisions that an operation made, if any. */
  async record(space, state, touched) {
    const head = await space.afs.history.head();
    if (head < space.states.length) return expect(state).toEqual(space.states.at(-1));
    expect(head).toBe(space.states.length);
    space.states.push(state);
    space.touched.push(touched);
  }

  async write(space) {
    const first = randomWrite(this.dice, space.states.at(-1));
    const second = this.dice.next(3) === 0 && randomWrite(this.dice, first.after);
    const from = space.states.length - 1;
    const atomic = Boolean(second);
    const work = async ({ id }) => {
      for (const write of second ? [first, second] : [first]) await write.run(space.afs);
      return id;
    };
    const id = await space.afs.track("write", {}, work, { atomic });
    await this.record(space, (second || first).after, [...first.touched, ...(second ? second.touched : [])]);
    if (space.states.length - 1 > from) space.calls.push({ id, from });
  }

  async threeWay(space, run, { ours, theirs, target }) {
    const before = space.states.at(-1);
    if (unrelated(ours, theirs)) {
      this.counts.exact++;
      await run({});
      await this.record(space, taking(before, target, theirs), theirs);
      return "exact";
    }
    this.counts.tangled++;
    const { conflicts } = await run({ dryRun: true });
    if (conflicts.length > 0) {
      this.counts.conflicts++;
      await expect(run({})).rejects.toMatchObject({ code: "ECONFLICT", conflicts });
      expect(await observe(space.afs)).toEqual(before);
    }
    await run(conflicts.length > 0 ? { resolve: this.dice.pick(["ours", "theirs"]) } : {});
    const after = await observe(space.afs);
    const involved = [...ours, ...theirs];
    const rest = (state) => Object.entries(state).filter(([path]) => unrelated([path], involved));
    expect(Object.fromEntries(rest(after))).toEqual(Object.fromEntries(rest(before)));
    expect((await space.afs.check()).problems).toEqual([]);
    await this.record(space, after, involved);
  }

  async undo(space) {
    const call = this.dice.pick(space.calls.slice(-4));
    if (!call) return;
    const run = (options) => space.afs.history.undo(call.id, options);
    if (call.from < space.floor) return expect(run({})).rejects.toMatchObject({ code: "EPRUNED" });
    const [theirs, ...later] = space.touched.slice(call.from + 1);
    await this.threeWay(space, run, { ours: later.flat(), theirs, target: space.states[call.from] });
  }

  async merge(space) {
    const fork = this.dice.pick(this.spaces.filter(({ parent }) => parent === space));
    if (!fork) return;
    const ours = space.touched.slice(fork.forkedAt + 1).filter((paths) => !fork.brought.includes(paths));
    const theirs = fork.touched.slice(fork.mergedAt + 1).flat();
    const run = (options) => space.afs.merge(fork.afs.workspace, options);
    const how = await this.threeWay(space, run, { ours: ours.flat(), theirs, target: fork.states.at(-1) });
    if (how === "exact") fork.brought.push(theirs);
    fork.mergedAt = fork.states.length - 1;
  }

  anyRef(space) {
    const name = this.dice.pick([undefined, ...Object.keys(space.snapshots)]);
    const revision = name ? space.snapshots[name] : space.floor + this.dice.next(space.states.length - space.floor);
    return { ref: name ?? revision, revision };
  }

  async restore(space) {
    const { ref, revision } = this.anyRef(space);
    const [now, past] = [space.states.at(-1), space.states[revision]];
    const path = this.dice.pick([
      undefined,
      this.dice.pick(Object.keys({ ...now, ...past }).filter((name) => name[0] === "/")),
    ]);
    const expected = path ? restoring(now, past, path) : { state: past, touched: [] };
    const linked = path && Object.keys(now).some((each) => now[each].type === "symlink" && path.startsWith(`${each}/`));
    if (!expected || linked) return;
    await space.afs.history.restore(ref, { path });
    // What a path brings back may have lain elsewhere since.
    await this.record(space, expected.state, [...expected.touched, ...space.touched.slice(revision + 1).flat()]);
  }

  async fork(space) {
    if (this.spaces.length > 4) return;
    const { ref, revision } = this.dice.next(2) ? this.anyRef(space) : { revision: space.states.length - 1 };
    const afs = await space.afs.fork(`${this.spaces[0].afs.workspace}-${this.names++}`, { at: ref });
    const [states, touched] = [space.states, space.touched].map((list) => list.slice(0, revision + 1));
    // A fork from before the parent's own fork or merges has another base than this model works out.
    const parent = revision === space.states.length - 1 ? space : undefined;
    const link = { parent, forkedAt: revision, mergedAt: revision, brought: [] };
    this.spaces.push({ afs, states, touched, calls: [], snapshots: {}, floor: revision, ...link });
  }

  async snapshot(space) {
    const name = this.dice.pick(["s", "t"]);
    if (name in space.snapshots) await space.afs.history.dropSnapshot(name);
    const { revision } = await space.afs.history.snapshot(name);
    space.snapshots[name] = revision;
    expect(revision).toBe(space.states.length - 1);
  }

  async prune(space) {
    space.floor = Math.max(space.floor, space.states.length - 1 - this.dice.next(8));
    this.counts.pruned += (await space.afs.history.prune({ before: space.floor })).revisions;
  }

  async look(space) {
    const { ref, revision } = this.anyRef(space);
    expect(await observe(await space.afs.history.at(ref))).toEqual(space.states[revision]);
  }

  async delete(space) {
    const victim = this.dice.pick(this.spaces.slice(1).filter((each) => each !== space));
    if (!victim) return;
    this.spaces.splice(this.spaces.indexOf(victim), 1);
    await victim.afs.close();
    await space.afs.workspaces.delete(victim.afs.workspace);
  }
}

describe.each(backends)("history against a model, on $name", (backend) => {
  const runs = Number(process.env.AGENTFS_TEST_RUNS ?? (backend.name === "sqlite-memory" ? 24 : 2));

  it("agrees over mixed writes, snapshots, forks, undo, restore, merge and prune", async () => {
    const database = await backend.create();
    const totals = { exact: 0, tangled: 0, conflicts: 0, pruned: 0 };
    for (let seed = 1; seed <= runs; seed++) {
      const run = new Run(await AgentFS.open({ db: database.url, workspace: `seed${seed}` }), seed * 7919);
      for (let step = 0; step < 150; step++) {
        await run.step().catch((error) => {
          throw Object.assign(error, { message: `seed ${seed}, step ${step}: ${error.message}` });
        });
      }
      for (const { afs, states } of run.spaces) {
        expect(await observe(afs)).toEqual(states.at(-1));
        expect(await afs.check()).toEqual({ ok: true, problems: [] });
        await afs.close();
      }
      for (const name in totals) totals[name] += run.counts[name];
    }
    await database.drop();
    for (const count of Object.values(totals)) expect(count).toBeGreaterThan(0);
  }, 600_000);
});
