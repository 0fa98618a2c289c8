import { newManifest, Stage } from "@mileage/dataset";
import { createEngine } from "@mileage/dataset/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksIn, readField } from "../src/analyses/decide/field.ts";
import { QueryPlan } from "../src/measures/plan.ts";
import { runPlan } from "../src/measures/tally.ts";
import { readCoverage } from "../src/scope/coverage.ts";
import { select } from "../src/scope/selection.ts";

const shape = fc.record({
  seed: fc.nat(),
  gate: fc.constantFrom("NULL", "draw % 3 = 0", "if(draw % 500 = 0 AND i % 3 = 0, NULL, true)"),
  interventions: fc.constantFrom("NULL", "0", "if(i % 3 = 1, draw % 2, 0)"),
  stop: fc.constantFrom("'finished'", "if(attempt > 1 AND draw % 11 = 0, 'infra_error', 'finished')"),
  unjudged: fc.constantFrom("false", "attempt > 1 AND draw % 7 = 0", "draw % 5 = 0"),
  where: fc.constantFrom("", "task NOT LIKE '%77'"),
  barred: fc.constantFrom("", "a1"),
});

const rounded = (value: unknown): unknown =>
  JSON.parse(JSON.stringify(value, (_, one) => (typeof one === "number" ? one.toFixed(9) : one)));

test("blocks that are added up beside a summary's totals are those of the field's own query", async () => {
  const same = fc.asyncProperty(
    shape,
    async ({ seed, gate, interventions, stop, unjudged, where, barred }) => {
      const stage = new Stage(await createEngine(), newManifest("t"));
      await stage.addQuery(
        "runs",
        `SELECT 'r' || i AS run_id, 'a' || i % 3 AS agent, 't' || i // 9 AS task, attempt, ${stop} AS stop,
        if(${unjudged}, NULL, draw % 13 < 6) AS passed, nullif(draw % 17, 0) / 7 AS cost_usd,
        (${gate})::BOOLEAN AS gate_passed, (${interventions})::BIGINT AS interventions
      FROM (SELECT i, 1 + i // 3 % 3 AS attempt, hash(i, ${seed}) AS draw FROM range(9 * 2200) n(i))`,
      );
      await stage.publish("VIEW");
      const selection = await select({ ...stage.engine, manifest: stage.manifest }, { where });
      const plan = new QueryPlan(true);
      const blocks = blocksIn(plan, selection.profile);
      await runPlan(selection, plan, {});
      const coverage = await readCoverage(selection);
      const field = (known?: typeof blocks) =>
        readField(selection, coverage, (agent) => agent !== barred, false, known);
      const [shared, own] = [await field(blocks), await field()];
      await stage.engine.close();
      expect([blocks?.length, own.names]).toEqual([3, null]);
      expect(rounded(shared)).toEqual(rounded(own));
    },
  );
  await fc.assert(same, { seed: 1, numRuns: 12 });
});
