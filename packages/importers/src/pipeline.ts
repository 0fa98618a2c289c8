import { addFailureByStop, InputError, type Change } from "@mileage/schema";
import { Costing, loadPrices } from "@mileage/pricing";
import { AgentName } from "./agent-name.ts";
import { contextFor, withoutClutter } from "./context.ts";
import { IMPORTERS } from "./formats.ts";
import { table } from "./formats/table.ts";
import type { Batch, ImportContext, Importer, ImportOptions, InputFile } from "./importer.ts";
import { withProgress, type OnProgress } from "./progress.ts";
import type { ImportReport } from "./report.ts";
import { RunIds } from "./run-ids.ts";
import { sortFiles, type Sorted } from "./sort-files.ts";
import { NEEDS } from "./unknown-files.ts";

export interface Import {
  batches: AsyncIterable<Batch>;
  report: ImportReport;
}

const UNKNOWN = "files in no known format";

/** Why no importer reads a file: in full, and as the name of a group of such files. */
function unreadable(
  { problem, seems }: Sorted,
  importers: readonly Importer[],
  format?: string,
): [string, string] {
  if (problem === "empty") return ["the file is empty.", "empty files"];
  if (problem === "tar")
    return ["this is a tar archive. Unpack it first.", "tar archives, which need unpacking"];
  if (problem === "pointer")
    return ["this is a Git LFS pointer. Run git lfs pull.", "Git LFS pointers, which need git lfs pull"];
  const known = importers.map(({ title }) => title).join("; ");
  const group = format ? `files not in the format ${format}` : UNKNOWN;
  return [seems ?? `this is in no format that Mileage knows. It reads: ${known}.`, group];
}

/** Each importer's files, less those that another file covers. */
function filesByImporter(
  sorted: Sorted[],
  importers: readonly Importer[],
  context: ImportContext,
): Map<Importer, InputFile[]> {
  const covered = new Set<InputFile>();
  const groups = new Map<Importer, InputFile[]>();
  for (const importer of importers) {
    const files = sorted
      .filter((entry) => entry.importer === importer && !covered.has(entry.file))
      .map(({ file }) => file);
    for (const file of files) {
      for (const other of importer.covers?.(file, context.files) ?? [])
        if (other !== file) covered.add(other);
    }
    groups.set(importer, files);
  }
  for (const entry of sorted) {
    if (entry.importer || covered.has(entry.file)) continue;
    const [reason, group] = unreadable(entry, importers, context.options.format);
    if (entry.file.named) context.bad(new InputError(reason, { file: entry.file.path }));
    else context.skip(entry.file.path, group);
  }
  return new Map(
    [...groups].map(([importer, files]) => [importer, files.filter((file) => !covered.has(file))]),
  );
}

/** Whether no importer reads a file that lay in a folder. It is then noted as skipped. */
export async function passOver(file: InputFile, context: Omit<ImportContext, "files">): Promise<boolean> {
  const sorted = await sortFiles([file], IMPORTERS, context);
  const groups = filesByImporter(sorted, IMPORTERS, { ...context, files: [file] });
  return [...groups.values()].flat().length === 0;
}

/** Reads some formats faster than their importers do, with the same result. Undefined where it does not apply. */
export type FasterReader = (
  importer: Importer,
  files: readonly InputFile[],
  context: ImportContext,
  costing: Costing,
) => AsyncIterable<Batch> | undefined;

/** Reads files of any known formats into rows. Nothing is read until the batches are. */
export function importFiles(
  inputs: readonly InputFile[],
  options: ImportOptions & { importers?: readonly Importer[] } = {},
  onProgress?: OnProgress,
  faster?: FasterReader,
): Import {
  const report: ImportReport = { read: [], skipped: [], duplicates: 0, warnings: [] };
  const importers = [...(options.importers ?? []), ...IMPORTERS];

  async function* batches(): AsyncGenerator<Batch> {
    const base = contextFor(report, options);
    const named =
      inputs.length === 1
        ? inputs.map((only) => ({ named: true, ...only }))
        : withoutClutter(inputs, importers, base);
    const sorted = await sortFiles(onProgress ? withProgress(named, onProgress) : named, importers, base);
    const context: ImportContext = { ...base, files: sorted.map(({ file }) => file) };
    let isDataset = false;
    const costing = new Costing(() => loadPrices(options.prices));
    const ids = new RunIds(context);
    const name = options.table?.agent ? new AgentName(options.table.agent) : undefined;
    for (const [importer, files] of filesByImporter(sorted, importers, context)) {
      if (files.length === 0) continue;
      const tally = { format: importer.name, title: importer.title, files: files.length, runs: 0, tasks: 0 };
      for await (const read of faster?.(importer, files, context, costing) ?? importer.read(files, context)) {
        const { replaced } = ids;
        const distinct = ids.distinct(read, importer === table);
        if (!read.isCosted) await costing.apply(distinct);
        distinct.runs?.forEach(addFailureByStop);
        const batch = name && !importer.namesAgent ? name.apply(distinct) : distinct;
        isDataset ||= batch.dataset !== undefined;
        tally.runs += (batch.runs?.length ?? 0) - (ids.replaced - replaced);
        tally.tasks += batch.tasks?.length ?? 0;
        yield options.source ? { ...batch, sources: [{ ...options.source, format: importer.name }] } : batch;
      }
      if (tally.runs + tally.tasks > 0) report.read.push(tally);
    }
    [...ids.warnings(), ...(name?.warnings() ?? []), ...costing.warnings()].forEach(context.warn);
    if (report.read.length === 0 && !isDataset) throw nothingRead(inputs, report);
  }

  return { batches: batches(), report };
}

function nothingRead(inputs: readonly InputFile[], { skipped, warnings }: ImportReport): InputError {
  const causes = [
    ...skipped.map(({ reason, examples }) => `Skipped ${reason}, such as ${examples[0]}`),
    ...warnings.slice(0, 1),
    ...(skipped.some(({ reason }) => reason === UNKNOWN) ? [NEEDS] : []),
  ];
  const reason = [
    "there are no results to import.",
    ...causes.map((cause) => cause.replace(/\.?$/, ".")),
  ].join(" ");
  return new InputError(reason, inputs.length === 1 ? { file: inputs[0]?.path } : {});
}

/** A batch as a dataset takes it: its runs replace earlier ones whole, and transcripts stay out of the tables. */
export function changeOf({ trajectories, dataset, formerIds, isCosted, bulk, ...rows }: Batch): Change {
  return { ...rows, replace: rows.runs?.map(({ run_id }) => run_id) };
}
