// From a list of files to the jobs that read their spend, with no look at a file that has not changed.
import { loadPrices } from "@mileage/pricing";
import { headOf } from "../../bytes/files.ts";
import { unpacked } from "../../bytes/unpack.ts";
import type { ImportContext, InputFile } from "../../importer.ts";
import type { OnProgress } from "../../progress.ts";
import { stampOf, type KnownLog, type Remembered } from "./cache.ts";
import { repeatedIn } from "./claims.ts";
import { opened, type Job } from "./job.ts";
import { openLog } from "./log-file.ts";
import { Pool } from "./pool.ts";
import { FORMATS, type SessionReader } from "./readers.ts";
import { thin } from "./thinning/index.ts";

const SHORT_HEAD_BYTES = 512;

/** Undefined for a file that is no session log. */
async function identify({ path, location = path, size }: InputFile): Promise<KnownLog | undefined> {
  const file = await unpacked(openLog({ path, location, size }));
  for (const length of [SHORT_HEAD_BYTES, undefined]) {
    const head = await headOf(file, length);
    const format = FORMATS.find(({ detect }) => detect(head));
    if (format) return { format: format.name, file: { path, location, size: file.size } };
  }
  return undefined;
}

/** Whether no importer would read the file, in which case it is noted as skipped. */
async function isPassedOver(file: InputFile, context: Omit<ImportContext, "files">): Promise<boolean> {
  return !file.named && (await import("../../pipeline.ts")).passOver(file, context);
}

type Thinners = Pool<Pick<KnownLog, "format" | "file">, null, KnownLog["thinned"]>;

export const startThinners = (): Thinners =>
  new Pool({ program: "log-thinner", run: thin, shared: null, bytesForAThread: 150e6 });

/** By their stamps. Null where some file holds other results. */
export async function logsAmong(
  files: readonly InputFile[],
  before: Remembered,
  thinners: Thinners,
  context: Omit<ImportContext, "files">,
): Promise<Remembered["logs"] | null> {
  const stamps = files.map(({ path, size }) => `${stampOf(path)} ${size}`);
  const unread = files.filter(
    ({ path }, index) => path.endsWith(".jsonl") && !before.logs.has(stamps[index] ?? ""),
  );
  const logs: Remembered["logs"] = new Map();
  for (const [index, file] of files.entries()) {
    const stamp = stamps[index] ?? "";
    const log = before.logs.get(stamp) ?? (await identify(file));
    if (log) logs.set(stamp, log);
    else if (!(await isPassedOver(file, context))) return null;
    if (log && logs.size === 1 && unread.length > 1)
      thinners.expect(unread.reduce((sum, { size }) => sum + (size ?? 0), 0));
  }
  return logs;
}

/** Gives the logs that are new or have changed their glances, and thins them. */
export async function lookInto(
  logs: readonly KnownLog[],
  thinners: Thinners,
  onProgress?: OnProgress,
): Promise<void> {
  const fresh = logs.filter(({ glance }) => glance === undefined);
  const total = fresh.reduce((sum, { file }) => sum + (file.size ?? 0), 0);
  let read = 0;
  async function glanceAtAll(): Promise<void> {
    for (const log of fresh)
      log.glance = await FORMATS.find(({ name }) => name === log.format)?.glanceAt(await opened(log.file));
  }
  const largestFirst = fresh.toSorted((a, b) => (b.file.size ?? 0) - (a.file.size ?? 0));
  const thinning = thinners.run(largestFirst, (log, thinned) => {
    log.thinned = thinned;
    onProgress?.({ read: (read += log.file.size ?? 0), total });
  });
  // The other threads are at work meanwhile.
  await Promise.all([thinning, glanceAtAll(), loadPrices()]);
}

/** Tells whether one of these logs is sure to share no call with another, or with itself. */
function aloneAmong(members: readonly { log: KnownLog }[]): (member: { log: KnownLog }) => boolean {
  const keys = members.flatMap(({ log }) => log.thinned?.keys ?? []);
  if (keys.length < members.length) return () => false;
  const repeated = repeatedIn(keys);
  return ({ log }) => repeated.size === 0 || !log.thinned?.keys.some((key) => repeated.has(key));
}

/** A job for each family, with a key that changes whenever the job does. */
export async function jobsFor(
  { format, copiesAcrossFamilies }: SessionReader,
  logs: Remembered["logs"],
): Promise<(Omit<Job, "taken"> & { key: string })[]> {
  const glanced = [];
  for (const [stamp, log] of logs)
    if (log.format === format.name)
      glanced.push({ stamp, log, glance: log.glance, file: await opened(log.file) });
  const standsAlone = copiesAcrossFamilies ? aloneAmong(glanced) : undefined;
  return ((await format.familiesOf(glanced)) as (typeof glanced)[]).map((family) => {
    const isThinned = family.every(standsAlone ?? aloneAmong(family));
    return {
      key: [isThinned, ...family.map(({ stamp }) => stamp)].join("\n"),
      format: format.name,
      files: family.map(({ log: { file, glance, thinned } }) => ({
        file,
        glance,
        parts: (isThinned && thinned?.parts) || undefined,
      })),
    };
  });
}
