import { Costing, loadPrices, type CostingNotes, type PriceBook } from "@mileage/pricing";
import { InputError, type Place } from "@mileage/schema";
import { unpacked } from "../../bytes/unpack.ts";
import type { Batch, ImportOptions, InputFile } from "../../importer.ts";
import type { FamilyContext, Glanced } from "../../logs/families.ts";
import { Forgotten } from "../../logs/latest-only.ts";
import { batchOf, type LoggedRun } from "../../logs/logged-run.ts";
import { hashOf } from "./claims.ts";
import { condensed, PricedApart } from "./condense.ts";
import { eachLine } from "./lines.ts";
import { openLog, type LogFile } from "./log-file.ts";
import { Outputs } from "./outputs.ts";
import { READERS } from "./readers.ts";
import { Spool, type Spooled } from "./spool.ts";
import type { Part } from "./thinning/parts.ts";

/** What all the jobs of one reading share. */
export interface Settings extends Pick<ImportOptions, "prices" | "skipBad" | "transcripts"> {
  /** Where calls, steps and transcripts are written. Without it, only spend is read. */
  folder?: string;
}

/** One family to read. */
export interface Job {
  format: string;
  /** Where only spend is read, each may have been thinned to some `parts`. */
  files: { file: LogFile; glance: unknown; parts?: Part[] }[];
  /** The hashes of its claims that earlier families hold. */
  taken: number[];
}

/** A call to the import's context, to be made on the main thread in the families' order. */
export type Remark =
  | { to: "warn" | "duplicate"; text: string }
  | { to: "skip"; text: string; reason: string }
  | { to: "bad"; text: string; place: Place };

export interface Reading {
  batches: Batch[];
  remarks: Remark[];
  costing: CostingNotes;
  /** The hashes of all that it claimed, and of those claims that it was told were taken. */
  claims: Float64Array;
  taken: number[];
  spooled?: Spooled;
}

const books = new WeakMap<Settings, Promise<PriceBook>>();

function bookFor(settings: Settings): Promise<PriceBook> {
  const book = books.get(settings) ?? loadPrices(settings.prices);
  books.set(settings, book);
  return book;
}

/** A log that has been identified, unpacked if it was found to be compressed. */
export const opened = (file: LogFile): InputFile | Promise<InputFile> =>
  file.size === null ? unpacked(openLog(file)) : openLog(file);

/** Reads a family by the format's own rules, as if no other held its claims but those that are `taken`. */
export function runJob(job: Job, settings: Settings): Promise<Reading> {
  const files = job.files.map(({ file, glance }) => ({ file, glance }));
  return read(job, settings, true).catch((error: unknown) =>
    error instanceof Forgotten || error instanceof PricedApart
      ? read({ ...job, files }, settings, false)
      : Promise.reject(error),
  );
}

async function read(
  { format: name, files, taken }: Job,
  settings: Settings,
  forgets: boolean,
): Promise<Reading> {
  const reader = READERS.find(({ format }) => format.name === name);
  if (!reader) throw new Error(`No reader is named ${name}`);
  const { folder, skipBad } = settings;
  const [batches, remarks]: [Batch[], Remark[]] = [[], []];
  const [claims, others] = [new Set<number>(), new Set(taken)];
  const outputs = new Outputs();
  const projection = folder ? reader.whole() : reader.spend();
  const partsOf = ({ path }: InputFile): Part[] | undefined =>
    files.find(({ file }) => file.path === path)?.parts;
  const context: FamilyContext = {
    options: settings,
    forgets,
    warn: (text) => void (remarks.at(-1)?.text === text || remarks.push({ to: "warn", text })),
    duplicate: (text) => void remarks.push({ to: "duplicate", text }),
    skip: (text, reason) => void remarks.push({ to: "skip", text, reason }),
    bad(error) {
      if (!skipBad || !(error instanceof InputError)) throw error;
      remarks.push({ to: "bad", text: error.reason, place: error.place });
    },
    claim(key) {
      const hash = hashOf(key);
      return claims.size < claims.add(hash).size && !others.has(hash);
    },
    eachRecord: (file, take) => eachLine(file, { projection, outputs, parts: partsOf(file) }, context, take),
  };
  const costing = new Costing(() => bookFor(settings));
  const spool = folder ? new Spool(folder) : undefined;
  try {
    const family: Glanced<unknown>[] = [];
    for (const { file, glance } of files) family.push({ file: await opened(file), glance });
    for await (const run of reader.format.runsIn(family, context)) {
      const whole = (logged: LoggedRun): Batch => batchOf(logged, reader.format, context);
      const batch = spool ? whole(run) : condensed(run, await bookFor(settings), whole);
      await costing.apply(batch);
      batches.push(spool?.add(batch) ?? batch);
    }
  } catch (error) {
    if (!(error instanceof InputError) || skipBad) throw error;
    remarks.push({ to: "bad", text: error.reason, place: error.place });
  } finally {
    outputs.release();
  }
  const spooled = spool?.spooled;
  return { batches, remarks, costing: costing.notes(), claims: Float64Array.from(claims), taken, spooled };
}
