import { type Diagnosis, diagnoseNetwork } from "@agentfs/db-kysely/internal";

const NO_TLS = "the database server has no TLS: enable it, or set sslmode=disable";
const NO_KEY = "the password cannot be sent safely: set sslmode=require in the URL, or allowPublicKeyRetrieval=true";

const BY_ERRNO: readonly (readonly [readonly number[], Diagnosis])[] = [
  // A changed row, lock wait, deadlock or lost certification; then a step that a rival migration has taken.
  [[1020, 1205, 1213, 1412, 1060, 1061, 1091], { code: "EBUSY", reason: "the database is busy", retry: "busy" }],
  // Too many connections, a node out of its cluster, a shutdown, a broken or killed connection, an idle timeout.
  [
    [1040, 1203, 1047, 1053, 1152, 1158, 1159, 1160, 1161, 1184, 1317, 1927, 4031],
    { code: "EUNAVAILABLE", reason: "the database server is not available", retry: "lost" },
  ],
  // MySQL answers an unknown user with a login method picked at random, which may be one that it has not loaded.
  [
    [1045, 1130, 1524, 1698],
    {
      code: "EACCES",
      reason: "the database server refused the login: check the URL's user and password, and whether it needs sslmode",
    },
  ],
  [[3159], { code: "EACCES", reason: "the database server insists on TLS: set sslmode in the URL" }],
  [[1044, 1142, 1143, 1227], { code: "EACCES", reason: "the database user lacks a privilege" }],
  [[1046, 1049], { code: "EUNAVAILABLE", reason: "no such database: create it, or name another in the URL" }],
  [[1036, 1290, 1792, 1836], { code: "EROFS", reason: "the database is read-only" }],
  [[1021, 1114], { code: "ENOSPC", reason: "the database's disk is full" }],
  [[1054, 1146, 1176], { code: "EFORMAT", reason: "the database's tables are not as expected" }],
  [[1048, 1264, 1292, 1366, 1406], { code: "EINVAL", reason: "the database refused a value" }],
  [[1153, 1301], { code: "E2BIG", reason: "a statement is too large: set max_allowed_packet to 16M or more" }],
  [[1969, 3024], { code: "ETIMEDOUT", reason: "the database server cancelled a statement" }],
];

export function diagnose(error: unknown): Diagnosis {
  const { code = "", errno = 0, message = "" } = Object(error) as { code?: string; errno?: number; message?: string };
  if (code === "HANDSHAKE_NO_SSL_SUPPORT") return { code: "EUNAVAILABLE", reason: NO_TLS };
  if (code === "PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED") return { code: "EACCES", reason: NO_KEY };
  if (/^(MYSQL_CLEAR_PASSWORD|AUTH_SWITCH)/.test(code) || /using unknown plugin/.test(message)) {
    return { code: "EACCES", reason: "the database server asks for a way to log in that cannot be used" };
  }
  if (errno <= 0) return diagnoseNetwork(error);
  return BY_ERRNO.find(([numbers]) => numbers.includes(errno))?.[1] ?? { code: "EIO", reason: "the database failed" };
}
