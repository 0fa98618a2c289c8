import { randomUUID } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type * as DuckDb from "@duckdb/node-api";
import { fileError } from "@mileage/host";
import type { Column } from "@mileage/schema";
import type { Engine, QueryOptions, Row } from "../db.ts";
import { jsonLine } from "../json-line.ts";
import { identifier, literal } from "../sql.ts";

/** A path as DuckDB's readers need it: they take any path for a pattern. */
export function pathLiteral(path: string): string {
  return literal(path.replace(/[*?[]/g, "[$&]"));
}

function plainValues(library: typeof DuckDb): DuckDb.DuckDBValueConverter<unknown> {
  const { DuckDBTypeId: Type, JSDuckDBValueConverter, JsonDuckDBValueConverter } = library;
  const asText = new Set([Type.DATE, Type.TIME, Type.TIME_TZ, Type.INTERVAL, Type.BLOB, Type.BIT]);
  const convert: DuckDb.DuckDBValueConverter<unknown> = (value, type) => {
    if (typeof value === "bigint") return Number(value);
    if (value === null || typeof value !== "object") return value;
    if (type.typeId === Type.LIST)
      return (value as DuckDb.DuckDBListValue).items.map((item) => convert(item, type.valueType, convert));
    if (asText.has(type.typeId)) return String(value);
    const plain: unknown = JSDuckDBValueConverter(value, type, convert as typeof JSDuckDBValueConverter);
    if (!(plain instanceof Date)) return plain;
    return Number.isNaN(plain.getTime())
      ? JsonDuckDBValueConverter(value, type, JsonDuckDBValueConverter)
      : plain.toISOString();
  };
  return convert;
}

/** A query for the rows in files of `jsonLine`s. */
export function rowsIn(files: readonly string[], columns: readonly Column[]): string {
  const types = columns.map(({ name, type }) => `${identifier(name)}: '${type}'`);
  return `FROM read_json([${files.map(pathLiteral).join(", ")}],
    format = 'newline_delimited', hive_partitioning = false, columns = {${types.join(", ")}})`;
}

function* jsonChunks(rows: readonly Row[]): Generator<string> {
  for (let start = 0; start < rows.length; start += 2000)
    yield rows
      .slice(start, start + 2000)
      .map(jsonLine)
      .join("");
}

/** DuckDB in this process, in memory. It downloads nothing. */
export async function createEngine(): Promise<Engine> {
  const spill = join(tmpdir(), `mileage-spill-${randomUUID()}`);
  const library = await import("@duckdb/node-api");
  const opening = library.DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    temp_directory: spill,
  }).then(async (instance) => ({ instance, connection: await instance.connect() }));
  const convert = plainValues(library);
  // DuckDB starts on another thread, and the caller gets on with its own work until its first query.
  let queue: Promise<unknown> = opening.catch(() => undefined);

  async function run<Result>(sql: string, signal?: AbortSignal): Promise<Result[]> {
    const { connection } = await opening;
    signal?.throwIfAborted();
    // An interrupt is lost if it comes before DuckDB's thread has taken the query up, so it is repeated.
    let repeating: NodeJS.Timeout | undefined;
    const interrupt = (): void => {
      connection.interrupt();
      repeating = setTimeout(interrupt, 50);
    };
    signal?.addEventListener("abort", interrupt);
    try {
      return (await connection.runAndReadAll(sql)).convertRowObjects(convert) as Result[];
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(repeating);
      signal?.removeEventListener("abort", interrupt);
    }
  }

  // A connection takes one query at a time.
  function query<Result>(sql: string, { signal }: QueryOptions = {}): Promise<Result[]> {
    const result = queue.then(() => run<Result>(sql, signal));
    queue = result.catch(() => undefined);
    return result;
  }

  async function load(table: string, columns: readonly Column[], rows: readonly Row[]): Promise<void> {
    const folder = await mkdtemp(join(tmpdir(), "mileage-rows-"));
    try {
      const file = join(folder, "rows.jsonl");
      await writeFile(file, jsonChunks(rows)).catch((error: unknown) =>
        Promise.reject(fileError(error, tmpdir())),
      );
      await query(`CREATE OR REPLACE TABLE ${table} AS ${rowsIn([file], columns)}`);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async function close(): Promise<void> {
    await queue;
    const { instance, connection } = await opening;
    connection.closeSync();
    instance.closeSync();
    await rm(spill, { recursive: true, force: true });
  }

  return { query, load, close };
}
