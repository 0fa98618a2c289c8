import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { scratch } from "@mileage/testing";
import { createEngine, pathLiteral } from "../src/node/engine.ts";
import { openDataset } from "../src/node/open.ts";
import { writeParquet } from "../src/node/parquet.ts";
import { updateDataset } from "../src/node/writer.ts";

const engine = await createEngine();
afterAll(() => engine.close());

const VALUES = {
  VARCHAR: "'é' || i % 9000",
  BIGINT: "nullif(i % 7, 0)",
  DOUBLE: "i / 3",
  BOOLEAN: "i % 2 = 0",
  TIMESTAMP: "make_timestamp(i * 1000)",
};

async function contentOf(file: string) {
  const path = pathLiteral(file);
  return {
    schema: await engine.query(`SELECT * EXCLUDE file_name FROM parquet_schema(${path})`),
    rows: await engine.query(
      `SELECT count(*), bit_xor(hash(*COLUMNS(*))), count(COLUMNS(*)) FROM read_parquet(${path}, file_row_number = true)`,
    ),
    nulls: await engine.query(
      `SELECT path_in_schema, type, sum(num_values), sum(stats_null_count) FROM parquet_metadata(${path}) GROUP BY ALL ORDER BY 1`,
    ),
  };
}

test("a file whose empty columns are added afterwards holds what DuckDB would write", async () => {
  const folder = scratch();
  const [whole, widened] = [join(folder, "whole.parquet"), join(folder, "widened.parquet")];
  const column = fc.record({ type: fc.constantFrom(...Object.keys(VALUES)), isEmpty: fc.boolean() });
  const same = fc.asyncProperty(
    fc.array(column, { maxLength: 20, size: "max" }),
    fc.constantFrom(0, 1, 63, 64, 3000),
    async (columns, rows) => {
      const select = columns.map(
        ({ type, isEmpty }, at) => `(${isEmpty ? "NULL" : VALUES[type]})::${type} AS "ü ${at}"`,
      );
      const query = `SELECT ${["i", ...select].join(", ")} FROM range(${rows}) numbers(i)`;
      await writeParquet(engine, query, whole, []);
      await writeParquet(
        engine,
        query,
        widened,
        columns.flatMap(({ isEmpty }, at) => (isEmpty ? `ü ${at}` : [])),
      );
      expect(await contentOf(widened)).toEqual(await contentOf(whole));
    },
  );
  const rowGroups = [[true, false].map((isEmpty) => ({ type: "BOOLEAN", isEmpty })), 2_000_000];
  await fc.assert(same, { seed: 1, numRuns: 25, examples: [rowGroups as never] });
});

test("a list that another tool has added to a table is kept", async () => {
  const file = join(scratch(), "nested.parquet");
  await writeParquet(engine, "SELECT [{ a: 1 }] AS mine, NULL::DOUBLE AS score, 2 AS attempt", file, [
    "score",
  ]);
  expect(await engine.query(`FROM ${pathLiteral(file)}`)).toEqual([
    { mine: [{ a: 1 }], score: null, attempt: 2 },
  ]);
});

test("a column that was empty in a large table takes values later, and a column of the user's own stays", async () => {
  const folder = join(scratch(), "data");
  await updateDataset(folder, (stage) =>
    stage.addQuery(
      "runs",
      "SELECT 'r' || i AS run_id, 'a' AS agent, 't' AS task, NULL::DOUBLE AS mine FROM range(50000) n(i)",
    ),
  );
  await updateDataset(folder, (stage) =>
    stage.add({ runs: [{ run_id: "r7", agent: "a", task: "t", score: 0.5 }] }),
  );
  const data = await openDataset(folder);
  const counts = "SELECT count(*) AS runs, count(score) AS scored, count(mine) + count(error) AS others FROM";
  const expected = [{ runs: 50_000, scored: 1, others: 0 }];
  expect(await data.query(`${counts} results`).finally(() => data.close())).toEqual(expected);
  expect(await engine.query(`${counts} ${pathLiteral(join(folder, "runs.parquet"))}`)).toEqual(expected);
});
