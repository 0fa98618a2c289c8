import { statSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { describe, expect, it } from "vitest";
import { newManifest, Stage } from "@mileage/dataset";
import { createEngine, memoryDataset } from "@mileage/dataset/node";
import { TABLES } from "@mileage/schema";
import { changesOf } from "./import-of.ts";
import { importFiles } from "../src/pipeline.ts";
import { fromDisk } from "../src/node/find-files.ts";
import { importInto } from "../src/node/import-into.ts";
import { scratch } from "@mileage/testing";
import { addInBulk, BULK_BYTES } from "../src/node/bulk.ts";

/** Rows enough to fill the sample from which the plan is made, and then one more. */
function csv(header: string, row: (index: number) => string, last = "") {
  const path = join(
    scratch({
      "r.csv": [header, ...Array.from({ length: 3000 }, (_, index) => row(index)), last].join("\n"),
    }),
    "r.csv",
  );
  return fromDisk(path, statSync(path).size, true);
}

const ALL = "FROM results JOIN (SELECT run_id, import_origin FROM runs) USING (run_id) ORDER BY run_id";

async function inBulk(file) {
  const stage = new Stage(await createEngine(), newManifest("t"));
  const report = { read: [], skipped: [], duplicates: 0, warnings: [] };
  const added = await addInBulk(stage, [{ ...file, size: BULK_BYTES }], {}, report);
  await stage.publish("VIEW");
  const rows = await stage.engine.query(ALL).finally(() => stage.engine.close());
  return { added, rows, warnings: report.warnings };
}

const HEADER = "Agent,Task ID,Resolved,Cost (USD),harness,size,stop,started_at,retries,note";
const row = (index: number) =>
  `a${index % 3},00${index % 50},${["true", "FAIL", ""][index % 3]},${index % 7 === 0 ? 0 : index / 1000},h${index % 3},s${index % 2},finished,2026-01-02T03:04:05.678Z,${index % 4},"a, ""b"""`;

describe("reading a CSV in bulk", () => {
  it.each<[string, string, (index: number) => string]>([
    ["ranked attempts", HEADER, row],
    ["attempts from 0", `${HEADER},trial`, (index) => `${row(index)},${Math.floor(index / 150)}`],
    ["one run of each task", HEADER, (index) => row(index).replace(",00", `,t${index}-`)],
    ["ids of their own", `${HEADER},run_id`, (index) => `${row(index)},r${index}`],
  ])("gives the rows of the full reader, with %s", async (_, header, line) => {
    const file = csv(header, line);
    const { batches, report } = importFiles([file]);
    const full = await memoryDataset(changesOf(batches));
    const rows = await full.query(ALL).finally(() => full.close());
    expect(await inBulk(file)).toEqual({ added: true, rows, warnings: report.warnings });
  });

  it("lets a later change replace one of its runs", async () => {
    const stage = new Stage(await createEngine(), newManifest("t"));
    const report = { read: [], skipped: [], duplicates: 0, warnings: [] };
    await addInBulk(stage, [{ ...csv(HEADER, row), size: BULK_BYTES }], {}, report);
    const [first] = await stage.engine.query<{ run_id: string }>(`${stage.select("runs")} LIMIT 1`);
    await stage.add({ runs: [{ run_id: first.run_id, agent: "b", task: "t" }] });
    await stage.publish("VIEW");
    const counts = await stage.engine.query(
      "SELECT count(*) AS runs, count_if(agent = 'b') AS replaced FROM runs",
    );
    await stage.engine.close();
    expect(counts).toEqual([{ runs: 3000, replaced: 1 }]);
  });

  it("stores every column for any reader of Parquet, and doubles nothing the second time", async () => {
    const rows = Array.from(
      { length: 60_000 },
      (_, index) => `agent-${index % 3},a-long-task-name-${index},true,0.25`,
    );
    const folder = scratch({ "r.csv": ["agent,task,passed,cost_usd", ...rows].join("\n") });
    const imported = () => importInto(join(folder, "data"), [join(folder, "r.csv")]);
    expect(await imported()).toMatchObject({ added: 60_000 });
    const file = await asyncBufferFromFile(join(folder, "data", "runs.parquet"));
    const [last] = await parquetReadObjects({ file, rowStart: 59_999 });
    expect(Object.keys(last)).toEqual(TABLES.runs.columns.map(({ name }) => name));
    expect(last).toMatchObject({
      task: "a-long-task-name-59999",
      cost_usd: 0.25,
      score: null,
      started_at: null,
    });
    expect(await imported()).toMatchObject({ added: 0, unchanged: 60_000 });
  });

  it("names the setups that it pools, though the file begins with one alone", async () => {
    const file = csv(`${HEADER},Zutat`, (index) => `${row(index)},${index < 1500 ? "" : "y"}`);
    const { added, warnings } = await inBulk(file);
    expect([added, warnings[0]]).toEqual([true, expect.stringContaining('"Zutat" (empty, y)')]);
  });

  it.each([
    ["a totals row", "Total,,,12,,,,,,"],
    ["a dollar sign", row(1).replace("0.001", "$1")],
    ["an offset from UTC", row(1).replace("Z", "+02:00")],
    ["a code among numbers", row(1).replace(',1,"', ',007,"')],
    ["a padded name", ` ${row(1)}`],
    ["an agent with two harnesses", row(1).replace("h1", "h2")],
    ["a cut row", "a1,001,tr"],
  ])("leaves a file with %s far down to the full reader", async (_, last) => {
    expect(await inBulk(csv(HEADER, row, last))).toEqual({ added: false, rows: [], warnings: [] });
  });
});
