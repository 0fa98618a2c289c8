import type { OnProgress } from "../../progress.ts";
import { takenOf } from "./claims.ts";
import { runJob, type Job, type Reading, type Settings } from "./job.ts";
import { Pool } from "./pool.ts";

const COMPRESSED_BYTES = 1e6;

const bytesOf = ({ files }: Pick<Job, "files">): number =>
  files
    .flatMap(
      ({ file, parts }) => parts?.map(({ start, end }) => end - start) ?? file.size ?? COMPRESSED_BYTES,
    )
    .reduce((sum, bytes) => sum + bytes, 0);

/** Reads families on several threads. */
export class Threads extends Pool<Job, Settings, Reading> {
  constructor(settings: Settings) {
    super({ program: "session-reader", run: runJob, shared: settings, bytesForAThread: 60e6 });
  }

  /**
   * Reads the families that are not `known`, all at once. One whose claims turn out to be an earlier one's is then
   * read again, so the result is that of reading them in order.
   */
  async read(
    jobs: readonly Omit<Job, "taken">[],
    known: readonly (Reading | undefined)[],
    onProgress?: OnProgress,
    onRead?: (reading: Reading) => void,
  ): Promise<Reading[]> {
    const readings = jobs.map((_, index) => known[index]);
    const total = jobs.reduce((sum, job, index) => sum + (known[index] ? 0 : bytesOf(job)), 0);
    let read = 0;
    for (let taken = readings.map((reading) => reading?.taken ?? []); ;) {
      const due = jobs
        .flatMap((job, index) => {
          const own = taken[index] ?? [];
          const isRead = readings[index]?.taken.join() === own.join();
          return isRead ? [] : { ...job, index, taken: own, bytes: bytesOf(job) };
        })
        .sort((a, b) => b.bytes - a.bytes);
      if (due.length > 1) this.expect(due.reduce((sum, { bytes }) => sum + bytes, 0));
      await this.run(due, ({ index, bytes }, reading) => {
        readings[index] = reading;
        onProgress?.({ read: Math.min(total, (read += bytes)), total });
        onRead?.(reading);
      });
      const all = readings as Reading[];
      taken = takenOf(all.map(({ claims }) => claims));
      if (all.every((reading, index) => reading.taken.join() === taken[index]?.join())) return all;
    }
  }
}
