import { defineConfig } from "vite";

export default defineConfig({
  root: "src/web",
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The content security policy allows no data: URL and nothing inline.
    assetsInlineLimit: 0,
    modulePreload: false,
    // The first versions with light-dark().
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "LICENSES.md" },
  },
});
