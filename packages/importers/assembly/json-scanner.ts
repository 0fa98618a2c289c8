// AssemblyScript, which the build compiles to WebAssembly. It reads a line of JSON for the fields that were defined,
// and passes over the rest. src/node/sessions/scanner.ts is its only caller, and has the same enums.

import { afterNumber, afterSpace, afterString, BACKSLASH, byteAt, decimalOf } from "./tokens";
import { FAILED, QUOTE, timeOf } from "./tokens";

export { hasPlainEscapes } from "./tokens";

enum Use {
  Members,
  Value,
  Name,
  Variant,
  Time,
  Bulk,
}

enum Kind {
  Absent,
  Null,
  False,
  True,
  Count,
  Amount,
  OtherNumber,
  Text,
  Object,
  List,
}

const UNWANTED = -1;
const MOST_FIELDS = 128;
const BUCKETS = 1024;
const DEEPEST = 200;
const MOST_COUNT = 1e12;

/** By field, what the latest line has there. Of a list, the first item is looked into. */
export const kinds = memory.data(MOST_FIELDS, 16);
export const values = memory.data(MOST_FIELDS * 8, 8);
export const bounds = memory.data(MOST_FIELDS * 8, 8);
/** Memory from here on is the caller's. */
export const free = __heap_base + 16;

const uses = memory.data(MOST_FIELDS);
/** A hash table from a parent and a key to a field. Field 0 is the line. */
const keyHashes = memory.data(BUCKETS * 8, 8);
const keyFields = memory.data(BUCKETS);

/** Where the next byte of the wanted JSON goes, or 0 if none is wanted. */
let out: usize = 0;
let layout: u64 = 0;
/** Whether the line has something that only a parser gets right, such as a repeated key. */
let isIrregular = false;

function mixed(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * 0x9e3779b97f4a7c15; // eslint-disable-line no-loss-of-precision -- it is a u64
  return product ^ (product >> 32);
}

/** An escape is another spelling of the same text, which would have another hash. */
function hashed(start: usize, end: usize, hash: u64): u64 {
  for (let at = start; at < end; at += 8) {
    const past: u64 = 8 - min(end - at, 8);
    const word = load<u64>(at) << (8 * past);
    if (v128.any_true(i8x16.eq(i64x2.splat(word), i8x16.splat(<i8>BACKSLASH)))) isIrregular = true;
    hash = mixed(hash, word);
  }
  return mixed(hash, end - start);
}

function asNumber(hash: u64): f64 {
  return <f64>(<i64>(hash >> 11));
}

export function hashOf(start: usize, end: usize): f64 {
  return asNumber(hashed(start, end, 0));
}

function bucketOf(hash: u64): usize {
  let bucket = <usize>hash % BUCKETS;
  while (byteAt(keyFields + bucket) !== 0 && load<u64>(keyHashes + bucket * 8) !== hash)
    bucket = (bucket + 1) % BUCKETS;
  return bucket;
}

/** The key is a JSON string in memory. */
export function define(field: i32, use: Use, parent: i32, start: usize, end: usize): void {
  const hash = hashed(start, end, mixed(0, parent));
  const bucket = bucketOf(hash);
  store<u64>(keyHashes + bucket * 8, hash);
  store<u8>(keyFields + bucket, field);
  store<u8>(uses + field, use);
}

function write(start: usize, end: usize): void {
  if (out === 0) return;
  for (let offset: usize = 0; offset < end - start; offset += 16)
    v128.store(out + offset, v128.load(start + offset));
  out += end - start;
}

function writeByte(byte: u32): void {
  if (out !== 0) store<u8>(out++, byte);
}

/** Each member or item is written with a comma after it, and the bracket replaces the last. */
function close(at: usize): void {
  if (out !== 0 && byteAt(out - 1) === 0x2c) out--;
  writeByte(byteAt(at));
}

