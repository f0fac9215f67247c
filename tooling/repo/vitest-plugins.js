// Plain JavaScript, since the test configuration loads it before anything is built.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BaseSequencer } from "vitest/node";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** Vitest's own check counts a file with no test as a failure, and a file about a server that is left out has none. */
export function failIfNothingMatches() {
  return {
    name: "fail if nothing matches",
    configureVitest({ vitest }) {
      const onTestRunEnd = (modules) => {
        const unmatched = (vitest.filenamePattern ?? []).filter(
          (filter) =>
            vitest.getRootProject().filterFiles(
              modules.map(({ moduleId }) => moduleId),
              [filter],
              root,
            ).length === 0,
        );
        const tests = modules.flatMap((module) => [...module.children.allTests()]);
        const ran = tests.some((test) => test.result().state !== "skipped") || modules.some((module) => !module.ok());
        if (ran && unmatched.length === 0) return;
        vitest.logger.error(
          `No test matches ${unmatched.join(" or ") || vitest.config.testNamePattern || "these filters"}.`,
        );
        process.exitCode = 1;
      };
      if (!vitest.config.watch) vitest.config.reporters.push({ onTestRunEnd });
    },
  };
}

/** Vitest starts with the largest files. These are short but take minutes, and the run would end waiting for one of them. */
export class LongestFirst extends BaseSequencer {
  async sort(files) {
    const long = ["/conformance/test/", "/small-heap.", "/faults/test/", ".install.test."];
    const rank = ({ moduleId }) => long.findIndex((part) => moduleId.includes(part));
    return (await super.sort(files)).toSorted((a, b) => rank(b) - rank(a));
  }
}

/** Leads each import of one of our built files to the source that it is built from. */
export function fromSources() {
  const built = new Map();
  for (const group of ["packages", "tooling"]) {
    for (const name of readdirSync(join(root, group))) {
      const manifest = JSON.parse(readFileSync(join(root, group, name, "package.json"), "utf8"));
      for (const [subpath, target] of Object.entries(manifest.exports ?? {})) {
        built.set(manifest.name + subpath.slice(1), join(root, group, name, target.default));
      }
    }
  }
  return {
    name: "from sources",
    enforce: "pre",
    resolveId(specifier, importer) {
      const isBuilt = /^(\.\.\/)+([\w-]+\/)?dist\//.test(specifier) && !importer.includes("node_modules");
      const file = isBuilt ? resolve(dirname(importer), specifier) : built.get(specifier);
      return file?.replace(/(.*)[\\/]dist[\\/](.*)\.js$/, "$1/src/$2.ts");
    },
  };
}
