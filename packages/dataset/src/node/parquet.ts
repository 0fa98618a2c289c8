// The numbers are the ids of fields in https://github.com/apache/parquet-format/blob/master/src/main/thrift/parquet.thrift
import { appendFile, open, truncate } from "node:fs/promises";
import type { Db } from "../db.ts";
import { identifier, literal } from "../sql.ts";
import {
  fieldsOf,
  i32,
  i64,
  integerOf,
  itemsOf,
  list,
  struct,
  varint,
  type Fields,
  type Thrift,
} from "./thrift.ts";

/** DuckDB clears a dictionary for each column of each row group, also an empty one, and by default a large one. */
const OPTIONS = "FORMAT parquet, DICTIONARY_SIZE_LIMIT 8192";

const FILE = { schema: 2, num_rows: 3, row_groups: 4 };
const SCHEMA_ELEMENT = { type: 1, name: 4, num_children: 5 };
const ROW_GROUP = { columns: 1, total_byte_size: 2, num_rows: 3, total_compressed_size: 6 };
const [PLAIN, RLE, DATA_PAGE, UNCOMPRESSED] = [i32(0), i32(3), i32(0), i32(0)];
const NO_OFFSET = i64(0);

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

/** A file ends with its footer, the footer's length in four bytes, and "PAR1". */
async function readFooter(file: string): Promise<{ footer: Fields; start: number }> {
  const handle = await open(file);
  const read = async (position: number, length: number): Promise<Buffer> =>
    (await handle.read(Buffer.alloc(length), 0, length, position)).buffer;
  try {
    const end = (await handle.stat()).size - 8;
    const length = (await read(end, 4)).readUInt32LE();
    return { footer: fieldsOf({ bytes: await read(end - length, length) }), start: end - length };
  } finally {
    await handle.close();
  }
}

/** The schema's first element is its root. */
const columnsIn = (footer: Fields): Fields[] => itemsOf(footer[FILE.schema]).slice(1).map(fieldsOf);

/** A data page with no values, and one run of the definition level 0. */
function pageOfNulls(rows: number): Buffer {
  const run = Buffer.from([...varint(rows * 2), 0]);
  const size = i32(4 + run.length);
  const header = struct({
    1: DATA_PAGE,
    2: size,
    3: size,
    5: struct({ 1: i32(rows), 2: PLAIN, 3: RLE, 4: RLE }),
  });
  return Buffer.concat([header.bytes, uint32(run.length), run]);
}

/** Gives the footer's entry for a column whose one page is such a page, at some offset. */
function chunksOfNulls(rows: number, bytes: number): (column: Fields, offset: number) => Thrift {
  const [size, statistics] = [i64(bytes), struct({ 3: i64(rows) })];
  const alike = { 2: list([PLAIN, RLE]), 4: UNCOMPRESSED, 5: i64(rows), 6: size, 7: size, 12: statistics };
  return (column, offset) => {
    const [type, name] = [column[SCHEMA_ELEMENT.type], column[SCHEMA_ELEMENT.name]] as [Thrift, Thrift];
    return struct({ 2: NO_OFFSET, 3: struct({ ...alike, 1: type, 3: list([name]), 9: i64(offset) }) });
  };
}

/** Gives a file the schema of the footer `wanted`, with nulls in the columns that it lacks. */
async function widen(file: string, wanted: Fields): Promise<void> {
  const { footer, start } = await readFooter(file);
  const nameOf = (column: Fields): string | undefined => column[SCHEMA_ELEMENT.name]?.bytes.toString("hex");
  const [written, columns] = [columnsIn(footer).map(nameOf), columnsIn(wanted)];
  const pages: Buffer[] = [];
  let offset = start;
  const groups = itemsOf(footer[FILE.row_groups]).map(fieldsOf);
  for (const group of groups) {
    const [chunks, rows] = [itemsOf(group[ROW_GROUP.columns]), integerOf(group[ROW_GROUP.num_rows])];
    const [page, before] = [pageOfNulls(rows), offset];
    const chunkOfNulls = chunksOfNulls(rows, page.length);
    const chunkOf = (column: Fields): Thrift => {
      const own = chunks[written.indexOf(nameOf(column))];
      if (own) return own;
      pages.push(page);
      offset += page.length;
      return chunkOfNulls(column, offset - page.length);
    };
    group[ROW_GROUP.columns] = list(columns.map(chunkOf));
    for (const size of [ROW_GROUP.total_byte_size, ROW_GROUP.total_compressed_size])
      if (group[size]) group[size] = i64(integerOf(group[size]) + offset - before);
  }
  const { bytes } = struct({
    ...wanted,
    [FILE.num_rows]: footer[FILE.num_rows] as Thrift,
    [FILE.row_groups]: list(groups.map(struct)),
  });
  await truncate(file, start);
  await appendFile(file, Buffer.concat([...pages, bytes, uint32(bytes.length), Buffer.from("PAR1")]));
}

/**
 * Writes a query's rows. DuckDB takes nearly as long over a null as over a value, so it leaves out the columns that
 * are known to be `empty`, and they are added afterwards in a few bytes each. That takes a table with no nested column.
 */
export async function writeParquet(
  db: Db,
  query: string,
  file: string,
  empty: readonly string[],
): Promise<void> {
  const copy = (rows: string): Promise<unknown> =>
    db.query(`COPY (${rows}) TO ${literal(file)} (${OPTIONS})`);
  if (empty.length === 0) return void (await copy(query));
  await copy(`FROM (${query}) LIMIT 0`);
  const { footer } = await readFooter(file);
  if (columnsIn(footer).some((column) => column[SCHEMA_ELEMENT.num_children]))
    return void (await copy(query));
  await copy(`SELECT * EXCLUDE (${empty.map(identifier).join(", ")}) FROM (${query})`);
  await widen(file, footer);
}
