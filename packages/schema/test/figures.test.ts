import fc from "fast-check";
import { expect, it } from "vitest";
import { counted, formatFigure } from "../src/figures.ts";

it("gives no sign to a negative figure that rounds to zero", () => {
  expect([-0.001, -0.04].map((value) => formatFigure(value, "count"))).toEqual(["0", "−0.04"]);
  expect(formatFigure(-0.0001, "rate")).toBe("0.0%");
});

it("rounds and groups a figure as Intl does", () => {
  const thousandths = fc.nat().map((whole) => whole / 1000);
  const same = fc.property(fc.oneof(fc.double({ min: 0, max: 1e15, noNaN: true }), thousandths), (value) => {
    const written = (digits: number): string =>
      value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
    expect(counted(value, "x", "x")).toBe(`${written(0)} x`);
    expect(formatFigure(value, "ratio")).toBe(`${written(value < 10 ? 2 : 1)}×`);
  });
  fc.assert(same, { seed: 1, numRuns: 1000, examples: [[1.005], [1.45], [10.35], [2.5], [999.96], [0]] });
});
