import fc from "fast-check";
import { expect, test } from "vitest";
import { readEntries } from "../src/analyses/summary/entries.ts";
import { QueryPlan } from "../src/measures/plan.ts";
import { chooseMetrics } from "../src/metrics/registry.ts";
import { select } from "../src/scope/selection.ts";
import { dataOf } from "./data.ts";

const sometimes = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { freq: 12 });
const run = fc.record({
  agent: fc.constantFrom("a", "b"),
  task: fc.constantFrom("t1", "t2", "t3", "t4"),
  passed: sometimes(fc.boolean()),
  cost_usd: sometimes(fc.nat(8)),
  wall_s: sometimes(fc.nat(8)),
  "1": fc.constant(1),
});

test("knowing which columns have no null changes no figure", async () => {
  const same = fc.asyncProperty(fc.array(run, { minLength: 1, maxLength: 12 }), async (runs) => {
    const selection = await select(await dataOf(runs), {});
    for (const column of ["passed", "cost_usd", "wall_s"])
      expect(selection.profile.isComplete(column)).toBe(runs.every((one) => one[column] !== null));
    const { metrics } = await chooseMetrics(selection, undefined);
    const read = (plan?: QueryPlan) =>
      readEntries({ selection, weight: null, everyRun: selection.runs() }, metrics, { width: 4 }, plan);
    expect(await read()).toEqual(await read(new QueryPlan(selection.profile.repeats)));
  });
  await fc.assert(same, { seed: 1, numRuns: 15 });
});
