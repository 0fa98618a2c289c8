import { didYouMean, InputError } from "@mileage/schema";
import { headOf } from "./bytes/files.ts";
import { LIMITS } from "./bytes/limits.ts";
import { decompressed, isTar, isZip, zipMembers } from "./bytes/unpack.ts";
import { withoutClutter } from "./context.ts";
import { IMPORTERS } from "./formats.ts";
import { table } from "./formats/table.ts";
import type { Head, ImportContext, Importer, InputFile } from "./importer.ts";
import { couldBeTable, mentionsVerdict } from "./table/detection.ts";
import { tableKind } from "./table/open.ts";
import { workbookHead } from "./table/workbook.ts";
import { LFS_POINTER, seemsToBe } from "./unknown-files.ts";

const SHORT_HEAD_BYTES = 1024;

/** A file, unpacked, with the importer that reads it or the reason that none does. */
export interface Sorted {
  file: InputFile;
  importer?: Importer;
  problem?: "empty" | "tar" | "pointer" | "unknown";
  /** For a file of no known format that the user named, what it seems to be. */
  seems?: string;
}

function chosen(importers: readonly Importer[], format: string | undefined): Importer | undefined {
  if (format === undefined) return undefined;
  const name = /^(csv|tsv|jsonl?|parquet|xlsx)$/i.test(format) ? table.name : format.toLowerCase();
  const names = importers.map((importer) => importer.name);
  const importer = importers[names.indexOf(name)];
  if (importer) return importer;
  throw new InputError(
    `there is no format "${format}".${didYouMean(name, names)} The formats are ${names.join(", ")}.`,
  );
}

/** Unpacks the files, and finds each one's format by its content. */
export async function sortFiles(
  files: readonly InputFile[],
  importers: readonly Importer[],
  context: Omit<ImportContext, "files">,
): Promise<Sorted[]> {
  const forced = chosen(importers, context.options.format);
  const mapped = Object.values(context.options.map ?? {});
  const isMapped = mapped.length > 0;
  /** Unknown JSON files that may each hold a run. */
  const possibleRuns = new Set<InputFile>();
  const importerOf = (file: InputFile, head: Head): Importer | undefined => {
    const detected = (forced ? [forced] : importers).find((importer) => importer.detect(head));
    if (detected?.tabular && isMapped && !forced) return table;
    if (detected || isZip(head)) return detected;
    if (forced) return file.named || (forced === table && couldBeTable(head)) ? forced : undefined;
    // The table importer can say which columns it misses, or take them from the user's choices.
    const settled = isMapped && (/\.([ct]sv|jsonl)$/i.test(file.path) || mentionsVerdict(head, mapped));
    return (file.named || settled) && couldBeTable(head) && !seemsToBe(head) ? table : undefined;
  };

  /** Session logs come by the thousand, and show what they are in their first line. A user's importer may need more. */
  async function sessionFormatOf(file: InputFile): Promise<Importer | undefined> {
    if (!file.path.endsWith(".jsonl")) return undefined;
    const head = await headOf(file, SHORT_HEAD_BYTES);
    const detected = (forced ? [forced] : importers).find((importer) => importer.detect(head));
    return detected && "familiesOf" in detected ? detected : undefined;
  }

  async function sort(file: InputFile, depth: number): Promise<Sorted[]> {
    if (depth > LIMITS.archivesDeep) {
      throw new InputError(`archives are nested deeper than the limit of ${LIMITS.archivesDeep}.`, {
        file: file.path,
      });
    }
    const sessions = importers[0] === IMPORTERS[0] ? await sessionFormatOf(file) : undefined;
    if (sessions) return [{ file, importer: sessions }];
    const head = await headOf(file);
    if (head.text.trim() === "" && head.bytes.length < 4096) return [{ file, problem: "empty" }];
    const inner = await decompressed(file, head);
    if (inner) return sort(inner, depth + 1);
    if (!file.named && LFS_POINTER.test(head.text)) return [{ file, problem: "pointer" }];
    if (isTar(head)) return [{ file, problem: "tar" }];
    // A workbook that holds a tool's export is known by its headers, as the CSV file would be.
    const sheet = tableKind(head) === "xlsx" && !isMapped ? await workbookHead(file) : undefined;
    const exporter = sheet && (forced ? [forced] : importers).find((one) => one.tabular && one.detect(sheet));
    const importer = exporter ?? importerOf(file, head);
    if (importer) return [{ file, importer }];
    if (!forced && mentionsVerdict(head)) possibleRuns.add(file);
    if (!isZip(head)) return [{ file, problem: "unknown", seems: file.named ? seemsToBe(head) : undefined }];
    const members = await zipMembers(file);
    return sortAll(
      members.length === 1
        ? members.map((only) => ({ ...only, named: file.named }))
        : withoutClutter(members, importers, context),
      depth + 1,
    );
  }

  async function sortAll(list: readonly InputFile[], depth: number): Promise<Sorted[]> {
    const sorted: Sorted[][] = [];
    for (const file of list)
      sorted.push(await sort(file, depth).catch((error: unknown) => (context.bad(error), [])));
    return sorted.flat();
  }

  const sorted = await sortAll(files, 0);
  if (possibleRuns.size < 2 || sorted.some(({ importer }) => importer)) return sorted;
  // With nothing else to read these must be what is meant, and the table reader can say what they lack.
  return sorted.map((entry) =>
    possibleRuns.has(entry.file) ? { file: { ...entry.file, named: true }, importer: table } : entry,
  );
}
