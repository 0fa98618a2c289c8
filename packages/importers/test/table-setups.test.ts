import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromBlob, previewTable } from "../src/index.ts";
import { importOf } from "./import-of.ts";
import { json, rates, ratesOf } from "./rates.ts";

const range = (length: number) => Array.from({ length }, (_, index) => index + 1);

/** Two agents on some tasks, with a row for each of the cells that `own` gives. */
const table = (header: string, own: (task: number, agent: string) => string[], tasks = 10) => ({
  "r.csv": [
    `agent,task,passed,${header}`,
    ...["a", "b"].flatMap((agent) =>
      range(tasks).flatMap((task) =>
        own(task, agent).map((cells, run) => `${agent},t${task},${run % 2},${cells}`),
      ),
    ),
  ].join("\n"),
});

const advice = async (files: Record<string, string>, options?: any) =>
  /--map "agent=([^"]+)"/.exec((await importOf(files, options)).report.warnings.join())?.[1];

describe("a column of any name that tells an agent's repeats apart", () => {
  const crossed = table("Zutat,rep", () => ["x,1", "y,1", "x,2", "y,2"]);

  it("is named with a flag that separates the setups", async () => {
    expect((await importOf(crossed)).report.warnings).toEqual([
      expect.stringMatching(/differ in "Zutat" \(x, y\).*"agent=agent\+Zutat".*"task=Zutat\+task"/),
    ]);
    const { runs, report } = await importOf(crossed, { map: { agent: "agent+Zutat" } });
    expect(rates(runs)).toEqual({ "a/x": "0/20", "a/y": "20/20", "b/x": "0/20", "b/y": "20/20" });
    expect(report.warnings).toEqual([]);
  });

  it.each<[string, string, (task: number, agent: string) => string[]]>([
    ["of numbers", "c", () => ["0", "0.7"]],
    ["that is empty for the baseline", "c", () => ["", "", "y", "y"]],
    ["that one agent has", "c", (task, agent) => (agent === "a" ? ["x", "y"] : range(task).map(() => ""))],
    ["tried on half of the tasks", "c", (task) => (task > 5 ? ["x", "x"] : ["x", "x", "y", "y"])],
    ["with a run missing", "c", (task) => ["x", "x", "y", "y"].slice(task === 3 ? 1 : 0)],
    ["with uneven repeats", "c,seed", (task) => range(task).flatMap((seed) => [`x,${seed}`, `y,${seed}`])],
    ["beside one that follows it", "c,loaded", () => ["x,no", "y,yes"]],
  ])("is found if it is one %s", async (_, header, own) => {
    expect(await advice(table(header, own))).toBe("agent+c");
  });

  it("is found beside another, and where the user has named the agent's column", async () => {
    const files = table("c,d", () => ["x,p", "x,q", "y,p", "y,q"]);
    expect(await advice(files)).toBe("agent+c+d");
    expect(await advice(files, { map: { agent: "agent+c" } })).toBe("agent+c+d");
  });

  it.each([
    ["seed", ["7", "42"]],
    ["label", ["run-1", "run-2"]],
    ["night", ["2026-01-01", "2026-01-02"]],
  ])("is not the column %s, which numbers the repeats", async (header, cells) => {
    expect((await importOf(table(header, () => cells))).report.warnings).toEqual([]);
  });

  it("is not what the runs turned out to do", async () => {
    const chance = fc.sample(fc.noBias(fc.nat(999)), { seed: 1, numRuns: 10_000 });
    for (const repeats of [2, 3, 10])
      for (const values of [2, 3, 8, 25]) {
        const outcomes = () => range(repeats).map(() => `${chance.pop()! % values},${chance.pop()! > 900}`);
        expect(await advice(table("turns,crashed", outcomes, 15))).toBeUndefined();
      }
  });

  it("is found in a table with a column for each agent, and among the folders of runs", async () => {
    const wide = "task,c,a,b\nt,x,yes,no\nt,y,no,no\nu,x,yes,no\nu,y,no,yes\n";
    expect((await importOf({ "r.csv": wide })).report.warnings).toEqual([
      expect.stringContaining('with --map "task=c+task"'),
    ]);
    const paths = ["x/t", "x/u", "y/t", "y/u"];
    const files = json(
      Object.fromEntries(
        paths.map((path) => [`r/${path}.json`, { model: "m", task: path[2], passed: true }]),
      ),
    );
    expect(await advice(files)).toBe("model+folder");
    expect(await ratesOf(files, { map: { agent: "model+folder" } })).toEqual({ "m/x": "2/2", "m/y": "2/2" });
  });

  it("is a question for a page", async () => {
    const files = [fromBlob("r.csv", new Blob([crossed["r.csv"]]))];
    expect(await previewTable(files, "r.csv", { interactive: true })).toMatchObject({
      doubt: { question: "setups" },
      preview: { setups: { agent: "agent+Zutat", task: "Zutat+task" } },
    });
  });
});

describe("one agent's runs of a task in several tables", () => {
  const rows = (header: string, cell: string, passed: number) =>
    `model,task,passed,${header}\nm,t1,${passed},${cell}\nm,t2,${passed},${cell}\n`;
  const warningsOf = async (files: Record<string, string>) => (await importOf(files)).report.warnings;

  it("are named with the column in which they differ, and a flag that separates them", async () => {
    const files = { "1.csv": rows("variant", "plain", 0), "2.csv": rows("variant", "skill", 1) };
    const { runs, report } = await importOf(files, { map: { agent: await advice(files) } });
    expect(rates(runs)).toEqual({ "m/plain": "0/2", "m/skill": "2/2" });
    expect(report.warnings).toEqual([]);
  });

  it("are named once by their files, where no column differs", async () => {
    const files = Object.fromEntries(
      ["with", "without", "half"].map((name, n) => [`${name}/r.csv`, rows("note", name, n % 2)]),
    );
    expect(await warningsOf(files)).toEqual([
      expect.stringMatching(/"m" .* in with\/r.csv and in without\/r.csv/),
    ]);
  });

  it("are repeats where only a number tells the files apart", async () => {
    const files = { "run-1/r.csv": rows("variant", "plain", 0), "run-2/r.csv": rows("variant", "plain", 1) };
    expect(await warningsOf(files)).toEqual([]);
  });
});
