import { validate, type Place } from "@mileage/schema";
import type { Batch, ImportContext, Importer, InputFile } from "../importer.ts";
import type { MergedCalls } from "./entry.ts";
import { batchOf, type LoggedRun } from "./logged-run.ts";
import { eachRecord, unlessBad } from "./records.ts";

/** A file, with what its first lines say of its place among the others. */
export interface Glanced<Glance> {
  file: InputFile;
  glance: Glance;
}

/**
 * `check` is `validate`, or passes the value as it is where a record in the same layout has been checked. Where only
 * spend is read, a record may stand for several calls that were `merged`.
 */
export type TakeRecord = (value: unknown, place: Place, check: typeof validate, merged?: MergedCalls) => void;

export interface FamilyContext extends Omit<ImportContext, "files"> {
  /** Takes something that only one run of the import may count. False if it has been taken. */
  claim(key: string): boolean;
  eachRecord(file: InputFile, take: TakeRecord): Promise<void>;
  /** Whether a format may use `LatestOnly`, and so throw `Forgotten` before its first run. */
  forgets?: boolean;
}

/**
 * A CLI's session logs, which come by the gigabyte. They fall into families: files that must be read together,
 * such as a session and its forks. Families share nothing but their claims, so Node reads them on several threads.
 */
export interface SessionFormat<Glance = unknown> extends Omit<Importer, "read"> {
  /** What it gives is plain JSON. */
  glanceAt(file: InputFile): Promise<Glance>;
  /** Each family comes after those that it may hold copies from. */
  familiesOf(files: readonly Glanced<Glance>[]): Promise<Glanced<Glance>[][]>;
  runsIn(family: readonly Glanced<Glance>[], context: FamilyContext): AsyncIterable<LoggedRun>;
}

export async function familiesIn<Glance>(
  format: SessionFormat<Glance>,
  files: readonly InputFile[],
  context: ImportContext,
): Promise<Glanced<Glance>[][]> {
  const glanced: Glanced<Glance>[] = [];
  for (const file of files) {
    const glance = await unlessBad(context, () => format.glanceAt(file));
    if (glance) glanced.push({ file, glance });
  }
  return format.familiesOf(glanced);
}

/** Reads one family after another, so that only one is in memory. */
export function importerOf<Glance>(format: SessionFormat<Glance>): Importer & SessionFormat<Glance> {
  async function* read(files: readonly InputFile[], context: ImportContext): AsyncGenerator<Batch> {
    const claimed = new Set<string>();
    const familyContext: FamilyContext = {
      ...context,
      claim: (key) => claimed.size < claimed.add(key).size,
      eachRecord: (file, take) => eachRecord(file, context, (value, place) => take(value, place, validate)),
    };
    for (const family of await familiesIn(format, files, context))
      for await (const run of format.runsIn(family, familyContext)) yield batchOf(run, format, context);
  }
  return { ...format, read };
}
