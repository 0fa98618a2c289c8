import { PRICE_SLOT_MS } from "@mileage/pricing";
import type { MergedCalls } from "../../../logs/entry.ts";
import { Kind, type JsonScanner } from "../scanner.ts";

/** Whole lines of a log, by their bytes. */
export interface Lines {
  start: number;
  end: number;
  /** The number of the first. */
  line: number;
}

export interface Part extends Lines {
  /** For one line that stands for several calls: the values to give its fields, by their paths. */
  merged?: { values: Record<string, number | string>; calls: MergedCalls };
}

/** A log with its ordinary calls added up. The format's rules give the same spend for its parts as for all of it. */
export interface Thinned {
  /** Null if all of it has to be read. */
  parts: Part[] | null;
  /** Hashes of what its calls and prompts are known by. The parts hold only if none is found twice, in any log. */
  keys: Float64Array;
}

/** Is told of each line of one log, while the scanner has its fields. */
export interface Thinner {
  add(start: number, end: number, line: number): void;
  finish(size: number): Thinned;
}

/** NaN where the time is not known. */
export const slotOf = (at: number): number => Math.floor(at / PRICE_SLOT_MS);

export const isGiven = ({ kinds }: JsonScanner, field: number): boolean =>
  (kinds[field] as number) > Kind.Null;

/** A name's hash, or a time. NaN if the field has no text. */
export const textAt = ({ kinds, values }: JsonScanner, field: number): number =>
  kinds[field] === Kind.Text ? (values[field] as number) : NaN;

/** The numbers in some fields of the latest line that was `read`: 0 if not given, and NaN if malformed. */
export class Figures {
  readonly values: Float64Array;
  readonly paths: readonly string[];
  readonly #scanner: JsonScanner;
  readonly #fields: Uint8Array;
  readonly #loosest: number;

  constructor(scanner: JsonScanner, paths: readonly string[], loosest: number = Kind.Count) {
    this.values = new Float64Array(paths.length);
    this.paths = paths;
    this.#scanner = scanner;
    this.#fields = Uint8Array.from(paths, (path) => scanner.field(path));
    this.#loosest = loosest;
  }

  read(): this {
    const { kinds, values } = this.#scanner;
    for (let index = 0; index < this.values.length; index++) {
      const field = this.#fields[index] as number;
      const kind = kinds[field] as number;
      const isNumber = kind >= Kind.Count && kind <= this.#loosest;
      this.values[index] = isNumber ? (values[field] as number) : kind > Kind.Null ? NaN : 0;
    }
    return this;
  }

  at(index: number): number {
    return this.values[index] as number;
  }

  /** What to give the fields. One that is 0 stays as it is, which may be absent. */
  named(figures: Float64Array): Record<string, number> {
    return Object.fromEntries(this.paths.flatMap((path, at) => (figures[at] ? [[path, figures[at]]] : [])));
  }
}

/** Calls that are priced alike. */
export class Sum {
  readonly tokens: Float64Array;
  readonly calls: MergedCalls = { count: 0, shortest: Infinity, longest: -Infinity };

  constructor(buckets: number) {
    this.tokens = new Float64Array(buckets);
  }

  add(tokens: Float64Array, prompt: number): void {
    for (let index = 0; index < tokens.length; index++)
      (this.tokens[index] as number) += tokens[index] as number;
    this.calls.count++;
    this.calls.shortest = Math.min(this.calls.shortest, prompt);
    this.calls.longest = Math.max(this.calls.longest, prompt);
  }
}

/** Adds lines that are to be read as they are. */
export function keep(parts: Part[], { start, line }: Omit<Lines, "end">, end: number): void {
  const last = parts.at(-1);
  if (last?.end === start && !last.merged) last.end = end;
  else if (end > start) parts.push({ start, end, line });
}
