import { once } from "node:events";
import { createRequire } from "node:module";
import { AgentFS } from "agentfs";
import { sqlite } from "agentfs/sqlite";

const [db, task, ...args] = process.argv.slice(2);
const key = process.env.WORKER_KEY;
const open = () => AgentFS.open({ db: key ? sqlite(db, { key }) : db });

/** Tells the parent that this process is ready, and waits until all are. */
async function together() {
  process.send("ready");
  await once(process, "message");
}

const TASKS = {
  async create(name) {
    await together();
    const afs = await open();
    await Promise.all(Array.from({ length: 50 }, (_, i) => afs.fs.writeFile(`/d/${name}-${i}`, name)));
    await afs.withLock("count", async () => afs.kv.set("count", ((await afs.kv.get("count")) ?? 0) + 1));
    return afs;
  },
  async move(from, to) {
    const afs = await open();
    await together();
    await afs.fs.rename(from, to).catch((error) => {
      if (error.code !== "ENOENT") throw error;
      process.exitCode = 2;
    });
    return afs;
  },
  /** Makes calls for a run that the parent began, and for one of its own. */
  async serve(runId, name) {
    const afs = await open();
    const write = (path, options) => afs.track("write", {}, () => afs.fs.writeFile(path, name), options);
    await together();
    await afs.runs.track(name, { thread: name }, async () => {
      for (const i of [0, 1, 2]) await Promise.all([write(`/shared/${name}${i}`, { runId }), write(`/${name}/${i}`)]);
    });
    const loaded = Object.keys(createRequire(import.meta.url).cache);
    if (loaded.some((path) => path.includes("@opentelemetry"))) process.exitCode = 3;
    return afs;
  },
  /** Stays in a call that began a minute ago. Its intervals take `pace` times as long as they should. */
  async hang(name, pace) {
    const afs = await open();
    const [{ now }, repeat] = [Date, setInterval];
    Date.now = () => now() - 60_000;
    globalThis.setInterval = (work, ms) => repeat(work, ms * pace);
    await afs.runs.track(name, {}, () =>
      afs.track(name, {}, async () => {
        Date.now = now;
        await afs.fs.writeFile(`/${name}`, "");
        await together();
      }),
    );
    return afs;
  },
  async seal(name) {
    const afs = await open();
    await together();
    for (let i = 0; i < 5; i++) {
      await afs.runs.track(name, {}, () => afs.track("append", { i }, () => afs.fs.appendFile("/log", name)));
      await afs.kv.set(`checkpoint ${name} ${i % 2}`, await afs.audit.seal());
    }
    return afs;
  },
  async writeForever() {
    const afs = await open();
    const work = async () => {
      for (let round = 1; ; round++) {
        await afs.transaction(({ fs, kv }) => Promise.all([fs.appendFile("/log", "x"), kv.increment("size")]));
        if (round === 5) process.send("ready");
      }
    };
    await afs.withLock("job", work, { ttlMs: 500 });
  },
};

await (await TASKS[task](...args)).close();
process.disconnect();
