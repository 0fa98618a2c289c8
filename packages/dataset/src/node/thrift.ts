// As much of Thrift's compact protocol as a Parquet footer needs:
// https://github.com/apache/thrift/blob/master/doc/specs/thrift-compact-protocol.md

/** A value that stays encoded, so that whatever is only passed on keeps its very bytes. */
export interface Thrift {
  type: number;
  bytes: Buffer;
}

/** A struct's values, by the ids of their fields. */
export type Fields = Record<number, Thrift>;

const TYPE = { true: 1, false: 2, byte: 3, i16: 4, i32: 5, i64: 6, binary: 8, list: 9, struct: 12 };

/** In a list's header, it says that the length follows. */
const LONG_LIST = 15;

class Reader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  #byte(): number {
    return this.#bytes.readUInt8(this.#at++);
  }

  varint(): number {
    const byte = this.#byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }

  fields(): Fields {
    const fields: Fields = {};
    for (let id = 0, header = this.#byte(); header !== 0; header = this.#byte()) {
      id = header >> 4 ? id + (header >> 4) : this.varint() / 2;
      fields[id] = this.#value(header & 15);
    }
    return fields;
  }

  items(): Thrift[] {
    const header = this.#byte();
    const length = header >> 4 === LONG_LIST ? this.varint() : header >> 4;
    return Array.from({ length }, () => this.#value(header & 15));
  }

  #value(type: number): Thrift {
    const start = this.#at;
    if (type === TYPE.struct) this.fields();
    else if (type === TYPE.list) this.items();
    else if (type === TYPE.binary) this.#at = this.varint() + this.#at;
    else if (type === TYPE.byte) this.#byte();
    else if ([TYPE.i16, TYPE.i32, TYPE.i64].includes(type)) this.varint();
    else if (type !== TYPE.true && type !== TYPE.false) throw new Error(`Thrift's type ${type} is not read`);
    return { type, bytes: this.#bytes.subarray(start, this.#at) };
  }
}

function readerOf(value?: Pick<Thrift, "bytes">): Reader {
  if (!value) throw new Error("A required Thrift field is missing");
  return new Reader(value.bytes);
}

export const fieldsOf = (struct?: Pick<Thrift, "bytes">): Fields => readerOf(struct).fields();
export const itemsOf = (list?: Thrift): Thrift[] => readerOf(list).items();

/** Integers here are never negative, and such a one is stored doubled. */
export const integerOf = (integer?: Thrift): number => readerOf(integer).varint() / 2;

export const varint = (value: number): number[] =>
  value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];

export const i32 = (value: number): Thrift => ({ type: TYPE.i32, bytes: Buffer.from(varint(value * 2)) });
export const i64 = (value: number): Thrift => ({ ...i32(value), type: TYPE.i64 });

export function list(items: readonly Thrift[]): Thrift {
  const type = items[0]?.type ?? TYPE.struct;
  const length = items.length < LONG_LIST ? [] : varint(items.length);
  const header = Buffer.from([(Math.min(items.length, LONG_LIST) << 4) | type, ...length]);
  return { type: TYPE.list, bytes: Buffer.concat([header, ...items.map(({ bytes }) => bytes)]) };
}

/** No id may be more than 15 above the one before it. */
export function struct(fields: Fields): Thrift {
  const parts = Object.entries(fields).flatMap(([id, { type, bytes }], place, all) => {
    const step = Number(id) - Number(all[place - 1]?.[0] ?? 0);
    return [Buffer.of((step << 4) | type), bytes];
  });
  return { type: TYPE.struct, bytes: Buffer.concat([...parts, Buffer.of(0)]) };
}
