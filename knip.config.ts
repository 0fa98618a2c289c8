import type { KnipConfig } from "knip";

const TESTS = "test/**/*.test.ts";

/** A component's scripts, and the modules that its markup loads on demand. Its exported functions are its methods. */
function svelteImports(text: string): string {
  const parts = text.matchAll(/<script[^>]*?(?:generics="[^"]*")?>([^]*?)<\/script>|import\("[^"]+"\)/g);
  return [...parts]
    .map(([lazy, script]) => script?.replaceAll("export function", "function") ?? lazy)
    .join(";\n");
}

export default {
  ignore: ["**/fixtures/**", "datasets/**", "examples/**", "packages/notebook/no-typescript/**"],
  ignoreExportsUsedInFile: true,
  compilers: { svelte: svelteImports },
  workspaces: {
    // The bundle leaves the root's dependencies out, for npm to install. pnpm calls turbo.
    ".": {
      project: ["*.{ts,js}"],
      ignoreDependencies: [
        "@duckdb/node-api",
        "@duckdb/node-bindings",
        "jschardet",
        "playwright-core",
        "zod",
        "turbo",
      ],
    },
    // A package's exports are for the other packages, so one that none imports is dead.
    "packages/*": {
      entry: ["programs/*.ts", "simulations/main.ts", "test/gallery.ts", TESTS],
      includeEntryExports: true,
    },
    // Only a browser build resolves an import to `src/browser`.
    "packages/{pricing,schema}": { entry: [TESTS], includeEntryExports: true, ignore: ["src/browser/**"] },
    // The build copies the grammars' WebAssembly.
    "packages/code-metrics": {
      entry: ["programs/*.ts", TESTS],
      includeEntryExports: true,
      ignoreDependencies: [/^tree-sitter-/],
    },
    // The build compiles the AssemblyScript.
    "packages/importers": {
      entry: ["programs/*.ts", TESTS],
      includeEntryExports: true,
      ignore: ["assembly/**"],
    },
    "packages/sdk": { entry: [TESTS] },
    "apps/cli": { entry: [TESTS] },
    "apps/studio": { entry: [TESTS], ignoreDependencies: ["axe-core"] },
    bench: { entry: ["main.ts", "*.bench.ts", "promptfoo/race.ts", "studio/bare.ts"] },
    scripts: { entry: ["*.{ts,mjs}"] },
    test: { entry: ["**/*.test.ts"], ignoreDependencies: ["openai"] },
  },
} satisfies KnipConfig;
