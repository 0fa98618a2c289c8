import { isUtf8 } from "node:buffer";
import { mayHoldSecrets } from "@mileage/schema";
import { LONGEST_TEXT } from "../../logs/privacy.ts";
import { Verbatim } from "../../logs/verbatim.ts";
import type { JsonScanner } from "./scanner.ts";

const SLAB_BYTES = 1024 * 1024;
const MOST_SPARE_SLABS = 16;
/** A shorter one is parsed as quickly. */
const SHORTEST = 200;

const FIRST_LINES = /^"(?:[ !#-[\]-~]{0,80}\\n){0,4}/;

/** Memory that has been used before costs less than new memory. */
const spare: Buffer[] = [];

/** Holds a family's tool outputs outside the heap, until its transcripts have been written. */
export class Outputs {
  readonly #slabs: Buffer[] = [];
  #used = SLAB_BYTES;

  /** The string in a field. It is parsed if it may need redacting or shortening, and undefined if it is not UTF-8. */
  keep(scanner: JsonScanner, field: number): Verbatim | string | undefined {
    const json = scanner.bytes.subarray(scanner.startOf(field), scanner.endOf(field));
    if (!isUtf8(json)) return undefined;
    const isPlain = json.length >= SHORTEST && json.length <= LONGEST_TEXT && scanner.hasPlainEscapes(field);
    const text = isPlain && json.toString("latin1");
    if (!text || mayHoldSecrets(text)) return JSON.parse(json.toString()) as string;
    if (this.#used + json.length > SLAB_BYTES) {
      this.#slabs.push(spare.pop() ?? Buffer.allocUnsafeSlow(SLAB_BYTES));
      this.#used = 0;
    }
    const copy = (this.#slabs.at(-1) as Buffer).subarray(this.#used, (this.#used += json.length));
    copy.set(json);
    return new Verbatim(copy, FIRST_LINES.exec(text)?.[0].length ?? 1);
  }

  release(): void {
    spare.push(...this.#slabs.splice(0).slice(0, MOST_SPARE_SLABS - spare.length));
  }
}