/** Passes over the members of an object, or the items of a list. */
function afterParts(at: usize, field: i32, isFirst: bool, depth: i32): usize {
  const isList = byteAt(at) === 0x5b;
  const closing = byteAt(at) + 2;
  if (depth > DEEPEST) return FAILED;
  if (field !== UNWANTED) writeByte(byteAt(at));
  at = afterSpace(at + 1);
  let count = 0;
  while (count > 0 || byteAt(at) !== closing) {
    let inner = field;
    if (!isList) {
      const key = at;
      if (byteAt(key) !== QUOTE || (at = afterString(key)) === FAILED) return FAILED;
      if (field !== UNWANTED) inner = byteAt(keyFields + bucketOf(hashed(key, at, mixed(0, field))));
      if (inner === 0) inner = UNWANTED;
      if (byteAt((at = afterSpace(at))) !== 0x3a) return FAILED;
      if (inner !== UNWANTED) write(key, at + 1);
      if (inner !== UNWANTED && isFirst && byteAt(kinds + inner) !== <u32>Kind.Absent) isIrregular = true;
      at = afterSpace(at + 1);
    } else if (field !== UNWANTED && byteAt(at) === 0x5b) isIrregular = true;
    if (inner === UNWANTED) at = afterValue(at, depth + 1);
    else at = afterField(at, inner, isFirst && (!isList || count === 0), depth + 1);
    if (at === FAILED) return FAILED;
    if (inner !== UNWANTED) writeByte(0x2c);
    count++;
    if (byteAt((at = afterSpace(at))) === closing) break;
    if (byteAt(at) !== 0x2c) return FAILED;
    at = afterSpace(at + 1);
  }
  if (field !== UNWANTED) close(at);
  if (isFirst) store<f64>(values + field * 8, count);
  return at + 1;
}

function afterValue(at: usize, depth: i32): usize {
  const byte = byteAt(at);
  if (byte === QUOTE) return afterString(at);
  if ((byte | 0x20) === 0x7b) return afterParts(at, UNWANTED, false, depth);
  const word = load<u32>(at);
  // "null" and "true", and then "alse".
  if (word === 0x6c6c756e || word === 0x65757274) return at + 4;
  return byte === 0x66 && load<u32>(at + 1) === 0x65736c61 ? at + 5 : afterNumber(at);
}

function afterField(start: usize, field: i32, isFirst: bool, depth: i32): usize {
  const byte = byteAt(start);
  const use = <Use>byteAt(uses + field);
  const isEntered = use === Use.Members && (byte | 0x20) === 0x7b;
  const end = isEntered ? afterParts(start, field, isFirst, depth) : afterValue(start, depth);
  if (end === FAILED) return FAILED;

  let kind: Kind;
  let value: f64 = 0;
  if (byte === QUOTE) {
    kind = Kind.Text;
    if (use === Use.Name || use === Use.Variant) value = hashOf(start, end);
    else if (use === Use.Time) value = timeOf(start, end);
  } else if (byte === 0x7b) kind = Kind.Object;
  else if (byte === 0x5b) kind = Kind.List;
  else if (byte > 0x39) kind = byte === 0x6e ? Kind.Null : byte === 0x74 ? Kind.True : Kind.False;
  else if (isNaN((value = decimalOf(start, end)))) kind = Kind.OtherNumber;
  else kind = value === Math.floor(value) && value <= MOST_COUNT ? Kind.Count : Kind.Amount;

  layout = mixed(layout, (field << 8) | kind);
  if (use === Use.Variant && kind === Kind.Text) layout = mixed(layout, reinterpret<u64>(value));
  else if (use === Use.Variant || kind === Kind.OtherNumber) layout = hashed(start, end, layout);
  if (isFirst) {
    store<u8>(kinds + field, kind);
    if (!isEntered) store<f64>(values + field * 8, value);
    store<u32>(bounds + field * 8, start);
    store<u32>(bounds + field * 8, end, 4);
  }
  if (isFirst && use === Use.Bulk && kind === Kind.Text) writeByte(0x30);
  else if (!isEntered) write(start, end);
  return end;
}

/**
 * Gives the position of the line's newline, or 0 unless it is a regular JSON object. Unless `to` is 0, the wanted
 * parts are written there as JSON. Field 0 then has their bounds, and as its value the hash of their layout.
 */
export function scan(start: usize, to: usize): usize {
  for (let offset = 0; offset < MOST_FIELDS; offset += 16) v128.store(kinds + offset, i8x16.splat(0));
  out = to;
  layout = 0;
  isIrregular = false;
  if (byteAt(start) !== 0x7b) return FAILED;
  const end = afterParts(start, 0, true, 0);
  if (end === FAILED || isIrregular || byteAt(afterSpace(end)) !== 0x0a) return FAILED;
  store<f64>(values, asNumber(layout));
  store<u32>(bounds, to);
  store<u32>(bounds, out, 4);
  return afterSpace(end);
}
