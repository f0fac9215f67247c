// A snapshot and a fork, each the only thing that keeps its content from a prune.
import assert from "node:assert/strict";
import { AgentFS, type Layers } from "agentfs";
import { blob, CHURN, CHURN_BYTES, churn } from "./operations.js";

const SNAPSHOT = "pinned";
const forkOf = ({ workspace }: AgentFS) => `${workspace} pinned`;

export async function pin(afs: AgentFS): Promise<void> {
  await churn(afs, "snapshot");
  await afs.history.snapshot(SNAPSHOT);
  await churn(afs, "fork");
  await (await afs.fork(forkOf(afs))).close();
}

export async function verifyPins(afs: AgentFS, url: string): Promise<void> {
  await verifyState(await afs.history.at(SNAPSHOT), "snapshot");
  await using fork = await AgentFS.open({ db: url, workspace: forkOf(afs), create: false });
  await verifyState(fork, "fork");
  assert.deepEqual(await fork.check(), { ok: true, problems: [] });
}

async function verifyState({ fs }: Layers, id: string): Promise<void> {
  for (const path of CHURN) {
    assert.ok((await fs.readFile(path)).equals(blob(id, CHURN_BYTES)), `${path} changed in the ${id}`);
  }
}
