import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { decodeText, validate, type Place } from "@mileage/schema";
import { parseJson } from "../../bytes/json.ts";
import type { TakeRecord } from "../../logs/families.ts";
import type { Outputs } from "./outputs.ts";
import { JsonScanner, Kind, Use, type Fields } from "./scanner.ts";
import type { Part } from "./thinning/parts.ts";

const MOST_LAYOUTS = 2000;

const trust = ((_: unknown, value: unknown) => value) as typeof validate;

/** Undefined for a blank line. */
export function parseLine(line: Buffer, place: Place): unknown {
  const text = line.toString();
  if (!/\S/.test(text)) return undefined;
  return parseJson(text.includes("\uFFFD") && !isUtf8(line) ? decodeText(line) : text, place);
}

function objectsIn(schema: z.core.$ZodType): z.ZodObject[] {
  if (schema instanceof z.ZodObject) return [schema];
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(objectsIn);
  return "unwrap" in schema ? objectsIn((schema as z.ZodOptional).unwrap()) : [];
}

/** Every field that one of the schemas reads. A `type` decides which of them a line is checked by. */
export function fieldsOf(...schemas: z.core.$ZodType[]): Fields {
  const members = new Map<string, z.core.$ZodType[]>();
  for (const [key, member] of schemas.flatMap(objectsIn).flatMap(({ shape }) => Object.entries(shape)))
    members.set(key, [...(members.get(key) ?? []), member]);
  return Object.fromEntries(
    [...members].map(([key, own]) => {
      if (own.flatMap(objectsIn).length > 0) return [key, fieldsOf(...own)];
      return [key, key === "type" ? Use.Variant : Use.Value];
    }),
  );
}

/** With another use for the field at each of these paths, or with none. */
function changed(fields: Fields, paths: readonly string[], use?: typeof Use.Bulk, parent = ""): Fields {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, own]): [string, Fields[string]][] => {
      if (paths.includes(parent + key)) return use ? [[key, use]] : [];
      return [[key, typeof own === "object" ? changed(own, paths, use, `${parent + key}.`) : own]];
    }),
  );
}

/** As in the scanner, a list stands for its first item. */
function put(record: unknown, path: readonly string[], value: unknown): void {
  let owner = record as Record<string, unknown>;
  for (const [index, key] of path.entries()) {
    if (Array.isArray(owner)) [owner] = owner;
    if (index === path.length - 1) owner[key] = value;
    else owner = owner[key] as Record<string, unknown>;
  }
}

/** False where a check has put null in place of a malformed value, which a layout would let through. */
function isPartOf(checked: unknown, given: unknown): boolean {
  if (checked === given || typeof checked !== "object" || checked === null) return checked === given;
  return Object.entries(checked).every(([key, value]) =>
    isPartOf(value, (given as Record<string, unknown>)[key]),
  );
}

export interface Wanted {
  fields: Fields;
  /** The paths of fields that are not read after all, and of that which holds a tool's output. */
  without?: readonly string[];
  output?: string;
  /** The values of `type` whose lines are parsed whole. */
  parsed?: readonly string[];
}

/** Gives a format's rules only the fields that they read. Lines in a layout that has passed are not checked again. */
export class Projection {
  readonly scanner: JsonScanner;
  readonly #sound = new Set<number>();
  readonly #type: number;
  readonly #parsed: number[];
  readonly #output: { field: number; path: string[] } | undefined;

  constructor({ fields, without = [], output, parsed = [] }: Wanted) {
    const scanner = new JsonScanner(changed(changed(fields, without), output ? [output] : [], Use.Bulk));
    this.scanner = scanner;
    this.#type = scanner.field("type");
    this.#parsed = parsed.map((type) => scanner.hashOf(type));
    this.#output = output ? { field: scanner.field(output), path: output.split(".") } : undefined;
  }

  /** Hands over the line that has just been scanned. False if it has to be parsed instead. */
  offer(place: Place, take: TakeRecord, outputs: Outputs, merged?: Part["merged"]): boolean {
    const record = this.#record(outputs);
    if (!record) return false;
    const { layout } = this.scanner;
    if (this.#sound.has(layout)) return (this.offerParsed(record, place, take, merged, trust), true);
    let isSound = true;
    this.offerParsed(record, place, take, merged, (schema, value, at) => {
      const checked = validate(schema, value, at);
      isSound &&= isPartOf(checked, value);
      return checked;
    });
    if (this.#sound.size >= MOST_LAYOUTS) this.#sound.clear();
    if (isSound) this.#sound.add(layout);
    return true;
  }

  offerParsed(
    record: unknown,
    place: Place,
    take: TakeRecord,
    merged?: Part["merged"],
    check = validate,
  ): void {
    if (merged)
      for (const [path, value] of Object.entries(merged.values)) put(record, path.split("."), value);
    take(record, place, check, merged?.calls);
  }

  #record(outputs: Outputs): unknown {
    const { scanner } = this;
    const { kinds, values, bytes } = scanner;
    if (kinds[this.#type] !== Kind.Text || this.#parsed.includes(values[this.#type] as number)) return null;
    const json = bytes.toString("utf8", scanner.startOf(0), scanner.endOf(0));
    if (json.includes("\uFFFD")) return null;
    try {
      const record: unknown = JSON.parse(json);
      if (!this.#output || kinds[this.#output.field] !== Kind.Text) return record;
      const output = outputs.keep(scanner, this.#output.field);
      return output === undefined ? null : (put(record, this.#output.path, output), record);
    } catch {
      // Parsing the whole line will say what is wrong with it.
      return null;
    }
  }
}
