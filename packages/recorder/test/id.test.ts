import { expect, it, onTestFinished, vi } from "vitest";
import { newId } from "../src/id.js";

it("makes UUIDs v7 that rise while the clock stands still or steps back", () => {
  const now = vi.spyOn(Date, "now").mockReturnValue(0x0123456789ab);
  onTestFinished(() => now.mockRestore());
  const ids = Array.from({ length: 10_000 }, newId);
  now.mockReturnValue(5);
  ids.push(newId());
  expect(ids[0]).toMatch(/^01234567-89ab-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
  expect(ids).toEqual([...new Set(ids)].sort());
});
