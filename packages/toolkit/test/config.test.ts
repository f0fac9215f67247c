import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { AgentFSError } from "@agentfs/db";
import { loadToolkitConfig } from "@agentfs/toolkit";
import { loadPlaces } from "@agentfs/toolkit/config/internal";
import fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { tempFolder } from "./helpers.js";

const RUNS = { seed: 1, numRuns: 300 };

const record = (shape, requiredKeys = []) => fc.record(shape, { requiredKeys, noNullPrototype: true });
const text = fc.oneof(fc.string({ minLength: 1, unit: "grapheme" }), fc.constantFrom("no", "1", "*.pem", "#", "a: b"));
const deny = fc.array(text, { maxLength: 3 });
const place = { workspace: text, agent: text };
const store = record({ ...place, db: text, mountPoint: text });
const flags = { name: fc.stringMatching(/^\w{1,8}$/), writable: fc.boolean(), deletable: fc.boolean(), deny };
const mount = fc.oneof(
  record({ ...flags, path: text }, ["name", "path"]),
  record({ ...flags, store }, ["name", "store"]),
);
const common = {
  ...place,
  db: fc.constantFrom(":memory:", "postgres://localhost/agents"),
  deny,
  toolset: fc.constantFrom("files", "mounts"),
  limits: record({ pageChars: fc.integer({ min: 1 }), callsPerTurn: fc.option(fc.nat()) }),
  workspaceAwareness: record({ enabled: fc.boolean(), maxEntries: fc.nat() }),
};
const filesystem = fc.oneof(
  fc.boolean(),
  record({ baseDirectory: text }),
  record({ type: fc.constant("sandbox"), store }, ["type"]),
);
const valid = fc.oneof(
  record({ ...common, mounts: fc.uniqueArray(mount, { selector: ({ name }) => name, minLength: 1, maxLength: 3 }) }),
  record({ ...common, filesystem }),
);

const piece = fc.constantFrom(
  ..."\n|\n  |: |- |? |,|[|]|{|}|&a |*a |<<: |1|~|'|\0|---\n|%YAML 1.1\n---\n".split("|"),
  ..."!!set |!!omap |!!binary |!!timestamp |__proto__: |toString: |type: |config: ".split("|"),
  ..."filesystem: |mounts: |store: |env: |db: |directory: |sandbox: |vision: |recorder: ".split("|"),
);
const damaged = fc.tuple(valid, fc.nat(), fc.nat(8), piece).map(([config, where, cut, insert]) => {
  const whole = stringify(config);
  const at = where % whole.length;
  return whole.slice(0, at) + insert + whole.slice(at + cut);
});
const anyContent = fc.oneof(
  damaged,
  fc.array(piece).map((pieces) => pieces.join("")),
  fc.uint8Array(),
);

async function settingsFile() {
  const directory = await tempFolder();
  const file = join(directory, "agentfs.yaml");
  return { directory, file, load: (content) => writeFile(file, content).then(() => loadToolkitConfig(file)) };
}

it.each([
  ["a merge of a number", "<<: 1"],
  ["a flood of aliases", `a: &a [x]\nb: &b [${"*a,".repeat(20)}]\nc: [${"*b,".repeat(20)}]`],
  ["an alias inside its anchor", "mounts: &a [*a]"],
  ["a merge of itself", "&a\n<<: *a"],
  ["deep nesting", "[".repeat(20_000)],
])("refuses %s, and names the file", async (_, content) => {
  const { file, load } = await settingsFile();
  await expect(load(content)).rejects.toMatchObject({ code: "EINVAL", message: expect.stringContaining(file) });
});

it("gives options or EINVAL for any content", async () => {
  const { directory, file, load } = await settingsFile();
  const property = fc.asyncProperty(anyContent, async (content) => {
    const result = await load(content).catch((error) => error);
    if (!(result instanceof Error)) return void expect(result.directory).toContain(directory);
    expect(result).toBeInstanceOf(AgentFSError);
    expect(result).toMatchObject({ code: "EINVAL", message: expect.stringContaining(file) });
  });
  await fc.assert(property, RUNS);
});

it("gives back valid settings, however they were saved", async () => {
  const { directory, load } = await settingsFile();
  const save = fc.constantFrom(
    (config) => stringify(config),
    (config) => JSON.stringify(config),
    (config) => stringify({ type: "filesystem", config }),
    (config) => `\ufeff${stringify(config).replaceAll("\n", "\r\n")}`,
    (config) => Buffer.from(`\ufeff${stringify(config)}`, "utf16le"),
  );
  const property = fc.asyncProperty(valid, save, async (config, saved) => {
    expect(await load(saved(config))).toEqual({ ...config, directory });
  });
  await fc.assert(property, RUNS);
});

it("reads the places as the whole check does, and passes only mistakes that move no store", async () => {
  const { file, load } = await settingsFile();
  const content = fc.oneof(
    valid.map((config) => stringify(config)),
    anyContent,
  );
  const property = fc.asyncProperty(content, async (content) => {
    const whole = await load(content).catch((error) => error);
    const quick = await loadPlaces(file).catch((error) => error);
    if (whole instanceof Error && !(quick instanceof Error)) {
      expect(whole.message).toMatch(
        /line \d+: (mounts|filesystem\.(?!store)|deny|toolset|limits|workspaceA|sandbox|vision|recorder)/,
      );
      expect(whole.message).not.toMatch(/line \d+: mounts\[\d\](\.store[. ]| needs)/);
    } else expect(quick).toEqual(whole);
  });
  await fc.assert(property, RUNS);
});

it.each([
  "dbb: a.db",
  "db: 1",
  "mounts: [{ name: a, stor: { db: a.db } }]",
  "mounts: [{ name: a, store: { database: a.db } }]",
  "mounts: [{ name: a, path: a, store: {} }]",
  "filesystem: { type: sandbox, stor: { db: a.db } }",
  "filesystem: true\nmounts: [{ name: a, store: {} }]",
])("takes no place from %j", async (content) => {
  const { file, load } = await settingsFile();
  const { message } = await load(content).catch((error) => error);
  await expect(loadPlaces(file)).rejects.toMatchObject({ code: "EINVAL", message });
});
