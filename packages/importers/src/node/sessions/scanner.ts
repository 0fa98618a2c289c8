import { readFileSync } from "node:fs";
import { built } from "@mileage/host";
import { LIMITS } from "../../bytes/limits.ts";

/**
 * How a field is read, where it is not entered for its members. A `Name` has its hash as its value, and so has a
 * `Variant`, which is also part of the line's layout. A `Bulk` string is left out of the record.
 */
export const Use = { Value: 1, Name: 2, Variant: 3, Time: 4, Bulk: 5 } as const;

/** What a line has in a field. A `Count` is a whole number, and an `Amount` any other plain decimal. */
export const Kind = { Absent: 0, Null: 1, False: 2, True: 3, Count: 4, Amount: 5, Text: 7, List: 9 } as const;

/** The wanted members of an object, or of each object in a list. */
export interface Fields {
  readonly [key: string]: Fields | (typeof Use)[keyof typeof Use];
}

/** Fills `bytes` from `start` with up to `most` bytes, and gives their number. */
export type Read = (bytes: Buffer, start: number, most: number) => number;

/** The line is in the scanner's `bytes`. Unless it `isRegular`, nothing is known of its fields. */
export type OnLine = (start: number, end: number, isRegular: boolean) => void;

/** Of assembly/json-scanner.ts. */
interface Exports extends Record<"kinds" | "values" | "bounds" | "free", WebAssembly.Global> {
  memory: WebAssembly.Memory;
  define(field: number, use: number, parent: number, start: number, end: number): void;
  hashOf(start: number, end: number): number;
  hasPlainEscapes(start: number, end: number): number;
  scan(start: number, to: number): number;
}

const NEWLINE = 10;
const MOST_FIELDS = 128;
const PAGE_BYTES = 65_536;
/** What stays in the processor's cache is read faster. */
const CHUNK_BYTES = 256 * 1024;
/** The scanner reads and writes 16 bytes at a time, also at the end. */
const MARGIN_BYTES = 128;

let compiled: WebAssembly.Module | undefined;

/** Finds some fields in lines of JSON, about ten times faster than parsing them. */
export class JsonScanner {
  bytes!: Buffer;
  kinds!: Uint8Array;
  /** A number, a time, a hash, or the length of a list. */
  values!: Float64Array;
  #bounds!: Uint32Array;
  readonly #wasm: Exports;
  readonly #paths = new Map([["", 0]]);
  readonly #input: number;
  #room = 0;

  constructor(fields: Fields) {
    compiled ??= new WebAssembly.Module(readFileSync(built("programs", "json-scanner.wasm")));
    this.#wasm = new WebAssembly.Instance(compiled).exports as unknown as Exports;
    this.#input = this.#wasm.free.value as number;
    this.#reserve(2 * CHUNK_BYTES);
    this.#define(fields, "");
  }

  /** A field's index in `kinds` and `values`, by a path such as `message.id`. */
  field(path: string): number {
    const field = this.#paths.get(path);
    if (field === undefined) throw new Error(`No field is at ${path}`);
    return field;
  }

  /** The value that a `Name` or a `Variant` has for this text. */
  hashOf(text: string): number {
    return this.#wasm.hashOf(this.#input, this.#input + this.bytes.write(JSON.stringify(text), this.#input));
  }

  /** The same for lines whose fields are alike in their order, their kinds and their variants. */
  get layout(): number {
    return this.values[0] as number;
  }

  /** In `bytes`, the JSON of a field. That of field 0 is the line's wanted parts, where they are `written`. */
  startOf(field: number): number {
    return this.#bounds[2 * field] as number;
  }

  endOf(field: number): number {
    return this.#bounds[2 * field + 1] as number;
  }

  hasPlainEscapes(field: number): boolean {
    return this.#wasm.hasPlainEscapes(this.startOf(field), this.endOf(field)) === 1;
  }

  /** Scans each line that has an end. It gives the rest, which is all from a line that is over the limit. */
  eachLine(read: Read, written: boolean, onLine: OnLine): Buffer {
    const [{ scan }, input] = [this.#wasm, this.#input];
    for (let held = 0; ;) {
      this.#reserve(held + CHUNK_BYTES);
      const { bytes } = this;
      const length = held > LIMITS.lineBytes ? 0 : read(bytes, input + held, CHUNK_BYTES);
      const end = input + held + length;
      if (length === 0) return Buffer.from(bytes.subarray(input, end));
      const last = bytes.subarray(input + held, end).lastIndexOf(NEWLINE);
      const to = written ? input + this.#room : 0;
      let start = input;
      while (last >= 0 && start <= input + held + last) {
        const scanned = scan(start, to);
        const stop = scanned || bytes.indexOf(NEWLINE, start);
        onLine(start, stop, scanned > 0);
        start = stop + 1;
      }
      if (start > input) bytes.copyWithin(input, start, end);
      held = end - start;
    }
  }

  #define(fields: Fields, parent: string): void {
    for (const [key, use] of Object.entries(fields)) {
      const [path, field] = [parent ? `${parent}.${key}` : key, this.#paths.size];
      if (field >= MOST_FIELDS) throw new Error("The scanner has no room for more fields");
      this.#paths.set(path, field);
      const end = this.#input + this.bytes.write(JSON.stringify(key), this.#input);
      this.#wasm.define(field, typeof use === "object" ? 0 : use, this.field(parent), this.#input, end);
      if (typeof use === "object") this.#define(use, path);
    }
  }

  /** Room for so many bytes of input, and as many again for what is written. */
  #reserve(bytes: number): void {
    if (bytes + MARGIN_BYTES <= this.#room) return;
    const { memory, kinds, values, bounds } = this.#wasm;
    this.#room = Math.max(bytes + MARGIN_BYTES, 2 * this.#room);
    memory.grow(Math.ceil((this.#input + 2 * this.#room - memory.buffer.byteLength) / PAGE_BYTES));
    this.bytes = Buffer.from(memory.buffer);
    this.kinds = new Uint8Array(memory.buffer, kinds.value as number, MOST_FIELDS);
    this.values = new Float64Array(memory.buffer, values.value as number, MOST_FIELDS);
    this.#bounds = new Uint32Array(memory.buffer, bounds.value as number, 2 * MOST_FIELDS);
  }
}
