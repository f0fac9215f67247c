import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AgentFS } from "agentfs";
import { expect, it } from "vitest";
import { hostFolder } from "../../../packages/agentfs/test/fixtures.js";
import { judge } from "../dist/audit.js";
import { blob, CHURN_BYTES, churn, OPERATIONS, prepare } from "../dist/operations.js";
import { pin, verifyPins } from "../dist/pins.js";
import { verify, verifyRevisions } from "../dist/verify.js";

/** The draws of the renames nest /p in /r, take it out, and nest /r in /p. */
const STEPS = [
  ...["append", "edit", "increment", "pair", "merge", "overwrite"].map((operation) => [operation, 0]),
  ...[0, 2, 1].map((draw) => ["rename", draw]),
];

async function perform(afs, attempts, operation, draw = 0) {
  const [id, began] = [`w.${attempts.length}`, attempts.length];
  attempts.push({ id, operation, draw, began, ended: began, value: await OPERATIONS[operation](afs, id, draw) });
}

async function written(afs) {
  await prepare(afs);
  const attempts = [];
  for (const [operation, draw] of STEPS) await perform(afs, attempts, operation, draw);
  return attempts;
}

const open = (db = ":memory:") => AgentFS.open({ db, agent: "w" });
const inFlight = (attempt) => Object.assign(attempt, { value: undefined, ended: undefined });

it.each([
  ["lost or reordered", ({ fs }) => fs.truncate("/append")],
  ["a line twice", ({ fs }) => fs.appendFile("/append", "w.0\n")],
  ["half a line", ({ fs }) => fs.appendFile("/edit", "w.")],
  ["were refused", (_, attempts) => Object.assign(attempts[0], { value: undefined, code: "EBUSY" })],
  ["gave one sum", (_, attempts) => attempts.push(attempts[2])],
  ["increment was doubled", ({ kv }) => kv.namespace("shared").increment("count")],
  ["increment was lost", ({ kv }) => kv.namespace("shared").delete("count")],
  ["transaction is torn", ({ fs }) => fs.writeFile("/pair", "other")],
  ["merge is torn", ({ fs }) => fs.remove("/right/w.4")],
  ["/blob is torn", ({ fs }) => fs.write("/blob", "?", { offset: 50 })],
  ["not the last write", ({ fs }) => fs.writeFile("/blob", blob("stranger", 100))],
  [
    "not the last write",
    (_, attempts) => attempts.push({ ...attempts[5], id: "w.lost", value: attempts[5].value + 1 }),
  ],
  ["cut off", ({ fs }) => fs.remove("/p/q/r")],
  ["rename was lost", ({ fs }) => fs.rename("/p/q/r", "/r")],
  ["rename was lost", (_, attempts) => Object.assign(attempts[7], { value: undefined, code: "EBUSY" })],
  ["past the head", (_, attempts) => attempts[8].value++],
  ["shares its revision", (_, attempts) => Object.assign(attempts[1], { value: attempts[0].value })],
  ["ended before", (_, attempts) => Object.assign(attempts[0], { began: 100 })],
  ["/churn/3 is not", ({ fs }) => fs.writeFile("/churn/3", blob("w.9", CHURN_BYTES))],
  ["/churn/3 is not", ({ fs }) => fs.truncate("/churn/3", 100)],
  ["/churn/3 is not", ({ fs }) => fs.remove("/churn/3")],
])("the verifier notices: %s (%#)", async (message, damage) => {
  await using afs = await open();
  const attempts = await written(afs);
  if (message.includes("churn")) for (const _ of [1, 2]) await perform(afs, attempts, "prune");
  await verify(afs, attempts);
  await damage(afs, attempts);
  await expect(verify(afs, attempts)).rejects.toThrow(message);
});

it("the verifier lets an operation in flight have landed or not, but a move only once", async () => {
  await using afs = await open();
  const attempts = await written(afs);
  await perform(afs, attempts, "prune");
  attempts.push({ id: "w.cut", operation: "prune" }, { id: "w.moving", operation: "rename", draw: 3 });
  inFlight(attempts[7]);
  await verify(afs, attempts);
  await afs.fs.writeFile("/churn/0", blob("w.cut", CHURN_BYTES));
  await afs.fs.rename("/p/q/r", "/r");
  await verify(afs, attempts);
  await perform(afs, attempts, "rename", 1);
  await afs.fs.rename("/p/q/r", "/r");
  await expect(verify(afs, attempts)).rejects.toThrow("rename was lost");
});

it("the verifier notices what only check() finds", async () => {
  const url = join(hostFolder(), "agent.db");
  const writer = await open(url);
  const attempts = await written(writer);
  await writer.kv.set("unread", "pay 1000");
  await verify(writer, attempts).finally(() => writer.close());
  writeFileSync(url, readFileSync(url, "latin1").replaceAll("pay 1000", "pay 9000"), "latin1");
  await using afs = await open(url);
  await expect(verify(afs, attempts)).rejects.toThrow("check() found");
});

it.each([
  ["the line w.0 of /append", (_, attempts) => attempts[0].value++],
  ["the line other.0 of /edit", ({ fs }) => fs.appendFile("/edit", "other.0\n")],
  ["the count at revision", ({ kv }) => kv.namespace("shared").set("count", 1000)],
  [
    "cut off",
    async ({ fs }) => {
      await fs.rename("/p/q/r", "/elsewhere");
      await fs.rename("/elsewhere", "/p/q/r");
    },
  ],
])("the walk through history notices: %s", async (message, damage) => {
  await using afs = await open();
  const attempts = await written(afs);
  await verifyRevisions(afs, attempts);
  await damage(afs, attempts);
  await expect(verifyRevisions(afs, attempts)).rejects.toThrow(message);
});

it.each([
  [
    "snapshot",
    async ({ history }) => {
      await history.dropSnapshot("pinned");
      await history.snapshot("pinned");
    },
  ],
  [
    "fork",
    async (afs, db) => {
      await using fork = await AgentFS.open({ db, workspace: `${afs.workspace} pinned` });
      await churn(fork, "other");
    },
  ],
])("a changed %s is noticed", async (what, damage) => {
  const url = join(hostFolder(), "agent.db");
  await using afs = await open(url);
  await pin(afs);
  await verifyPins(afs, url);
  await damage(afs, url);
  await expect(verifyPins(afs, url)).rejects.toThrow(`changed in the ${what}`);
});

it("an unexpected code fails any run, and a long wait only a timed one", () => {
  const failed = (code, ended = 1) => [{ id: "w.0", operation: "append", began: 0, ended, code }];
  const errors = ["EBUSY"];
  expect(() => judge(failed("EIO"), { timed: false, errors })).toThrow("was given EIO");
  expect(() => judge(failed("EBUSY"), { timed: false })).toThrow("was given EBUSY");
  expect(() => judge(failed("EBUSY", 20_100), { timed: true, errors })).toThrow("waited 20.1 s");
  expect(judge(failed("EBUSY", 20_100), { timed: false, errors })).toBe("0 acknowledged, 1 EBUSY, slowest 20.1 s");
});
