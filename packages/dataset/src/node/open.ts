import { resolve } from "node:path";
import { liveWriters } from "@mileage/host";
import type { Change, Manifest } from "@mileage/schema";
import { inMemory } from "../build.ts";
import type { Dataset } from "../dataset.ts";
import type { QueryOptions } from "../db.ts";
import { newManifest } from "../manifest.ts";
import { applyReviews } from "../reviews.ts";
import { Stage } from "../stage.ts";
import { createEngine } from "./engine.ts";
import { layout } from "./layout.ts";
import { readReviews } from "./reviews.ts";
import { readManifest, stageOf, stampOf } from "./stored.ts";

export interface FolderDataset extends Dataset {
  readonly folder: string;
  /** Whether a writer had the folder open when it was read. */
  readonly writing: boolean;
}

const COMMITTED = /^(dataset\.json|\w+\.parquet|reviews\.jsonl)$/;

/** Text that changes whenever the dataset does. */
export async function datasetStamp(folder: string): Promise<string> {
  return stampOf(folder, /^(dataset\.json|\w+\.parquet|[\w-]+\.jsonl)$/);
}

/**
 * Opens a dataset for reading, with every run that has been recorded so far. It writes nothing.
 * Analysts' reviews override the recorded verdicts, unless `reviewed` is false.
 */
export async function openDataset(path: string, { reviewed = true } = {}): Promise<FolderDataset> {
  const folder = resolve(path);
  const engine = await createEngine();
  let manifest: Manifest;
  let attached = { stamp: "", done: Promise.resolve() };

  async function attach(): Promise<void> {
    await engine.query("DROP SCHEMA IF EXISTS staged CASCADE");
    const stage = await stageOf(engine, folder, await readManifest(folder));
    await stage.publish("VIEW");
    if (reviewed) await applyReviews(engine, `(${stage.select("runs")})`, await readReviews(folder));
    manifest = stage.manifest;
  }

  // The views read the Parquet files where they lie. Work that a commit overtook is done again.
  async function steadily<Result>(work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      const stamp = stampOf(folder, COMMITTED);
      if (stamp !== attached.stamp) attached = { stamp, done: attached.done.then(attach, attach) };
      const result = attached.done.then(work);
      await result.catch(() => undefined);
      if (stamp === stampOf(folder, COMMITTED)) return result;
    }
  }

  try {
    manifest = await readManifest(path);
    await steadily(() => Promise.resolve());
  } catch (error) {
    await engine.close();
    throw error;
  }
  return {
    folder,
    writing: (await liveWriters(layout.writers(folder))).length > 0,
    get manifest() {
      return manifest;
    },
    query: <Result>(sql: string, options?: QueryOptions) =>
      steadily(() => engine.query<Result>(sql, options)),
    close: () => engine.close(),
  };
}

export async function memoryDataset(
  changes: Iterable<Change> | AsyncIterable<Change>,
  title = "Results",
): Promise<Dataset> {
  const stage = new Stage(await createEngine(), newManifest(title));
  for await (const change of changes) await stage.add(change);
  return inMemory(stage);
}
