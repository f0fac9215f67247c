import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Encoder } from "../src/encoder.js";

const stored = async (value, redact?) => JSON.parse(await new Encoder(redact).value(value, "params"));
const message = async (error, redact?) => JSON.parse(await new Encoder(redact).error(error));
const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const fail = () => {
  throw new Error("hunter2");
};

describe("params and results", () => {
  it("store JSON as JSON.stringify does", async () => {
    const same = async (value) => {
      expect(await new Encoder().value(value, "params")).toBe(JSON.stringify(value));
    };
    await fc.assert(fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), same), { seed: 1 });
    await same(JSON.parse('{"__proto__":{"a":1}}'));
  });

  const cycle = { a: 1 };
  cycle.self = cycle;
  const shared = { n: 1 };
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();

  it.each([
    ["a cycle", cycle, { a: 1, self: "[Circular]" }],
    ["a repeat that is no cycle", [shared, shared], [{ n: 1 }, { n: 1 }]],
    ["a BigInt", 2n ** 64n, "18446744073709551616"],
    ["bytes", new Uint8Array([0, 1, 2, 3]).subarray(1), { type: "bytes", base64: "AQID" }],
    ["a Buffer", Buffer.from([1, 2, 3]), { type: "bytes", base64: "AQID" }],
    ["what JSON has no word for", [Number.NaN, undefined, fail, Symbol("s")], ["NaN", null, "[Function]", "Symbol(s)"]],
    ["a Date", new Date(0), "1970-01-01T00:00:00.000Z"],
    ["collections", [new Map([["a", new Set([1])]]), new Map([[1, 2]])], [{ a: [1] }, [[1, 2]]]],
    ["an Error", new TypeError("no", { cause: 1 }), { name: "TypeError", message: "no", cause: 1 }],
    [
      "a throwing getter",
      Object.defineProperty({ a: 1 }, "b", { get: fail, enumerable: true }),
      { a: 1, b: "[Unreadable]" },
    ],
    ["a throwing toJSON", { toJSON: fail }, "[Unreadable]"],
    ["a revoked proxy", { p: revoked.proxy }, { p: "[Unreadable]" }],
  ])("describe %s", async (_, value, expected) => {
    expect(await stored(value)).toEqual(expected);
  });

  it("stop at 256 levels", async () => {
    let deep = [];
    for (let i = 0; i < 100_000; i++) deep = [deep];
    expect(JSON.stringify(await stored(deep))).toBe(`${"[".repeat(256)}"[Too deep]"${"]".repeat(256)}`);
  });

  it("cut a value that unfolds without end", async () => {
    let doubling = [];
    for (let i = 0; i < 100; i++) doubling = [doubling, doubling];
    expect(await stored(doubling)).toMatchObject({ truncated: true });
    expect(await stored(new Array(2 ** 32 - 1))).toMatchObject({ truncated: true });
  });

  it("give the size and hash of what was cut, and split no character", async () => {
    for (const lead of ["", "x"]) {
      const text = lead + "\u{1F422}".repeat(2 ** 21);
      const json = JSON.stringify(text);
      const cut = await stored(text);
      expect(cut).toMatchObject({ truncated: true, size: Buffer.byteLength(json), sha256: sha256(json) });
      expect(cut.preview.isWellFormed()).toBe(true);
    }
    const bytes = Buffer.alloc(5_000_000, 7);
    expect(await stored({ bytes })).toMatchObject({ bytes: { truncated: true, size: 5e6, sha256: sha256(bytes) } });
  });

  it("are taken as they were when the call was made", async () => {
    for (const redact of [undefined, async (value) => value]) {
      const params = { n: 1 };
      const pending = stored(params, redact);
      params.n = 2;
      expect(await pending).toEqual({ n: 1 });
    }
  });
});

it.each([
  [new Error("no"), "no"],
  [new RangeError(), "RangeError"],
  [{ message: "no" }, "no"],
  [{ status: 500 }, '{"status":500}'],
  [undefined, "undefined"],
  [Object.defineProperty({}, "message", { get: fail }), "[Unreadable]"],
])("an error comes back as a string: case %#", async (error, expected) => {
  expect(await message(error)).toBe(expected);
});

describe("redaction", () => {
  it("hides fields wherever they are", async () => {
    const value = {
      map: new Map([["token", "a"]]),
      json: { toJSON: () => ({ TOKEN: "a" }) },
      error: Object.assign(new Error("no"), { api_key: "a", other_key: "a" }),
      tokens: 3,
    };
    expect(await stored(value, ["token", /_key$/gy])).toEqual({
      map: { token: "[Redacted]" },
      json: { TOKEN: "[Redacted]" },
      error: { name: "Error", message: "no", api_key: "[Redacted]", other_key: "[Redacted]" },
      tokens: 3,
    });
    expect(await message({ token: "a" }, ["token"])).toBe('{"token":"[Redacted]"}');
  });

  it.each([
    ['{"token": "a \\" b", "n": 1}', '{"token": [Redacted], "n": 1}'],
    ["GET /?token=abc&n=1", "GET /?token=[Redacted]&n=1"],
    ["Token: Bearer abc", "Token: [Redacted]"],
    ["the token expired; tokens: 3", "the token expired; tokens: 3"],
  ])("hides a named value in the text %s", async (text, expected) => {
    expect(await message(text, ["token"])).toBe(expected);
  });

  it("comes before the hash", async () => {
    const withToken = (token) => stored({ token, padding: "x".repeat(2 ** 21) }, ["token"]);
    expect(await withToken("a")).toEqual({ ...(await withToken("b")), truncated: true });
  });

  it("gives a function a copy that it may change", async () => {
    const params = { token: "a" };
    expect(await stored(params, (value, field) => Object.assign(value, { token: field }))).toEqual({ token: "params" });
    expect(params).toEqual({ token: "a" });
  });

  it("keeps nothing when the function throws", async () => {
    expect(await stored("hunter2", fail)).toBe("[Redaction failed]");
    expect(await message(new Error("hunter2"), async () => fail())).toBe("[Redaction failed]");
  });
});
