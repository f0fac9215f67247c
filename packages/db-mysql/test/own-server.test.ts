import { mysql } from "@agentfs/db-mysql";
import { startable } from "@agentfs/test-servers";
import { describe } from "vitest";
import { ownServerSuite } from "../../db-kysely/test/own-server-suite.js";

describe.each(startable("mysql", "mariadb"))("%s", (kind) => {
  ownServerSuite(kind, mysql, {
    args: ({ directory }) => [
      `--ssl-cert=${directory}/server.pem`,
      `--ssl-key=${directory}/server.pem`,
      "--require-secure-transport=ON",
    ],
  });
});
