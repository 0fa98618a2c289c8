// The tokens of JSON. Each function is given where one begins. A line ends in a newline, at which all of them stop.

export const QUOTE: u32 = 0x22;
export const BACKSLASH: u32 = 0x5c;
/** In place of a position. */
export const FAILED: usize = 0;

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

export function afterSpace(at: usize): usize {
  for (let byte = byteAt(at); byte === 0x20 || byte === 0x09 || byte === 0x0d; byte = byteAt(at)) at++;
  return at;
}

function isEscaped(at: usize): bool {
  let first = at;
  while (byteAt(first - 1) === BACKSLASH) first--;
  return ((at - first) & 1) === 1;
}

/** Most of a log is strings, so this takes 16 bytes a step, and does not stop for a quote behind one backslash. */
export function afterString(at: usize): usize {
  const backslashes = i8x16.splat(<i8>BACKSLASH);
  at++;
  while (true) {
    const bytes = v128.load(at);
    const quotes = i8x16.eq(bytes, i8x16.splat(<i8>QUOTE));
    const escaped = v128.andnot(
      i8x16.eq(v128.load(at - 1), backslashes),
      i8x16.eq(v128.load(at - 2), backslashes),
    );
    const controls = i8x16.eq(i8x16.min_u(bytes, i8x16.splat(0x1f)), bytes);
    const stops = i8x16.bitmask(v128.or(v128.andnot(quotes, escaped), controls));
    if (stops === 0) {
      at += 16;
      continue;
    }
    at += ctz(stops);
    if (byteAt(at) !== QUOTE) return FAILED;
    if (!isEscaped(at)) return at + 1;
    at++;
  }
}

function isDigit(byte: u32): bool {
  return byte - 0x30 < 10;
}

function afterDigits(at: usize): usize {
  if (!isDigit(byteAt(at))) return FAILED;
  while (isDigit(byteAt(at))) at++;
  return at;
}

export function afterNumber(at: usize): usize {
  if (byteAt(at) === 0x2d) at++;
  at = byteAt(at) === 0x30 ? at + 1 : afterDigits(at);
  if (at !== FAILED && byteAt(at) === 0x2e) at = afterDigits(at + 1);
  if (at === FAILED || (byteAt(at) | 0x20) !== 0x65) return at;
  const sign = byteAt(at + 1);
  return afterDigits(sign === 0x2b || sign === 0x2d ? at + 2 : at + 1);
}

/** NaN for a number with a sign, an exponent, or more digits than a double is sure to hold. */
export function decimalOf(start: usize, end: usize): f64 {
  if (end - start > 15) return NaN;
  let digits: u64 = 0;
  let divisor: f64 = 0;
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    divisor *= 10;
    if (isDigit(byte)) digits = digits * 10 + (byte - 0x30);
    else if (byte === 0x2e) divisor = 1;
    else return NaN;
  }
  return divisor === 0 ? <f64>(<i64>digits) : <f64>(<i64>digits) / divisor;
}

/** Negative unless they are digits, of a number up to `most` that is followed by `next`. */
function partOfTime(at: usize, length: usize, most: i32, next: u32): i32 {
  let value = 0;
  for (const end = at + length; at < end; at++) {
    if (!isDigit(byteAt(at))) return -1;
    value = value * 10 + <i32>byteAt(at) - 0x30;
  }
  return value <= most && byteAt(at) === next ? value : -1;
}

/** The milliseconds since 1970 of a string such as "2026-01-31T12:00:00.000Z" or "…:00Z". NaN for any other. */
export function timeOf(start: usize, end: usize): f64 {
  const isWhole = end - start === 22;
  if (!isWhole && end - start !== 26) return NaN;
  const year = partOfTime(start + 1, 4, 9999, 0x2d);
  const month = partOfTime(start + 6, 2, 12, 0x2d);
  const day = partOfTime(start + 9, 2, 31, 0x54);
  const hour = partOfTime(start + 12, 2, 23, 0x3a);
  const minute = partOfTime(start + 15, 2, 59, 0x3a);
  const second = partOfTime(start + 18, 2, 59, isWhole ? 0x5a : 0x2e);
  const ms = isWhole ? 0 : partOfTime(start + 21, 3, 999, 0x5a);
  if (year < 1970 || month < 1 || day < 1 || (hour | minute | second | ms) < 0) return NaN;
  return <f64>Date.UTC(year, month - 1, day, hour, minute, second, ms);
}

function matches(bytes: v128, byte: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(<i8>byte));
}

/** From u0000 to u001f. */
function isControlEscape(at: usize): bool {
  const last = byteAt(at + 4);
  return (load<u32>(at) & ~0x01000000) === 0x30303075 && (isDigit(last) || last - 0x61 < 6);
}

/** Whether a string's escapes are all valid, and none can stand for a letter. */
export function hasPlainEscapes(start: usize, end: usize): bool {
  for (let at = start; at < end;) {
    const next = v128.load(at + 1);
    const isSpace = v128.or(matches(next, 0x6e), v128.or(matches(next, 0x74), matches(next, 0x72)));
    const isShort = v128.or(isSpace, v128.or(matches(next, QUOTE), matches(next, BACKSLASH)));
    const others = i8x16.bitmask(v128.andnot(matches(v128.load(at), BACKSLASH), isShort));
    if (others === 0) {
      at += 16;
      continue;
    }
    at += ctz(others);
    if (at < end && !isEscaped(at) && !isControlEscape(at + 1)) return false;
    at++;
  }
  return true;
}
