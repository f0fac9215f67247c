import { AgentFS } from "agentfs";
import { expect, it } from "vitest";
import { OPERATIONS, prepare } from "../dist/operations.js";
import { verify } from "../dist/verify.js";

it.each([
  ["lost or reordered", ({ fs }) => fs.truncate("/append")],
  ["a line twice", ({ fs }) => fs.appendFile("/append", "w.append\n")],
  ["half a line", ({ fs }) => fs.appendFile("/edit", "w.")],
  ["were refused", (_, attempts) => Object.assign(attempts[0], { value: undefined, code: "EBUSY" })],
  ["increment was doubled", ({ kv }) => kv.namespace("shared").increment("count")],
  ["increment was lost", ({ kv }) => kv.namespace("shared").delete("count")],
  ["transaction is torn", ({ fs }) => fs.writeFile("/pair", "other")],
  ["merge is torn", ({ fs }) => fs.remove("/right/w.merge")],
  ["/blob is torn", ({ fs }) => fs.write("/blob", "?", { offset: 50 })],
  ["cut off", ({ fs }) => fs.remove("/r")],
  ["ended before", (_, attempts) => Object.assign(attempts[0], { began: 100 })],
])("the verifier notices: %s", async (message, damage) => {
  await using afs = await AgentFS.open({ db: ":memory:" });
  await prepare(afs);
  const attempts = [];
  for (const operation of ["append", "edit", "increment", "pair", "merge", "overwrite"]) {
    const [id, began] = [`w.${operation}`, attempts.length];
    attempts.push({ id, operation, began, ended: began, value: await OPERATIONS[operation](afs, id, () => 0) });
  }
  await verify(afs, attempts);
  await damage(afs, attempts);
  await expect(verify(afs, attempts)).rejects.toThrow(message);
});
