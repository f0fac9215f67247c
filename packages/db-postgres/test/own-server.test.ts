import { postgres } from "@agentfs/db-postgres";
import { startable } from "@agentfs/test-servers";
import { describe } from "vitest";
import { ownServerSuite } from "../../db-kysely/test/own-server-suite.js";

describe.each(startable("postgres"))("%s", (kind) => {
  ownServerSuite(kind, postgres, {
    files: { "hba.conf": "hostssl all all 127.0.0.1/32 trust\n" },
    args: ({ directory }) => [
      "--ssl=on",
      `--ssl_cert_file=${directory}/server.pem`,
      `--ssl_key_file=${directory}/server.pem`,
      `--hba_file=${directory}/hba.conf`,
    ],
  });
});
