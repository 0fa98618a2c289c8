import { statSync } from "node:fs";
import { resolve } from "node:path";
import { isDataset } from "@mileage/dataset/node";
import { Costing, loadPrices } from "@mileage/pricing";
import type { Change } from "@mileage/schema";
import { contextFor, withoutClutter } from "../../context.ts";
import type { OnProgress } from "../../progress.ts";
import type { ImportReport } from "../../report.ts";
import { findFiles } from "../find-files.ts";
import { SpendCache } from "./cache.ts";
import type { Reading } from "./job.ts";
import { jobsFor, logsAmong, lookInto, startThinners } from "./known-logs.ts";
import { FORMATS, READERS } from "./readers.ts";
import { replay } from "./remarks.ts";
import { Threads } from "./threads.ts";

/** The words of a filter that needs no more than this reading gives. */
const SIMPLE_WORDS = new Set(
  `agent harness model effort project task run_id parent_session started_at cost_usd and or not in is null like
  ilike between date timestamp interval day days month months current_date now`.split(/\s+/),
);

export const isSimpleFilter = (where: string): boolean =>
  (where.replace(/'[^']*'/g, " ").match(/[a-z_]\w*/gi) ?? []).every((word) =>
    SIMPLE_WORDS.has(word.toLowerCase()),
  );

/**
 * The spend in Claude Code's and Codex's logs, for questions about days, projects and models. Calls are added up,
 * there are no steps or times, and files that have not changed are not read again. Null for any other data.
 */
export async function skimSpend(
  paths: readonly string[],
  onProgress?: OnProgress,
): Promise<{ changes: Change[]; report: ImportReport } | null> {
  // A pipe can be read only once.
  const isOther = (path: string): boolean => {
    const about = statSync(path, { throwIfNoEntry: false });
    return about !== undefined && !about.isFile() && (!about.isDirectory() || isDataset(path));
  };
  if (paths.some(isOther)) return null;
  const report: ImportReport = { read: [], skipped: [], duplicates: 0, warnings: [] };
  const context = contextFor(report, {});
  const cache = new SpendCache(
    paths,
    paths.map((path) => resolve(path)),
  );
  const files = withoutClutter(await findFiles(paths), FORMATS, context);
  const [thinners, threads] = [startThinners(), new Threads({ transcripts: false })];
  try {
    const before = cache.load();
    const logs = await logsAmong(files, before, thinners, context);
    if (!logs) return null;
    await lookInto([...logs.values()], thinners, onProgress);
    void thinners.close();
    const jobs = (await Promise.all(READERS.map((reader) => jobsFor(reader, logs)))).flat();
    const known = jobs.map(({ key }) => before.readings.get(key));
    const readings = await threads.read(jobs, known, onProgress);
    void threads.close();
    const families = jobs.map(({ key, format }, index) => ({
      key,
      format,
      reading: readings[index] as Reading,
    }));
    if (readings.some((reading, index) => reading !== known[index]))
      cache.save({ logs, readings: new Map(families.map(({ key, reading }) => [key, reading])) });

    const costing = new Costing(loadPrices);
    for (const { name, title } of FORMATS) {
      const own = families.filter(({ format }) => format === name).map(({ reading }) => reading);
      for (const reading of own) {
        replay(reading.remarks, context);
        costing.addNotes(reading.costing);
      }
      const runs = own.reduce((sum, { batches }) => sum + batches.length, 0);
      const count = [...logs.values()].filter(({ format }) => format === name).length;
      if (runs > 0) report.read.push({ format: name, title, files: count, runs, tasks: runs });
    }
    costing.warnings().forEach(context.warn);
    if (report.read.length === 0) return null;
    return { changes: families.flatMap(({ reading }) => reading.batches), report };
  } finally {
    await Promise.all([thinners.close(), threads.close()]);
  }
}
