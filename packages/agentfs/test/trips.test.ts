import { backends, LoopbackProxy } from "@agentfs/test-servers";
import { AgentFS } from "agentfs";
import { createToolkit } from "agentfs/toolkit";
import { describe, expect, it, onTestFinished } from "vitest";

describe.each(backends.filter(({ adapter }) => adapter !== "sqlite"))("on $name", (backend) => {
  it("a warm writer keeps to its round trips", async () => {
    const database = await backend.create();
    onTestFinished(() => database.drop());
    const proxy = await LoopbackProxy.start(database.url);
    onTestFinished(() => proxy.close());
    await using first = await AgentFS.open({ db: database.url });
    await first.fs.writeFile("/src/read.txt", "text\n");
    for (const i of [0, 1, 2]) await first.fs.writeFile(`/old${i}`, `old ${i}`.repeat(500));
    await using afs = await AgentFS.open({ db: proxy.url });
    await using kit = await createToolkit({
      filesystem: { type: "sandbox", executor: "just-bash", store: afs },
      limits: { callsPerTurn: null },
    });
    const turn = kit.turn({ trust: "agent" });
    const call = async (name, input) => expect(await turn.call(name, input)).toMatchObject({ isError: false });
    for (const name of ["edit0", "edit1", "edit2", "again"]) await afs.fs.writeFile(`/src/${name}`, "0");
    await using bounded = await AgentFS.open({ db: proxy.url, workspace: "user", quota: { maxStoredBytes: 1 << 20 } });
    const steps = {
      "bounded write": (i) => bounded.fs.writeFile("/f", `${i}`),
      "bounded call": (i) => bounded.track("write", {}, () => bounded.fs.writeFile("/f", `${i}`)),
      create: (i) => afs.fs.writeFile(`/src/new${i}`, "x"),
      overwrite: (i) => afs.fs.writeFile("/src/new0", `${i}`),
      "new chunk": (i) => afs.fs.writeFile("/src/chunk", `${i}`.repeat(2000)),
      "recent chunk": (i) => afs.fs.writeFile(`/src/twin${i}`, "2".repeat(2000)),
      "older chunk": (i) => afs.fs.writeFile("/src/chunk", `old ${i}`.repeat(500)),
      append: () => afs.fs.appendFile("/src/new1", "x"),
      increment: () => afs.kv.increment("count"),
      track: () => afs.track("nothing", {}, () => {}),
      "large payloads": (i) => afs.track("echo", `${i} `.repeat(20_000), () => "text ".repeat(9000)),
      "start and success": async () => afs.tools.success(await afs.tools.start("nothing")),
      read_file: () => call("read_file", { path: "/src/read.txt" }),
      ls: () => call("ls", { path: "/src" }),
      write_file: (i) => call("write_file", { path: `/src/tool${i}`, content: "x" }),
      edit_file: (i) => call("edit_file", { path: `/src/edit${i}`, old_string: "0", new_string: "1" }),
      "edit again": (i) => call("edit_file", { path: "/src/again", old_string: `${i}`, new_string: `${i + 1}` }),
    };
    const trips = {};
    for (const [name, step] of Object.entries(steps)) {
      await step(0);
      await step(1);
      proxy.trips = 0;
      await step(2);
      trips[name] = proxy.trips;
    }
    expect(trips).toEqual({
      ...{ "bounded write": 1, "bounded call": 8 },
      ...{ create: 1, overwrite: 1, append: 1, increment: 1, track: 2, "large payloads": 2, "start and success": 2 },
      // One that presumes its chunk to be new and is wrong takes a read, and sends again. On MySQL a miss is also rolled back.
      ...{ "new chunk": 1, "recent chunk": 1, "older chunk": backend.adapter === "mysql" ? 4 : 3 },
      ...{ read_file: 3, ls: 3, write_file: 3, edit_file: 4, "edit again": 3 },
    });
  });
});
