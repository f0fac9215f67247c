import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "node:tls";
import { postgres } from "@agentfs/db-postgres";
import { atPort, hasPgBouncer, runSql, Server, startable, startPgBouncer } from "@agentfs/test-servers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { takeBaton } from "../../db-kysely/test/baton-suite.js";
import { closing, failureOf, seeded } from "../../db-kysely/test/fixtures.js";
import { certificate, ownServerSuite, publicPart } from "../../db-kysely/test/own-server-suite.js";

describe.each(startable("postgres"))("%s", (kind) => {
  const own = ownServerSuite(kind, postgres, {
    files: {
      "hba.conf": ["scram scram-sha-256", "clear password", "hashed md5", "all trust"]
        .map((rule) => `hostssl all ${rule.replace(" ", " 127.0.0.1/32 ")}\n`)
        .join(""),
    },
    args: ({ directory }) => [
      "--ssl=on",
      `--ssl_cert_file=${directory}/server.pem`,
      `--ssl_key_file=${directory}/server.pem`,
      `--hba_file=${directory}/hba.conf`,
    ],
  });

  const admin = (sql) => runSql(`${own().url}?sslmode=no-verify`, sql);
  const as = (login) => own().url.replace(/\/\/[^@]*@/, `//${login}@`);
  const works = (attempt) =>
    attempt.then(
      () => true,
      () => false,
    );

  it("connects exactly where psql does", async () => {
    await admin(`create user scram password 'pw'; create user clear password 'pw';
      set password_encryption = md5; create user hashed password 'pw'`);
    const neon = "sslmode=require&channel_binding=require";
    const cases = [
      [`${as("scram:pw")}?${neon}`, true],
      [`${as("scram:pw")}?channel_binding=require`, true],
      [`${as("scram:wrong")}?${neon}`, false],
      [`${as("clear:pw")}?${neon}`, false],
      [`${as("hashed:pw")}?${neon}`, false],
      [`${own().url}?${neon}`, false],
      [`${as("clear:pw")}?sslmode=require&channel_binding=prefer`, true],
      [`${own().url}?sslmode=require&target_session_attrs=read-write`, true],
      [`${own().url}?sslmode=require&target_session_attrs=standby`, false],
      [
        `${own().url}?sslmode=require&target_session_attrs=read-write&options=-cdefault_transaction_read_only%3Don`,
        false,
      ],
      [`${own().url}?sslmode=require&dbname=absent`, false],
      [`${own().url}?sslmode=require&gssencmode=disable`, true],
      [`${own().url}?sslmode=require&options=-c%20app.endpoint%3Dep-1`, true],
    ];
    for (const [url, expected] of cases) {
      const psql = await works(own().server.run("psql", ["-w", "-c", "select", url]));
      expect({ url, psql, ours: await works(closing(postgres(url)).now()) }).toEqual({
        url,
        psql: expected,
        ours: expected,
      });
    }
  });

  it("checks the server against PGSSLROOTCERT", async () => {
    const { server, url } = own();
    const other = join(server.directory, "other.pem");
    writeFileSync(other, publicPart(certificate("IP:127.0.0.1")));
    onTestFinished(() => void vi.unstubAllEnvs());
    const worksWith = (root, mode) => {
      vi.stubEnv("PGSSLROOTCERT", root);
      return works(closing(postgres(`${url}?sslmode=${mode}`)).now());
    };
    expect(await worksWith(join(server.directory, "server.pem"), "verify-full")).toBe(true);
    expect(await worksWith(other, "require")).toBe(false);
    vi.stubEnv("PGSSLMODE", "verify-full");
    vi.stubEnv("PGSSLROOTCERT", join(server.directory, "server.pem"));
    expect(await works(closing(postgres(url)).now())).toBe(true);
    vi.stubEnv("PGSSLMODE", "verify_full");
    expect(() => postgres(url)).toThrow(/EINVAL.*PGSSLMODE must be/);
  });

  it("keeps the URL's authority with sslnegotiation=direct", async () => {
    const pem = certificate("IP:127.0.0.1");
    const server = createServer({ cert: pem, key: pem }, (socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const secured = vi.fn();
    server.on("secureConnection", secured);
    const root = own().server.writeFile("direct.pem", publicPart(pem));
    const url = `postgres://a@127.0.0.1:${server.address().port}/a?sslnegotiation=direct&sslrootcert=${root}`;
    const error = await failureOf(closing(postgres(url, { timeouts: { connectMs: 1000 } })).now());
    expect(error.message).not.toContain("certificate");
    expect(secured).toHaveBeenCalled();
  });

  it.each([
    ["pgbouncer=true?sslmode=require", "pgbouncer runs on"],
    ["application_name=a;sslmode=require", "application_name runs on"],
    ["sslmode=verify-ca&sslrootcert=/dev/null", "authority is empty"],
    ["sslmode=disable&sslnegotiation=direct", "sslnegotiation needs TLS"],
    ["Port=1", "Port must be spelt port"],
  ])("refuses ?%s, which would be passed over", (query, cause) => {
    expect(() => postgres(`${own().url}?${query}`)).toThrow(cause);
  });

  it("says why it will not log in to a server that cannot bind the channel", async () => {
    const error = await failureOf(closing(postgres(`${own().url}?channel_binding=require`)).now());
    expect(error.message).toMatch(/^EACCES.*channel_binding.*verify-full/);
  });

  it("asks the password function anew for each connection", async () => {
    await admin("drop user if exists scram; create user scram password 'first'");
    let token = "first";
    const db = closing(postgres(`${as("scram")}?sslmode=require`, { password: async () => token }));
    await db.now();
    token = "second";
    await admin("alter user scram password 'second'");
    await admin("select pg_terminate_backend(pid, 10000) from pg_stat_activity where usename = 'scram'");
    expect(await db.now()).toBeTypeOf("number");
    const failing = postgres(`${as("scram")}?sslmode=require`, {
      password: () => Promise.reject(new Error("expired")),
    });
    expect((await failureOf(closing(failing).now())).message).toMatch(/^EACCES.*password function failed: expired/);
  });
});

describe.each(hasPgBouncer() ? startable("postgres") : [])("%s behind PgBouncer", (kind) => {
  it("gives no baton", async () => {
    const server = await Server.start(kind);
    onTestFinished(() => server.stop());
    const { port, stop } = await startPgBouncer(server);
    onTestFinished(stop);
    const db = await seeded(postgres(atPort((await server.createDatabase()).url, port)));
    expect(await takeBaton(db)).toBeUndefined();
  });
});
