import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { cachePath, mileageVersion } from "@mileage/host";
import { runId } from "@mileage/schema";
import type { Reading } from "./job.ts";
import type { LogFile } from "./log-file.ts";
import type { Thinned } from "./thinning/parts.ts";

/** A log whose format is known. */
export interface KnownLog {
  format: string;
  file: LogFile;
  /** These two are undefined until it has been read. */
  glance?: unknown;
  thinned?: Thinned | null;
}

/** What an earlier reading of the same paths found. */
export interface Remembered {
  /** By a file's stamp. */
  logs: Map<string, KnownLog>;
  /** By the stamps of a family's files. */
  readings: Map<string, Reading>;
}

/** Text that changes whenever the file does. */
export function stampOf(path: string): string {
  const about = statSync(path, { throwIfNoEntry: false });
  return `${path} ${about?.size} ${about?.mtimeMs} ${about?.ctimeMs}`;
}

/** Holds token counts, costs, ids and folder names, and no text of a conversation. */
export class SpendCache {
  readonly #file: string;
  /** Another build may count differently, and another price table prices differently. */
  readonly #edition = [
    mileageVersion(),
    ...[fileURLToPath(import.meta.url), cachePath("prices.json")].map(stampOf),
  ].join();

  constructor(paths: readonly string[], locations: readonly string[]) {
    this.#file = cachePath("usage", runId(...paths, ...locations));
  }

  load(): Remembered {
    try {
      const [edition, remembered] = deserialize(readFileSync(this.#file)) as [string, Remembered];
      if (edition === this.#edition) return remembered;
    } catch {
      // Without a cache, or with a damaged one, the logs are read again.
    }
    return { logs: new Map(), readings: new Map() };
  }

  save(remembered: Remembered): void {
    const aside = `${this.#file}.${process.pid}`;
    try {
      mkdirSync(dirname(this.#file), { recursive: true });
      writeFileSync(aside, serialize([this.#edition, remembered]), { mode: 0o600 });
      renameSync(aside, this.#file);
    } catch {
      // The answer does not depend on it, as in a home folder that is read-only.
      if (existsSync(aside)) rmSync(aside);
    }
  }
}
