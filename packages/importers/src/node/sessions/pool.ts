import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { parentPort, Worker } from "node:worker_threads";
import { program } from "@mileage/host";

/** Each holds a family in memory. */
const MOST_THREADS = 8;

/** Most of what a thread makes is dropped with its family, so a larger nursery saves copying it. */
const WORKER = { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 96 } };

type Run<Job, Shared, Result> = (job: Job, shared: Shared) => Result | Promise<Result>;

/** Jobs that every thread is told of. Each takes the next by raising `next`. */
interface Round<Job, Shared> {
  jobs: readonly Job[];
  shared: Shared;
  next: Int32Array;
}

async function work<Job, Shared, Result>(
  { jobs, shared, next }: Round<Job, Shared>,
  run: Run<Job, Shared, Result>,
  done: (index: number, result: Result) => unknown,
): Promise<void> {
  for (let index = Atomics.add(next, 0, 1); index < jobs.length; index = Atomics.add(next, 0, 1))
    await done(index, await run(jobs[index] as Job, shared));
}

/** Makes this thread one of a pool's. */
export function serve<Job, Shared, Result>(run: Run<Job, Shared, Result>): void {
  parentPort?.on("message", (round: Round<Job, Shared>) => {
    void work(round, run, (index, result) => parentPort?.postMessage([index, result]));
  });
}

export interface PoolOptions<Job, Shared, Result> {
  /** The name of a program that serves `run`. */
  program: string;
  run: Run<Job, Shared, Result>;
  shared: Shared;
  /** As much as is read in the time that a thread takes to start. */
  bytesForAThread: number;
}

/** This thread and as many others as the work is worth. */
export class Pool<Job, Shared, Result> {
  readonly #options: PoolOptions<Job, Shared, Result>;
  readonly #workers: Worker[] = [];
  #fail: (error: unknown) => void = () => undefined;
  readonly #failed = new Promise<never>((_, reject) => (this.#fail = reject));

  constructor(options: PoolOptions<Job, Shared, Result>) {
    this.#options = options;
    this.#failed.catch(() => undefined);
  }

  /** Starts the threads that so many bytes call for. They get ready while this one plans. */
  expect(bytes: number): void {
    const worth = Math.ceil(bytes / this.#options.bytesForAThread);
    while (this.#workers.length < Math.min(availableParallelism(), MOST_THREADS, worth) - 1)
      this.#workers.push(new Worker(program(this.#options.program), WORKER).on("error", this.#fail));
  }

  async run<Each extends Job>(
    jobs: readonly Each[],
    onDone: (job: Each, result: Result) => void,
  ): Promise<void> {
    if (jobs.length === 0) return;
    const { run, shared } = this.#options;
    const round = { jobs, shared, next: new Int32Array(new SharedArrayBuffer(4)) };
    let left = jobs.length;
    const finished = new Promise<void>((resolve, reject) => {
      const done = (index: number, result: Result): void => {
        onDone(jobs[index] as Each, result);
        if (--left === 0) resolve();
      };
      for (const worker of this.#workers) {
        worker.removeAllListeners("message").on("message", ([index, result]) => done(index, result));
        worker.postMessage(round);
      }
      // The pause lets in the other threads' messages.
      work(round, run, (index, result) => (done(index, result), setImmediate())).catch(reject);
    });
    await Promise.race([finished, this.#failed]).finally(() => Atomics.store(round.next, 0, jobs.length));
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.splice(0).map((worker) => worker.terminate()));
  }
}
