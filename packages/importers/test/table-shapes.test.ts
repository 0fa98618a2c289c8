import { describe, expect, it } from "vitest";
import { fromBlob } from "../src/index.ts";
import { plainTable } from "../src/node/plain-table.ts";
import { importOf, runsOf } from "./import-of.ts";
import { json, rates, ratesOf } from "./rates.ts";

describe("a folder with a JSON file for each run", () => {
  it("is one table", async () => {
    const run = (status: string) => ({ task: "t", model: "m", status });
    const runs = await runsOf(
      json({ "r/1/run.json": run("passed"), "r/2/run.json": run("timeout"), "r/3/run.json": run("passed") }),
    );
    expect(runs.map(({ attempt, passed }) => [attempt, passed])).toEqual([
      [1, true],
      [2, false],
      [3, true],
    ]);
    expect(new Set(runs.map(({ run_id }) => run_id)).size).toBe(3);
  });

  it("can take agents and tasks from its folders, as its error advises", async () => {
    const files = {
      "r/a/t1.json": { task: "t1", passed: true },
      "r/b/t1.json": { task: "t1", passed: false },
    };
    await expect(ratesOf(files)).rejects.toThrow("--map agent=folder");
    expect(await ratesOf(files, { map: { agent: "folder" } })).toEqual({ a: "1/1", b: "0/1" });
    const bare = { "r/a/t1/x.json": { passed: true }, "r/a/t2/x.json": { passed: false } };
    expect(await ratesOf(bare, { map: { agent: "folder2", task: "folder" } })).toEqual({ a: "1/2" });
  });

  it("is not stopped by a summary that mentions tasks and verdicts", async () => {
    const summary = { first: { task: "t", model: "m", passed: true }, second: { passed: false } };
    const { runs, report } = await importOf(
      json({ "r.csv": "agent,task,passed\na,t,1", "summary.json": summary }),
    );
    expect(rates(runs)).toEqual({ a: "1/1" });
    expect(report.skipped).toMatchObject([{ examples: [expect.stringContaining("the agent is missing")] }]);
  });

  it("takes the last of Aider's tries", async () => {
    const run = (testcase: string, tests_outcomes: boolean[]) => ({ testcase, model: "m", tests_outcomes });
    const files = {
      "a/.aider.results.json": run("a", [false, true]),
      "b/.aider.results.json": run("b", [false, false]),
    };
    expect(await ratesOf(files)).toEqual({ m: "1/2" });
  });
});

describe('"n passed of m"', () => {
  it("gives a run for each attempt, with its share of the cost", async () => {
    const runs = await runsOf({ "r.csv": "agent,task,n_passed,n_trials,total_cost\na,t,1,4,2\na,u,2,2,3\n" });
    expect(rates(runs)).toEqual({ a: "3/6" });
    expect(runs.map(({ cost_usd }) => cost_usd)).toEqual([0.5, 0.5, 0.5, 0.5, 1.5, 1.5]);
  });

  it("is never left to DuckDB, which would read a row as one run", async () => {
    const plain = (header: string) =>
      plainTable(fromBlob("r.csv", new Blob([`agent,task,${header}\na,t,1,4\na,u,0,4\n`])), {});
    expect(await plain("passed,files")).not.toBeNull();
    expect(await plain("n_passed,n_trials")).toBeNull();
  });

  it("counts no cost that may be for one attempt or for all", async () => {
    const { runs, report } = await importOf({ "r.csv": "agent,task,passes,runs,cost\na,t,1,4,2\n" });
    expect([runs[0].cost_usd, report.warnings]).toEqual([
      undefined,
      [expect.stringContaining("or for all: cost")],
    ]);
  });

  it.each([
    "agent,task,passed,total\na,t,3,3\na,u,1,2",
    "agent,task,result\na,t,3/3\na,u,1 of 2",
    "task,a,b\nt,3/3,\nu,1/2,0/0",
  ])("asks whether %j counts attempts or checks", async (text) => {
    await expect(ratesOf({ "r.csv": text })).rejects.toThrow("--tally attempts or --tally checks");
    expect(
      await ratesOf(
        { "r.csv": text },
        { table: { tally: "attempts", agentColumns: text.startsWith("task") ? ["a", "b"] : undefined } },
      ),
    ).toEqual({ a: "4/5" });
    if (text.startsWith("agent"))
      expect(await ratesOf({ "r.csv": text }, { table: { tally: "checks" } })).toEqual({ a: "1/2" });
  });

  it("is not a verdict beside the tries that it took, or beside a count of tests", async () => {
    expect(await ratesOf({ "r.csv": "agent,task,passed,attempts,tests\na,t,1,3,2/2\na,u,0,5,1/2" })).toEqual({
      a: "1/2",
    });
  });
});

it.each([
  ["board.yml", "- model: a\n  pass_rate_2: 51.6\n", "YAML with totals"],
  ["r.json", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"],
  ["r.csv", "<!DOCTYPE html><html>", "a web page"],
  ["solved.json", '["t1", "t2"]', "a list of names with no verdicts"],
  ["package.json", '{\n"name": "x",\n"private": "maybe"}', "holds verdicts, scores or costs"],
  ["r.csv", "agent,score,date\na,0.7,2026-01-01\nb,0.6,2026-01-02\n", "Totals for each agent"],
])("says what %s seems to be, and names no flag that cannot work", async (name, text, message) => {
  const error = await runsOf({ [name]: text }).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("--");
});

it("names flags that work for a table with unknown headers", async () => {
  const files = { "r.csv": "who,what,how\nx,t1,pass\nx,t2,fail\ny,t3,pass\n" };
  const { message } = await runsOf(files).catch((thrown) => thrown);
  const map = Object.fromEntries(
    [...message.matchAll(/--map (\w+)=(\w+)/g)].map(([, field, column]) => [field, column]),
  );
  expect(rates(await runsOf(files, { map }))).toEqual({ x: "1/2", y: "1/1" });
});

it("passes over source code, lists of runs to repeat and Git LFS pointers that lie beside results", async () => {
  const { runs, report } = await importOf({
    "out/results.csv": "agent,task,passed\na,t1,yes\n",
    "out/main.scala": "case class Task(id, task, done)\nval x = f(id, task, done)\n}\n",
    "out/rerun.json": JSON.stringify([{ model: "a", task: "t2", attempt: 2, benchmark: "b" }]),
    "out/large.jsonl": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
  });
  expect([runs.length, report.warnings]).toEqual([1, []]);
  expect(report.skipped.map(({ reason }) => reason)).toEqual([
    "files in no known format",
    "Git LFS pointers, which need git lfs pull",
    "lists of runs with no results",
  ]);
});
