import type { FileEntry } from "@zip.js/zip.js";
import { InputError, messageOf } from "@mileage/schema";
import type { Head, InputFile } from "../importer.ts";
import { blobOf, chunksOf, headOf, startsWith } from "./files.ts";
import { LIMITS, megabytes } from "./limits.ts";

const ZSTD_METHOD = 93;
/** The highest ratio that gzip can reach. */
const MOST_DEFLATED = 1032;

export const isZip = (head: Head): boolean => startsWith(head, 0x50, 0x4b) && (head.bytes[2] ?? 9) < 8;

export const isTar = ({ bytes }: Head): boolean =>
  String.fromCharCode(...bytes.subarray(257, 262)) === "ustar" && bytes.includes(0);

function refuseBomb(unpacked: number, packed: number, path: string): void {
  if (unpacked <= Math.max(LIMITS.unpackedFreely, packed * LIMITS.unpackRatio)) return;
  const reason = `it unpacks to over ${megabytes(LIMITS.unpackedFreely)} and over ${LIMITS.unpackRatio} times its size, which is past the limit. If you trust it, unpack it first.`;
  throw new InputError(reason, { file: path });
}

/** Holds a stream of unpacked bytes to the limit, and names the file when it turns out damaged. */
async function* guarded(
  chunks: AsyncIterable<Uint8Array>,
  packed: number,
  path: string,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  try {
    for await (const chunk of chunks) {
      refuseBomb((size += chunk.length), packed, path);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged(error, path);
  }
}

function damaged(error: unknown, path: string): InputError {
  const cause = messageOf((error instanceof Error && error.cause) || error);
  return new InputError(`it cannot be unpacked: it is cut short or damaged (${cause}).`, { file: path });
}

async function* gunzip(file: InputFile): AsyncGenerator<Uint8Array> {
  yield* chunksOf((await blobOf(file)).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function* unzstd(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const ready: Uint8Array[] = [];
  const stream = new Decompress((chunk) => void (chunk.length > 0 && ready.push(chunk)));
  for await (const chunk of chunks) {
    // Small pushes, since a few bytes can stand for a great many.
    for (let start = 0; start < chunk.length; start += 4096) {
      stream.push(chunk.subarray(start, start + 4096));
      yield* ready.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}

/** What a gzip or Zstandard file holds, or null for any other file. */
export async function decompressed(file: InputFile, head: Head): Promise<InputFile | null> {
  const gzip = startsWith(head, 0x1f, 0x8b);
  if (!gzip && !startsWith(head, 0x28, 0xb5, 0x2f, 0xfd)) return null;
  const stream = (): AsyncIterable<Uint8Array> =>
    guarded(gzip ? gunzip(file) : unzstd(file.stream()), file.size ?? 0, file.path);
  // Unpacking is far quicker than parsing, so a file that could unpack past the limit is tried here, once.
  if (!gzip || (file.size ?? Infinity) * MOST_DEFLATED > LIMITS.unpackedFreely)
    for await (const chunk of stream()) void chunk;
  return { path: file.path, location: file.location, size: null, named: file.named, stream };
}

async function* memberBytes(entry: FileEntry): AsyncGenerator<Uint8Array> {
  const zstd = entry.compressionMethod === ZSTD_METHOD;
  const pipe = new TransformStream<Uint8Array, Uint8Array>();
  const written = entry.getData(pipe.writable, { passThrough: zstd, checkSignature: !zstd });
  written.catch((error: unknown) => pipe.writable.abort(error)).catch(() => undefined);
  yield* zstd ? unzstd(chunksOf(pipe.readable)) : chunksOf(pipe.readable);
  await written;
}

/** The files in a zip, each under the zip's own path. Of two with one name, the later counts. */
export async function zipMembers(file: InputFile): Promise<InputFile[]> {
  const { BlobReader, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-native.js");
  const reader = new ZipReader(new BlobReader(await blobOf(file)), {
    useWebWorkers: false,
    strictness: "tolerant",
  });
  const members = new Map<string, InputFile>();
  let unpacked = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory || entry.filename.startsWith("__MACOSX/")) continue;
      const inside = `/${entry.filename.replaceAll("\\", "/")}`;
      const path = file.path + inside;
      if (entry.encrypted)
        throw new InputError("it is locked with a password. Unpack it first.", { file: path });
      refuseBomb((unpacked += entry.uncompressedSize), file.size ?? 0, file.path);
      const stream = (): AsyncIterable<Uint8Array> => guarded(memberBytes(entry), entry.compressedSize, path);
      members.set(path, {
        path,
        location: file.location && file.location + inside,
        size: entry.uncompressedSize,
        stream,
      });
      if (members.size > LIMITS.archiveMembers) {
        throw new InputError(`it holds more than the limit of ${LIMITS.archiveMembers} files.`, {
          file: file.path,
        });
      }
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged(error, file.path);
  }
  return [...members.values()];
}

/** The file itself, unless it is compressed. */
export async function unpacked(file: InputFile): Promise<InputFile> {
  return (await decompressed(file, await headOf(file, 4))) ?? file;
}
