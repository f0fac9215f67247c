import { isSelected } from "./backends.js";
import { findProgram, INSTALL_HINTS, SERVER_KINDS, type ServerKind, variable } from "./programs.js";
import { Server } from "./server.js";

function describeSkip(kind: ServerKind): string {
  const url = variable(kind, "URL");
  const what = process.env[url] ? `the tests that start a ${kind} server of their own` : `${kind} (or set ${url})`;
  const how = `${INSTALL_HINTS[kind]}; ${variable(kind, "BIN")} names its folder if that is not on the PATH`;
  return `Skipped: ${what}.\n  To get it: ${how}.`;
}

/** Vitest's global setup. The workers inherit the URLs through the environment. */
export default async function setup(): Promise<() => Promise<void>> {
  const selected = SERVER_KINDS.filter(isSelected);
  const missing = selected.filter((kind) => !findProgram(kind));
  const skips = missing.map(describeSkip).join("\n");
  if (skips && process.env.AGENTFS_TEST_NO_SKIP) throw new Error(`AGENTFS_TEST_NO_SKIP is set.\n${skips}`);

  const wanted = selected.filter((kind) => !missing.includes(kind) && !process.env[variable(kind, "URL")]);
  const outcomes = await Promise.allSettled(wanted.map((kind) => Server.start(kind)));
  const servers = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  const stop = () => Promise.all(servers.map((server) => server.stop()));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) {
    await stop();
    throw new Error("A test server did not start. AGENTFS_TEST_BACKENDS can leave it out.", { cause: failure.reason });
  }
  for (const server of servers) process.env[variable(server.kind, "URL")] = server.url;

  const running = selected.filter((kind) => process.env[variable(kind, "URL")]);
  console.log(`Backends: ${[...(isSelected("sqlite") ? ["sqlite"] : []), ...running].join(", ")}`);
  return async () => {
    await stop();
    if (skips) console.warn(skips);
  };
}
