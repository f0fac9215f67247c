import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

export const SERVER_KINDS = ["postgres", "mysql", "mariadb"] as const;
export type ServerKind = (typeof SERVER_KINDS)[number];

const DAEMONS = { postgres: "postgres", mysql: "mysqld", mariadb: "mariadbd" };
const DEBIAN_POSTGRES = "/usr/lib/postgresql";

export const INSTALL_HINTS: Record<ServerKind, string> = {
  postgres: "apt install postgresql, or brew install postgresql@17",
  mysql: "micromamba create -n mysql -c conda-forge mysql-server=8.4, or brew install mysql@8.4",
  mariadb: "apt install mariadb-server, or brew install mariadb",
};

export function variable(kind: ServerKind, suffix: "URL" | "BIN"): string {
  return `AGENTFS_TEST_${kind.toUpperCase()}_${suffix}`;
}

/** The path of one of a server's programs: by default the server itself. */
export function findProgram(kind: ServerKind, name = DAEMONS[kind]): string | undefined {
  return folders(kind)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path) && !(name === "mysqld" && isMariaDb(path)));
}

export function requireProgram(kind: ServerKind, name = DAEMONS[kind]): string {
  const path = findProgram(kind, name);
  if (path) return path;
  throw new Error(`${name} was not found. Install it (${INSTALL_HINTS[kind]}) or set ${variable(kind, "BIN")}.`);
}

function folders(kind: ServerKind): string[] {
  const chosen = process.env[variable(kind, "BIN")];
  if (chosen) return [chosen, join(chosen, "../bin")];
  const versions = kind === "postgres" && existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const debian = versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_POSTGRES, version, "bin"));
  return [...debian, ...(process.env.PATH ?? "").split(delimiter).filter(Boolean), "/usr/sbin"];
}

/** MariaDB installs a `mysqld` too, which must not pass for MySQL. */
function isMariaDb(path: string): boolean {
  return execFileSync(path, ["--no-defaults", "--version"], { encoding: "utf8" }).includes("MariaDB");
}
