import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { backends, freePort, runSql, Server, startable } from "../dist/index.js";

describe.each(backends.filter(({ adapter }) => adapter !== "sqlite"))("$name", (backend) => {
  it("gives each test an empty database, and drops it", async () => {
    const [first, second] = [await backend.create(), await backend.create()];
    await runSql(first.url, "CREATE TABLE t (n int)");
    await expect(runSql(second.url, "SELECT * FROM t")).rejects.toThrow(/exist/);
    await Promise.all([first.drop(), second.drop()]);
    await expect(runSql(first.url, "SELECT 1")).rejects.toThrow(/database/);
  });
});

describe.each(startable("postgres", "mysql", "mariadb"))("a %s server of its own", (kind) => {
  it("does not compare as bytes, keeps commits across a kill, and leaves nothing behind", async () => {
    const server = await Server.start(kind, { durable: true });
    onTestFinished(() => server.stop());
    const { url } = await server.createDatabase();
    await runSql(url, "CREATE TABLE t (s varchar(9))");
    await runSql(url, "INSERT INTO t VALUES ('B'), ('a')");
    await server.kill();
    await expect(runSql(url, "SELECT 1")).rejects.toMatchObject({ code: "ECONNREFUSED" });
    await server.restart();
    expect(await runSql(url, "SELECT s FROM t ORDER BY s")).toEqual([{ s: "a" }, { s: "B" }]);
    await server.stop();
    expect(existsSync(server.directory)).toBe(false);
  });
});

it("never gives a port twice, although no server has bound it yet", async () => {
  const ports = await Promise.all(Array.from({ length: 500 }, freePort));
  expect(new Set(ports).size).toBe(500);
});

describe("the global setup, where a server is not installed", () => {
  const setup = new URL("../dist/global-setup.js", import.meta.url);
  const run = (env) =>
    spawnSync(process.execPath, ["-e", `import("${setup}").then((m) => m.default()).then((stop) => stop())`], {
      encoding: "utf8",
      env: { AGENTFS_TEST_BACKENDS: "sqlite,mysql", AGENTFS_TEST_MYSQL_BIN: import.meta.dirname, ...env },
    });

  it("names it, with how to get it", () => {
    expect(run({})).toMatchObject({ status: 0, stderr: expect.stringMatching(/Skipped: mysql.*\n.*mysql-server/) });
  });

  it("fails when no skip is allowed", () => {
    expect(run({ AGENTFS_TEST_NO_SKIP: "1" })).toMatchObject({ status: 1, stderr: expect.stringMatching(/mysql/) });
  });

  it("refuses a misspelt backend", () => {
    expect(run({ AGENTFS_TEST_BACKENDS: "postgre" }).stderr).toContain('names "postgre"');
  });
});
