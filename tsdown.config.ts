import { existsSync, readdirSync } from "node:fs";
import asc from "assemblyscript/asc";
import { defineConfig, type UserConfig } from "tsdown";
import { WASM_PACKAGES } from "./packages/code-metrics/src/grammars.ts";

const node: UserConfig = {
  platform: "node",
  target: "node20.19",
  logLevel: "warn",
  // zod is some eighty files, which take longer to load than the rest of a command's code.
  deps: { onlyBundle: false, alwaysBundle: [/^zod/] },
};

/** A program runs inside a sandbox, where nothing else of ours is mounted, so each is one whole file. */
function programs(): UserConfig[] {
  return readdirSync("packages")
    .map((name) => `packages/${name}/programs`)
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
        .map((file) => ({
          ...node,
          name: "programs",
          entry: `${folder}/${file}`,
          outDir: "dist/programs",
          clean: false,
          dts: false,
          outputOptions: { codeSplitting: false },
          // web-tree-sitter calls eval.
          checks: { eval: false },
        })),
    );
}

/** The parsers' own packages also hold native builds and an install script, so only their WebAssembly ships. */
const grammars = Object.entries(WASM_PACKAGES).flatMap(([name, owner]) => {
  const folder = `packages/code-metrics/node_modules/${owner}`;
  return [
    { from: `${folder}/${name}.wasm`, to: "dist/grammars" },
    { from: `${folder}/LICENSE`, to: "dist/grammars", rename: `${name}.LICENSE` },
  ];
});

async function compileScanner(): Promise<void> {
  const { error, stderr } = await asc.main([
    "packages/importers/assembly/json-scanner.ts",
    ..."--outFile dist/programs/json-scanner.wasm -O3 --runtime stub --enable simd --use abort=".split(" "),
  ]);
  if (error) throw new Error(stderr.toString(), { cause: error });
}

export default defineConfig([
  {
    ...node,
    name: "main",
    entry: { cli: "apps/cli/src/main.ts", sdk: "packages/sdk/src/index.ts" },
    clean: ["dist/chunks"],
    copy: grammars,
    hooks: { "build:done": compileScanner },
    dts: false,
    outputOptions: {
      chunkFileNames: "chunks/[name]-[hash].mjs",
      // Node takes a millisecond to find and link each file, so what most commands load is one.
      codeSplitting: {
        groups: [
          {
            name: "common",
            test: /((schema|host|pricing|dataset)\/src|node_modules\/zod)\//,
            minShareCount: 22,
          },
        ],
      },
    },
  },
  {
    ...node,
    name: "types",
    entry: { sdk: "packages/sdk/src/index.ts" },
    clean: false,
    deps: { onlyBundle: false },
    dts: { emitDtsOnly: true, eager: true },
    tsconfig: "packages/sdk/tsconfig.types.json",
  },
  ...programs(),
]);
