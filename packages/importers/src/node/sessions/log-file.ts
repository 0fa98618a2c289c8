import { closeSync, openSync, readSync } from "node:fs";
import { fileError } from "@mileage/host";
import type { InputFile } from "../../importer.ts";
import type { Read } from "./scanner.ts";

export const FIRST_CHUNK_BYTES = 4096;
const CHUNK_BYTES = 16 * 1024;

/** A log on disk, as it can be handed to another thread. */
export interface LogFile {
  path: string;
  location: string;
  /** Null for a compressed one. */
  size: number | null;
}

/** Lends `work` a way to read stretches of a log. Waiting for each read would cost more than the read. */
export function withLog<Result>(
  { path, location }: LogFile,
  work: (between: (start: number, end: number) => Read) => Result,
): Result {
  let handle: number | undefined;
  try {
    const opened = (handle = openSync(location, "r"));
    return work((offset, end) => (bytes, start, most) => {
      const length = offset < end ? readSync(opened, bytes, start, Math.min(most, end - offset), offset) : 0;
      offset += length;
      return length;
    });
  } catch (error) {
    throw fileError(error, path);
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

function chunkAt(log: LogFile, offset: number, most: number): Buffer {
  const chunk = Buffer.allocUnsafe(most);
  const length = withLog(log, (between) => between(offset, log.size ?? Infinity)(chunk, 0, most));
  return chunk.subarray(0, length);
}

/** Its first chunk is kept, since several readers look no further. */
export function openLog(log: LogFile): InputFile {
  let first: Buffer | undefined;
  async function* stream(): AsyncGenerator<Uint8Array> {
    let chunk = (first ??= chunkAt(log, 0, FIRST_CHUNK_BYTES));
    for (let offset = 0; chunk.length > 0; chunk = chunkAt(log, (offset += chunk.length), CHUNK_BYTES))
      yield chunk;
  }
  return { ...log, stream };
}
