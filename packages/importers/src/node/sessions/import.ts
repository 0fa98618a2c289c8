import { existsSync, openAsBlob } from "node:fs";
import { mkdir } from "node:fs/promises";
import { literal, type Stage } from "@mileage/dataset";
import { flushFile, rowsIn } from "@mileage/dataset/node";
import type { Costing } from "@mileage/pricing";
import { EVIDENCE, TABLES } from "@mileage/schema";
import type { Batch, ImportContext, InputFile } from "../../importer.ts";
import { familiesIn } from "../../logs/families.ts";
import type { FasterReader } from "../../pipeline.ts";
import type { OnProgress } from "../../progress.ts";
import type { Reading } from "./job.ts";
import { READERS, type SessionReader } from "./readers.ts";
import { replay } from "./remarks.ts";
import { READING, SPOOLED_TABLES } from "./spool.ts";
import { Threads } from "./threads.ts";

/** The rows and transcripts that the threads left in files. */
function bulkOf(readings: readonly Reading[]): Batch["bulk"] {
  const transcripts = readings.flatMap(({ spooled }) => Object.entries(spooled?.transcripts ?? {}));
  return {
    async addParts(stage: Stage) {
      const final = readings.flatMap(({ spooled }) => spooled?.reading ?? []).map(literal);
      for (const table of SPOOLED_TABLES) {
        const files = new Set(readings.flatMap(({ spooled }) => spooled?.tables[table] ?? []));
        if (files.size === 0) continue;
        const rows = rowsIn([...files], [...TABLES[table].columns, { name: READING, type: "VARCHAR" }]);
        await stage.addQuery(
          table,
          `SELECT * EXCLUDE ${READING} ${rows} WHERE ${READING} IN (FROM unnest([${final.join()}]))`,
        );
      }
    },
    evidence: transcripts.map(([run_id, written]) => ({
      run_id,
      path: EVIDENCE.trajectory,
      written,
      read: () => openAsBlob(written.file),
    })),
  };
}

interface Options {
  /** A folder on the dataset's disk, which is cleared afterwards. */
  folder: string;
  onProgress?: OnProgress;
}

async function* read(
  { format }: SessionReader,
  files: readonly InputFile[],
  context: ImportContext,
  costing: Costing,
  { folder, onProgress }: Options,
): AsyncGenerator<Batch> {
  const { prices, skipBad, transcripts } = context.options;
  await mkdir(folder, { recursive: true });
  const threads = new Threads({ prices, skipBad, transcripts, folder });
  const [flushes, failures]: [Promise<void>[], unknown[]] = [[], []];
  let readings: Reading[];
  try {
    if (files.length > 1) threads.expect(files.reduce((sum, { size }) => sum + (size ?? 0), 0));
    const jobs = (await familiesIn(format, files, context)).map((family) => ({
      format: format.name,
      files: family.map(({ file: { path, location = path, size }, glance }) => ({
        file: { path, location, size },
        glance,
      })),
    }));
    readings = await threads.read(jobs, [], onProgress, ({ spooled }) => {
      // The disk catches up while the threads go on.
      for (const { file } of Object.values(spooled?.transcripts ?? {}))
        flushes.push(flushFile(file).catch((error: unknown) => void failures.push(error)));
    });
  } finally {
    await Promise.all([threads.close(), ...flushes]);
  }
  if (failures.length > 0) throw failures[0];
  for (const reading of readings) {
    replay(reading.remarks, context);
    costing.addNotes(reading.costing);
    for (const batch of reading.batches) yield { ...batch, isCosted: true };
  }
  yield { bulk: bulkOf(readings) };
}

/** Reads session logs on every core, where they are files on disk. Undefined for any others. */
export function sessionReader(options: Options): FasterReader {
  return (importer, files, context, costing) => {
    const reader = READERS.find(({ format }) => format === (importer as unknown));
    return reader && files.every(({ location }) => location && existsSync(location))
      ? read(reader, files, context, costing, options)
      : undefined;
  };
}
