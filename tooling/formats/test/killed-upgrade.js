// Opens a database for writing, and kills itself just as it is about to send the nth statement that changes it.
import { Socket } from "node:net";
import { AgentFS } from "agentfs";
import Database from "better-sqlite3";

const [db, nth] = process.argv.slice(2);
let left = Number(nth);

function dieAt(prototype, method, textOf) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    left -= textOf(this, args).match(/\b(create|alter|insert|update|commit)\b/gi)?.length ?? 0;
    if (left <= 0) process.kill(process.pid, "SIGKILL");
    return original.apply(this, args);
  };
}

dieAt(Socket.prototype, "write", (_, [data]) => String(data));
dieAt(Object.getPrototypeOf(new Database(":memory:").prepare("select 1")), "run", ({ source }) => source);
await (await AgentFS.open({ db, create: false })).close();
console.log(Number(nth) - left);
