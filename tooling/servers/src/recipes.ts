import { join } from "node:path";
import type { ServerKind } from "./programs.js";

export interface Place {
  readonly directory: string;
  readonly dataDirectory: string;
  readonly port: number;
}

/** What differs between the servers. */
interface Recipe {
  url(port: number): string;
  initialize(place: Place): [program: string, args: string[]];
  args(place: Place): string[];
  /** Gives up crash safety for speed. */
  readonly unsafeArgs: readonly string[];
  /** What the server logs once it listens. Probing the port could reach someone else's server. */
  readonly ready: RegExp;
  /** Ends the server at once, without leaving shared memory behind. */
  readonly stopSignal: NodeJS.Signals;
}

const words = (text: string) => text.trim().split(/\s+/);

const innodbArgs = ({ directory, dataDirectory }: Place) => [
  "--no-defaults",
  `--datadir=${dataDirectory}`,
  `--tmpdir=${directory}`,
  "--innodb-use-native-aio=0",
];

const mysqlArgs = (place: Place) => [
  ...innodbArgs(place),
  `--port=${place.port}`,
  `--socket=${join(place.directory, "socket")}`,
  `--pid-file=${join(place.directory, "pid")}`,
  ...words("--bind-address=127.0.0.1 --max-connections=500"),
];

const mysqlFamily = {
  url: (port: number) => `mysql://root@127.0.0.1:${port}/mysql`,
  unsafeArgs: words("--innodb-flush-log-at-trx-commit=0 --innodb-doublewrite=0 --performance-schema=OFF"),
  ready: /ready for connections/,
  stopSignal: "SIGKILL",
} as const;

// The locales are the ones under which a collation fault shows: none of them orders or compares as bytes.
export const RECIPES: Record<ServerKind, Recipe> = {
  postgres: {
    url: (port) => `postgres://postgres@127.0.0.1:${port}/postgres`,
    initialize: ({ dataDirectory }) => [
      "initdb",
      [dataDirectory, ...words("-U postgres -A trust -E UTF8 -N --locale=C --locale-provider=icu --icu-locale=en-US")],
    ],
    args: ({ dataDirectory, port }) => [
      "-D",
      dataDirectory,
      ...words(`-p ${port} -h 127.0.0.1 --unix_socket_directories= --max_connections=400`),
    ],
    unsafeArgs: words("--fsync=off --full_page_writes=off --wal_level=minimal --max_wal_senders=0"),
    ready: /ready to accept (read-only )?connections/,
    stopSignal: "SIGQUIT",
  },
  mysql: {
    ...mysqlFamily,
    initialize: (place) => ["mysqld", [...innodbArgs(place), "--initialize-insecure"]],
    args: (place) => [...mysqlArgs(place), "--mysqlx=OFF"],
    unsafeArgs: [...mysqlFamily.unsafeArgs, "--skip-log-bin"],
  },
  mariadb: {
    ...mysqlFamily,
    initialize: (place) => [
      "mariadb-install-db",
      [...innodbArgs(place), "--auth-root-authentication-method=normal", "--skip-test-db"],
    ],
    args: (place) => [...mysqlArgs(place), "--character-set-server=latin1"],
  },
};
