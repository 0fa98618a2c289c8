import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { namesIn } from "@mileage/host";
import { TABLE_NAMES, TABLES, type Manifest, type TableName } from "@mileage/schema";
import { findColumn } from "../columns.ts";
import { countRows } from "../db.ts";
import type { Stage } from "../stage.ts";
import { replaceFile, sha256Of, sync } from "./durable.ts";
import { layout } from "./layout.ts";
import { writeParquet } from "./parquet.ts";

/** Below this many rows, empty columns take no time to write. */
const MANY_ROWS = 50_000;

export function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  return replaceFile(layout.manifest(folder), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Finishes the last commit, and clears away what earlier or unfinished ones left. */
export async function settle(folder: string, { generation }: Manifest): Promise<void> {
  const committed = layout.commit(folder, generation);
  const tables = await namesIn(committed);
  for (const name of tables) await rename(join(committed, name), join(folder, name));
  if (tables.length > 0) await sync(folder, "r");
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    const stale =
      /^(\.commit-\d+|journal-\d+\.jsonl)$/.test(name) && path !== layout.journal(folder, generation);
    if (stale) await rm(path, { recursive: true, force: true });
  }
}

/** Of a large table, the columns that neither the stored rows nor the staged ones have. */
async function emptyColumns(stage: Stage, table: TableName): Promise<string[]> {
  const sides = Object.values(stage.sides(table)).filter((side) => side !== undefined);
  let rows = 0;
  for (const { sql } of sides) rows += await countRows(stage.engine, sql);
  if (rows < MANY_ROWS) return [];
  const names = TABLES[table].columns.map(({ name }) => name);
  return names.filter((name) => !sides.some(({ columns }) => findColumn(columns, name)));
}

/** Writes the changed tables aside, and commits them as one by replacing the manifest. */
export async function commit(folder: string, stage: Stage): Promise<Manifest> {
  await stage.flush();
  const generation = stage.manifest.generation + 1;
  const aside = layout.commit(folder, generation);
  await mkdir(aside, { recursive: true });
  const sha256 = { ...stage.manifest.sha256 };
  const changed = TABLE_NAMES.filter((table) => stage.touches(table) || !stage.sides(table).stored);
  // Tables are written in turn, `runs` first, so that it is hashed and flushed while the others are written.
  let turn = Promise.resolve();
  await Promise.all(
    changed
      .toSorted((a, b) => Number(b === "runs") - Number(a === "runs"))
      .map(async (table) => {
        const file = layout.table(aside, table);
        await (turn = turn.then(async () =>
          writeParquet(stage.engine, stage.select(table), file, await emptyColumns(stage, table)),
        ));
        [sha256[table]] = await Promise.all([sha256Of(file), sync(file, "r+")]);
      }),
  );
  await sync(aside, "r");
  const manifest = { ...stage.manifest, generation, sha256 };
  await writeManifest(folder, manifest);
  await settle(folder, manifest);
  return manifest;
}
