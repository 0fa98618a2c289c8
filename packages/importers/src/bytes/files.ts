import { decodeText, InputError } from "@mileage/schema";
import type { Head, InputFile } from "../importer.ts";
import { LIMITS, megabytes } from "./limits.ts";

const HEAD_BYTES = 64 * 1024;

/** Safari cannot iterate a stream by itself. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

export function fromBlob(path: string, blob: Blob): InputFile {
  return { path, size: blob.size, stream: () => chunksOf(blob.stream()), blob: () => Promise.resolve(blob) };
}

function joinBytes(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  chunks.reduce((offset, chunk) => (joined.set(chunk, offset), offset + chunk.length), 0);
  return joined;
}

export async function bytesOf(file: InputFile): Promise<Uint8Array<ArrayBuffer>> {
  const refuseOver = (size: number): void => {
    if (size <= LIMITS.documentBytes) return;
    const reason = `this kind of file is read whole, and it is over the limit of ${megabytes(LIMITS.documentBytes)}. Split it, or save it as JSONL or CSV.`;
    throw new InputError(reason, { file: file.path });
  };
  refuseOver(file.size ?? 0);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.stream()) {
    refuseOver((size += chunk.length));
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}

export async function blobOf(file: InputFile): Promise<Blob> {
  return file.blob?.() ?? new Blob([await bytesOf(file)]);
}

export async function headOf(file: InputFile, length = HEAD_BYTES): Promise<Head> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.stream()) {
    chunks.push(chunk.subarray(0, length - size));
    if ((size += chunk.length) >= length) break;
  }
  const bytes = chunks.length === 1 && chunks[0] ? chunks[0] : joinBytes(chunks);
  let text: string | undefined;
  return {
    path: file.path,
    bytes,
    get text() {
      return (text ??= decodeText(bytes));
    },
  };
}

/** The bytes before the first `byte`. There are none if it does not come within `most`. */
export async function bytesUpTo(file: InputFile, byte: number, most: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.stream()) {
    const at = chunk.indexOf(byte);
    if (at >= 0) return joinBytes([...chunks, chunk.subarray(0, at)]);
    if ((size += chunk.length) > most) break;
    chunks.push(chunk);
  }
  return new Uint8Array();
}

export function startsWith({ bytes }: Pick<Head, "bytes">, ...magic: number[]): boolean {
  return magic.every((byte, index) => bytes[index] === byte);
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** A path as it was before the file was compressed. */
export const plainPath = (path: string): string => path.replace(/\.(gz|zst)$/i, "");

/** Without the closing slash, and empty for a path with no folder. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** A file's name without its folder and its endings: `results` for `out/results.csv.gz`. */
export const stemOf = (path: string): string => baseName(path).replace(/(\.[a-z]{2,7})?(\.gz|\.zst)?$/i, "");

/** The file of the import at this path, which is relative to `folder`. */
export function fileAt(files: readonly InputFile[], folder: string, path: string): InputFile | undefined {
  const wanted = folder ? `${folder}/${path}` : path;
  return files.find((file) => file.path === wanted);
}

export async function readText(file: InputFile): Promise<string> {
  return decodeText(await bytesOf(file));
}
