import assert from "node:assert/strict";
import * as host from "node:fs/promises";
import { join } from "node:path";
import { collect, withHostFolder } from "../helpers.js";
import type { SceneCase } from "../scene.js";

export const hostCases: readonly SceneCase[] = [
  {
    name: "an export imports again with its bytes, modes, times, links and empty folders",
    async given({ fs }) {
      await fs.writeFile("/d/k", "text", { mode: 0o750 });
      await fs.mkdir("/d/empty", { mode: 0o700 });
      await fs.symlink("k", "/d/l");
      await fs.utimes("/d/k", 0, 1_000_000);
    },
    run: ({ afs, fs }) =>
      withHostFolder(async (folder) => {
        const counts = { files: 1, directories: 1, symlinks: 1, bytes: 4 };
        const seen: string[] = [];
        assert.deepEqual(await afs.exportDirectory("/d", folder), counts);
        assert.equal(await host.readFile(join(folder, "l"), "utf8"), "text");
        const onProgress = ({ path }: { path: string }) => seen.push(path);
        assert.deepEqual(await afs.importDirectory(folder, "/e", { onProgress }), { ...counts, skipped: [] });
        assert.deepEqual(seen.sort(), ["empty", "k", "l"]);
        const listing = async (path: string) =>
          (await collect(fs.walk(path))).map(({ name, mode, size, mtimeMs }) => [
            name,
            mode,
            size,
            Math.round(mtimeMs),
          ]);
        assert.deepEqual(await listing("/e"), await listing("/d"));
        const head = await afs.history.head();
        await afs.importDirectory(folder, "/e");
        assert.equal(await afs.history.head(), head);
      }),
  },
];
