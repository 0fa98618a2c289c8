import fc from "fast-check";
import { expect, it } from "vitest";
import { JsonScanner, Kind, Use } from "../src/node/sessions/scanner.ts";

const scanner = new JsonScanner({
  kept: Use.Value,
  at: Use.Time,
  inner: { kept: Use.Value, bulk: Use.Value },
});

/** Each line's wanted parts, or undefined for one that is not regular. The text comes in pieces of `size` bytes. */
function scanned(text: string, size = Infinity, look = (): unknown => record()): unknown[] {
  const [source, found] = [Buffer.from(`${text}\n`), [] as unknown[]];
  let offset = 0;
  const read = (bytes: Buffer, start: number, most: number): number => {
    const length = source.copy(bytes, start, offset, Math.min(source.length, offset + Math.min(size, most)));
    return ((offset += length), length);
  };
  const rest = scanner.eachLine(read, true, (_, __, isRegular) => found.push(isRegular ? look() : undefined));
  expect(rest).toHaveLength(0);
  return found;
}

const record = (): unknown =>
  JSON.parse(scanner.bytes.toString("utf8", scanner.startOf(0), scanner.endOf(0)));
const valueAt = (path: string, json: string): unknown =>
  scanned(`{"${path}":${json}}`, Infinity, () => scanner.values[scanner.field(path)])[0];

const text = fc.string({ unit: fc.constantFrom('"', "\\", "\\\\", "a", "é", "\n", "}", "0123456789abcdef") });
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }));
const inner = fc.record({ kept: value, other: value }, { requiredKeys: [] });
const line = fc.record({ other: value, kept: value, inner: fc.oneof(inner, fc.array(inner), text) });

it("picks from each line what parsing it gives, however it is spaced and cut into chunks", () => {
  const property = fc.property(
    fc.array(line, { minLength: 1 }),
    fc.integer({ min: 1, max: 99 }),
    (lines, size) => {
      const texts = lines.map((each, n) =>
        JSON.stringify(each, null, n % 2).replace(/\n/g, n % 3 ? " " : "\t"),
      );
      const wanted = (part: any): unknown =>
        Array.isArray(part) ? part.map(wanted) : typeof part === "string" ? part : { kept: part.kept };
      const expected = texts
        .map((each) => JSON.parse(each))
        .map(({ kept, inner }) => ({ kept, inner: wanted(inner) }));
      expect(scanned(texts.join("\r\n"), size)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1 });
});

it("takes no damaged line for a regular one, and goes on with the next", () => {
  const damage = fc.constantFrom("", '"', "{", "]", ",", ":", "0", "e", "-", "\t", "\0");
  let refused = 0;
  const property = fc.property(line, fc.nat(), fc.nat(3), damage, (whole, place, cut, added) => {
    const json = JSON.stringify(whole);
    const at = place % json.length;
    const damaged = json.slice(0, at) + added + json.slice(cut === 3 ? Infinity : at + cut);
    const [isRegular, next] = scanned(`${damaged}\n{}`, Infinity, () => true);
    expect(next).toBe(true);
    // Which letter follows a backslash is not looked at.
    if (isRegular) JSON.parse(damaged.replace(/\\./gs, "_"));
    else refused++;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(refused).toBeGreaterThan(400);
});

it("leaves to a parser a key that is repeated or escaped, and what is nested too deep", () => {
  const deep = `{"other":${"[".repeat(1e5)}${"]".repeat(1e5)}}`;
  expect(scanned(['{"kept":1,"kept":2}', '{"k\\u0065pt":1}', deep, "[{}]", ""].join("\n"))).toEqual(
    Array(5).fill(undefined),
  );
});

it("reads a line that is far longer than a chunk", () => {
  const kept = "long ".repeat(1e6);
  expect(scanned(`{}\n${JSON.stringify({ kept })}\n{}`)).toEqual([{}, { kept }, {}]);
});

it("reads decimals and times as JavaScript does", () => {
  const property = fc.property(
    fc.nat(1e12),
    fc.nat(2),
    fc.integer({ min: 0, max: 4e12 }),
    (digits, places, ms) => {
      const decimal = (digits / 10 ** places).toFixed(places);
      expect(valueAt("kept", decimal)).toBe(Number(decimal));
      expect(scanner.kinds[scanner.field("kept")]).toBe(Number(decimal) % 1 ? Kind.Amount : Kind.Count);
      const time = JSON.stringify(new Date(ms));
      expect([time, time.replace(/\.\d+/, "")].map((json) => valueAt("at", json))).toEqual([
        ms,
        ms - (ms % 1000),
      ]);
    },
  );
  fc.assert(property, { seed: 1 });
  const others = ['"2026-02-30T00:00:00Z"', '"2026-13-01T00:00:00Z"', '"2026-01-01T00:00:00+01:00"'];
  expect(others.map((json) => valueAt("at", json))).toEqual([Date.parse("2026-02-30T00:00:00Z"), NaN, NaN]);
});

it("tells the strings whose escapes could hide a letter", () => {
  const pieces = fc.constantFrom(
    "\\n",
    '\\"',
    "\\\\",
    "\\u001b",
    "\\u006b",
    "\\/",
    "\\q",
    "u",
    "0123456789abcde",
  );
  const property = fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
    const look = (): boolean => scanner.hasPlainEscapes(scanner.field("kept"));
    const isPlain = !parts.some((part) => /^\\(u006b|\/|q)$/.test(part));
    expect(scanned(`{"kept":"${parts.join("")}","other":"\\/"}`, Infinity, look)).toEqual([isPlain]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
