import { validate } from "@mileage/schema";
import { headOf, startsWith } from "../../bytes/files.ts";
import { tornLine } from "../../bytes/json.ts";
import { refuseLongLine } from "../../bytes/text.ts";
import type { ImportContext, InputFile } from "../../importer.ts";
import type { TakeRecord } from "../../logs/families.ts";
import { eachRecord } from "../../logs/records.ts";
import { FIRST_CHUNK_BYTES, withLog } from "./log-file.ts";
import type { Outputs } from "./outputs.ts";
import { parseLine, type Projection } from "./projection.ts";
import type { Read } from "./scanner.ts";
import type { Part } from "./thinning/parts.ts";

const [NEWLINE, RETURN] = [10, 13];
const OPENING = Buffer.from('{"');

export interface LineReading {
  projection: Projection;
  outputs: Outputs;
  /** The only parts of the file to read, where it has been thinned. */
  parts?: readonly Part[];
}

function readerOf(source: Buffer): Read {
  let offset = 0;
  return (bytes, start, most) => {
    const length = source.copy(bytes, start, offset, Math.min(source.length, offset + most));
    offset += length;
    return length;
  };
}

/** As `eachRecord`, but with only the wanted fields of each line, where the file is JSONL as a CLI writes it. */
export async function eachLine(
  file: InputFile,
  { projection, outputs, parts }: LineReading,
  context: Pick<ImportContext, "warn" | "bad">,
  take: TakeRecord,
): Promise<void> {
  let line = 1;

  function scan(read: Read, merged?: Part["merged"]): Buffer {
    const rest = projection.scanner.eachLine(read, true, (start, end, isRegular) => {
      const place = { file: file.path, line: line++ };
      try {
        if (isRegular && projection.offer(place, take, outputs, merged)) return;
        const record = parseLine(projection.scanner.bytes.subarray(start, end), place);
        if (record !== undefined) projection.offerParsed(record, place, take, merged);
      } catch (error) {
        context.bad(error);
      }
    });
    refuseLongLine(rest.length, file, line);
    return rest;
  }

  /** A line with no end may still be being written. */
  function offerLast(rest: Buffer, merged?: Part["merged"]): void {
    if (rest.length === 0) return;
    try {
      parseLine(rest, {});
    } catch {
      return context.warn(tornLine(file, line));
    }
    scan(readerOf(Buffer.concat([rest, Buffer.of(NEWLINE)])), merged);
  }

  async function scanStream(): Promise<Buffer> {
    let [held, length]: [Uint8Array[], number] = [[], 0];
    for await (const chunk of file.stream()) {
      held.push(chunk);
      if (!chunk.includes(NEWLINE)) refuseLongLine((length += chunk.length), file, line);
      else [held, length] = [[scan(readerOf(Buffer.concat(held)))], 0];
    }
    return Buffer.concat(held);
  }

  try {
    const head = parts ? undefined : await headOf(file, FIRST_CHUNK_BYTES);
    if (head && (!startsWith(head, ...OPENING) || head.bytes.includes(RETURN)))
      return await eachRecord(file, context, (value, place) => take(value, place, validate));
    const { path, location, size } = file;
    if (!location || size === null) return offerLast(await scanStream());
    withLog({ path, location, size }, (between) => {
      for (const part of parts ?? [{ start: 0, end: size, line: 1 }]) {
        ({ line } = part);
        offerLast(scan(between(part.start, part.end), part.merged), part.merged);
      }
    });
  } catch (error) {
    context.bad(error);
  }
}
