import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { EvidenceEntry as Entry, runId, storedPath, validate } from "@mileage/schema";
import type { WrittenFile } from "../merge/merge.ts";
import { layout } from "./layout.ts";
import { Log, readLog } from "./log.ts";

export interface EvidenceFile {
  /** As it was added, such as `trajectory.json`. */
  path: string;
  /** Where its latest version lies. */
  file: string;
  bytes: number;
  sha256: string;
}

export function fileOf(folder: string, entry: Entry): string {
  return join(folder, storedPath(entry));
}

export const hashesFile = layout.hashes;

/** Evidence is listed before it is moved into place, and waits here in between. */
export function arrivalOf(folder: string, { run_id, path, version }: Entry): string {
  return join(layout.arriving(folder), runId(run_id, path, version ?? 1));
}

export const readEntries = (folder: string): AsyncGenerator<Entry> => readLog(layout.hashes(folder), Entry);

/** The latest version of each of a run's files. */
export async function listEvidence(folder: string, run_id: string): Promise<EvidenceFile[]> {
  return (await listAllEvidence(folder)).get(run_id) ?? [];
}

/** The same for every run, by its id. */
export async function listAllEvidence(folder: string): Promise<Map<string, EvidenceFile[]>> {
  const runs = new Map<string, Map<string, EvidenceFile>>();
  for await (const entry of readEntries(folder)) {
    const { run_id, path, bytes, sha256 } = entry;
    const files = runs.get(run_id) ?? new Map<string, EvidenceFile>();
    runs.set(run_id, files.set(path, { path, file: fileOf(folder, entry), bytes, sha256 }));
  }
  return new Map([...runs].map(([run_id, files]) => [run_id, [...files.values()]]));
}

/** Adds evidence to a folder that the caller has locked. */
export class EvidenceWriter {
  readonly #folder: string;
  readonly #log: Log;
  readonly #latest = new Map<string, Entry>();

  private constructor(folder: string) {
    this.#folder = folder;
    this.#log = new Log(layout.hashes(folder));
  }

  /** Also finishes what a crash left half done. */
  static async open(folder: string): Promise<EvidenceWriter> {
    const writer = new EvidenceWriter(folder);
    const crashed = existsSync(layout.arriving(folder));
    for await (const entry of readEntries(folder)) {
      writer.#latest.set(`${entry.run_id}/${entry.path}`, entry);
      if (crashed && existsSync(arrivalOf(folder, entry))) writer.#place(entry);
    }
    return writer;
  }

  /** Writes a file aside. It is evidence only once `accept` has been given what this returns. */
  async receive(
    run_id: string,
    path: string,
    content: Uint8Array | string | WrittenFile,
  ): Promise<Entry | null> {
    const isWritten = typeof content === "object" && "file" in content;
    const { bytes, sha256 } = isWritten
      ? content
      : { bytes: Buffer.byteLength(content), sha256: createHash("sha256").update(content).digest("hex") };
    const earlier = this.#latest.get(`${run_id}/${path}`);
    if (earlier?.sha256 === sha256) return null;
    const version = earlier && (earlier.version ?? 1) + 1;
    const entry = validate(Entry, { run_id, path, version, bytes, sha256 });
    this.#latest.set(`${run_id}/${path}`, entry);
    try {
      mkdirSync(layout.arriving(this.#folder), { recursive: true });
      const arrival = arrivalOf(this.#folder, entry);
      if (isWritten) renameSync(content.file, arrival);
      else await writeFile(arrival, content, { flush: true });
    } catch (error) {
      if (earlier) this.#latest.set(`${run_id}/${path}`, earlier);
      else this.#latest.delete(`${run_id}/${path}`);
      throw error;
    }
    return entry;
  }

  async accept(entries: readonly Entry[]): Promise<void> {
    if (entries.length === 0) return;
    // Whatever needs room on the disk comes before the listing.
    for (const entry of entries) mkdirSync(dirname(fileOf(this.#folder, entry)), { recursive: true });
    await Promise.all(entries.map((entry) => this.#log.append(entry)));
    for (const entry of entries) this.#place(entry);
  }

  async close(): Promise<void> {
    await this.#log.close();
    await rm(layout.arriving(this.#folder), { recursive: true, force: true });
  }

  #place(entry: Entry): void {
    const file = fileOf(this.#folder, entry);
    mkdirSync(dirname(file), { recursive: true });
    renameSync(arrivalOf(this.#folder, entry), file);
  }
}
