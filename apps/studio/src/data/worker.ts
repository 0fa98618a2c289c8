import workerUrl from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import wasmUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import { ENGINE_PARTS } from "./engine-parts.ts";

/** The address that duckdb-wasm is told to fetch. The prelude answers in its place. */
export const WASM_ADDRESS = "data:application/wasm,";

/**
 * Runs in the worker, ahead of duckdb-wasm's own script, and starts compiling the engine at once.
 * It uses no Blob, because WebKit cannot read one in a worker of a page that was opened from disk.
 */
const PRELUDE = `
onmessage = async ({ data: { wasm, script, packed } }) => {
  const early = [];
  onmessage = (event) => early.push(event);
  const unpack = (base64, type) => {
    const bytes = Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream, { headers: { "content-type": type } });
  };
  const compiling = WebAssembly.compileStreaming(packed ? unpack(wasm, "application/wasm") : fetch(wasm));
  compiling.catch(reportError);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiling;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  try {
    if (packed) (0, eval)(await unpack(script, "text/javascript").text());
    else importScripts(script);
    for (const event of early.splice(0)) onmessage(event);
  } catch (error) {
    reportError(error);
  }
};`;

const inPage = (id: string): string | undefined => document.getElementById(id)?.textContent ?? undefined;

export const isOneFile = document.getElementById(ENGINE_PARTS.wasm) !== null;

export const worker = new Worker(URL.createObjectURL(new Blob([PRELUDE], { type: "text/javascript" })));

/** Resolves with the reason if the engine cannot start. */
export const workerFailure = new Promise<string>((resolve) =>
  worker.addEventListener("error", ({ message }) => resolve(message)),
);

worker.postMessage({
  packed: isOneFile,
  wasm: inPage(ENGINE_PARTS.wasm) ?? new URL(wasmUrl, location.href).href,
  script: inPage(ENGINE_PARTS.worker) ?? new URL(workerUrl, location.href).href,
});
