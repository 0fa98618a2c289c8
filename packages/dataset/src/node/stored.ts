import { existsSync, readdirSync, statSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { fileError } from "@mileage/host";
import { Change, decodeText, InputError, messageOf, parseManifest, TABLE_NAMES } from "@mileage/schema";
import { mayLackTable, TABLES, type Column, type Manifest, type TableName } from "@mileage/schema";
import { columnsOf, findColumn, type Relation } from "../columns.ts";
import type { Engine } from "../db.ts";
import { Stage } from "../stage.ts";
import { pathLiteral } from "./engine.ts";
import { layout, MANIFEST } from "./layout.ts";
import { readLog } from "./log.ts";

export function isDataset(folder: string): boolean {
  return existsSync(layout.manifest(folder));
}

export async function readManifest(folder: string): Promise<Manifest> {
  const file = layout.manifest(folder);
  if (!isDataset(folder)) {
    await stat(folder).catch((error: unknown) => Promise.reject(fileError(error, folder)));
    throw new InputError(`this is not a dataset: it has no ${MANIFEST}.`, { file: folder });
  }
  const text = decodeText(await readFile(file));
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`the file is damaged. ${messageOf(error)}.`, { file });
  }
  return parseManifest(json, file);
}

/** A committed table is in its commit's folder until the writer, or the next one, has moved it into place. */
export function tableFile(folder: string, manifest: Manifest, table: TableName): string {
  const committed = layout.table(layout.commit(folder, manifest.generation), table);
  return existsSync(committed) ? committed : layout.table(folder, table);
}

const parquetIn = (file: string): string => `read_parquet(${pathLiteral(file)}, hive_partitioning = false)`;

async function mustBeWhole(engine: Engine, file: string): Promise<void> {
  if (!existsSync(file)) throw new InputError("this table of the dataset is missing.", { file });
  await columnsOf(engine, parquetIn(file)).catch(() => {
    throw new InputError("this table of the dataset is damaged: it is not a whole Parquet file.", { file });
  });
}

/** The tables as they were committed. Our columns of `runs` that hold nothing are left out, so that nothing reads them. */
async function storedTables(
  engine: Engine,
  folder: string,
  manifest: Manifest,
): Promise<Partial<Record<TableName, Relation>>> {
  const fileOf = (table: TableName): string => tableFile(folder, manifest, table);
  const tables = TABLE_NAMES.filter((table) => existsSync(fileOf(table)) || !mayLackTable(table, manifest));
  const described = tables.map(
    (table) => `SELECT '${table}', column_name, column_type FROM (DESCRIBE FROM ${parquetIn(fileOf(table))})`,
  );
  const read = async (): Promise<[(Column & { owner: TableName })[], { name: string }[]]> => [
    await engine.query(`FROM (${described.join(" UNION ALL ")}) columns(owner, name, type)`),
    await engine.query(`SELECT path_in_schema AS name FROM parquet_metadata(${pathLiteral(fileOf("runs"))})
      WHERE stats_null_count IS DISTINCT FROM num_values`),
  ];
  const [all, chunks] = await read().catch(async (error: unknown) => {
    for (const table of tables) await mustBeWhole(engine, fileOf(table));
    throw error;
  });
  const filled = new Set(chunks.map(({ name }) => name));
  const isEmpty = ({ name, type }: Column): boolean =>
    !filled.has(name) && findColumn(TABLES.runs.columns, name)?.type === type;
  const relationOf = (table: TableName): Relation => ({
    sql: parquetIn(fileOf(table)),
    columns: all.filter((column) => column.owner === table && !(table === "runs" && isEmpty(column))),
  });
  return Object.fromEntries(tables.map((table) => [table, relationOf(table)]));
}

/** The committed tables with the journal's changes on top. */
export async function stageOf(engine: Engine, folder: string, manifest: Manifest): Promise<Stage> {
  // Generation 0 is a dataset that has had no commit yet.
  const isCommitted = manifest.generation > 0 || existsSync(layout.table(folder, "runs"));
  const stored = isCommitted ? await storedTables(engine, folder, manifest) : {};
  const stage = new Stage(engine, manifest, stored);
  for await (const change of readLog(layout.journal(folder, manifest.generation), Change))
    await stage.add(change);
  return stage;
}

/** Text that changes whenever any of the folder's files with such a name does. */
export function stampOf(folder: string, names: RegExp): string {
  // Every query asks twice, and waiting for each file would take longer than a small query.
  const stamps = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => names.test(name))
    .map((name) => {
      const file = statSync(`${folder}/${name}`, { throwIfNoEntry: false });
      return `${name}:${file?.ino}:${file?.size}:${file?.mtimeMs}`;
    });
  return stamps.join();
}
