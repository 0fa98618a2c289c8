import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { usage } from "@mileage/analysis";
import { listAllEvidence, memoryDataset, openDataset, verifyEvidence } from "@mileage/dataset/node";
import { TOKEN_COLUMNS, type RunRow } from "@mileage/schema";
import { lacks, mileageJson, scratch, shared } from "@mileage/testing";
import { isoOf, timeOf } from "../src/logs/fields.ts";
import { findFiles } from "../src/node/find-files.ts";
import { importInto } from "../src/node/index.ts";
import { isSimpleFilter, skimSpend } from "../src/node/sessions/spend.ts";
import { thin } from "../src/node/sessions/thinning/index.ts";
import { importFiles } from "../src/pipeline.ts";
import { busyClaude, busyCodex } from "./busy-sessions.ts";
import { changesOf, importOf } from "./import-of.ts";
import { drawFrom, rearranged } from "./log-properties.ts";
import { logsWithOutputs, SECRET } from "./long-outputs.ts";
import { claudeRound, codexRecords, jsonl } from "./made-up-logs.ts";
import { claudeSessions, codexSessions } from "./random-sessions.ts";

let cache: string;
beforeEach(() => void vi.stubEnv("MILEAGE_CACHE", (cache = scratch({}))));
afterEach(() => void vi.unstubAllEnvs());

/** Many made-up homes in one folder. Each has ids of its own, and its files are cut and repeated. */
function homes(first: number, count: number): Record<string, string | Buffer> {
  const files = Array.from({ length: count }, (_, n) => first + n).flatMap((seed) =>
    [claudeSessions, codexSessions].flatMap(({ files: make, cut }, tool) => {
      const draw = drawFrom(seed * 7919);
      const own = (text: string) =>
        text.replaceAll("-7000-", `-${tool + 1}${100 + seed}-`).replaceAll('"msg_', `"msg_${seed}_`);
      const made = Object.entries(rearranged(make(draw).files, seed % 2 ? cut : undefined, draw));
      return made.map(([path, text]) =>
        draw(0, 9) ? [own(path), own(text)] : [`${own(path)}.gz`, gzipSync(own(text))],
      );
    }),
  );
  return Object.fromEntries(files);
}

/** Sessions that state their cost: above their calls', below it, for a model with no price, and with no calls. */
const STATED = Object.fromEntries(
  [
    [9, 2],
    [0.001, 2],
    [4, 2, "house"],
    [2, 0],
  ].map(([total_cost_usd, rounds, model = "claude-sonnet-4-5"], n) => {
    const lines = [1, 2]
      .slice(0, Number(rounds))
      .flatMap((round) => claudeRound(`stated-${n}`, 10 * n + round, { model }));
    const modelUsage = { [model]: { inputTokens: 2500, cacheReadInputTokens: 10_000, outputTokens: 250 } };
    const result = {
      type: "result",
      subtype: "success",
      session_id: `stated-${n}`,
      total_cost_usd,
      modelUsage,
    };
    return [`stated-${n}.jsonl`, jsonl(...lines, result)];
  }),
);

/**
 * Sums differ in their last bits with their order, and so does the order of runs that cost the same. In a more
 * expensive tier the cache's saving is scaled from a call's whole cost, and so differs a little for a sum of calls.
 */
function comparable(result: unknown) {
  function rounded(key: string, item: unknown) {
    if (typeof item === "string") return item.replace(/(?<=The cache saved )\S+/, "");
    if (typeof item !== "number" || item % 1 === 0) return item;
    return key === "cache_saving_usd" ? Number(item.toPrecision(3)) : Math.fround(item);
  }
  const figures = JSON.parse(JSON.stringify(result, rounded));
  figures.dearest.sort((a, b) => b.cost_usd - a.cost_usd || a.run_id.localeCompare(b.run_id));
  return figures;
}

async function answerOf(data, { read, warnings, skipped }) {
  const passedOver = skipped.filter(({ reason }) => reason.includes("files"));
  return { usage: comparable(await usage(data).finally(() => data.close())), read, warnings, passedOver };
}

/** The answer from the skimmed rows, which must be the same with DuckDB as without. */
async function skimmed(folder: string) {
  const { changes, report } = await skimSpend([folder]);
  const answer = await answerOf(await memoryDataset(changes), report);
  expect(comparable(await (await usage.internal.load()).fromSpend(changes))).toEqual(answer.usage);
  return answer;
}

async function readWhole(folder: string) {
  const { batches, report } = importFiles(await findFiles([folder]));
  return answerOf(await memoryDataset(changesOf(batches)), report);
}

function spendOf({ cost_usd, ...run }: RunRow) {
  const columns = [
    "run_id",
    "agent",
    "harness_version",
    "effort",
    "started_at",
    "model_calls",
    ...TOKEN_COLUMNS,
  ];
  return [cost_usd && Math.fround(cost_usd), ...columns.map((name) => run[name] ?? null)];
}

describe("skimming logs for their spend", () => {
  it("gives the answer and the warnings of a whole import", async () => {
    const folder = scratch({
      ...STATED,
      "records.jsonl": jsonl(...codexRecords("records", [100, 300, 700])),
      ...homes(0, Number(process.env.MILEAGE_PROPERTY_RUNS ?? 16)),
      "notes.txt": "Notes.",
      "empty.jsonl": "",
    });
    expect(await skimmed(folder)).toEqual(await readWhole(folder));
  });

  it.for([
    ["claude-code", busyClaude],
    ["codex", busyCodex],
  ] as const)(
    "gives the same, run by run, where most calls of %s are added up first",
    async ([format, make]) => {
      const seeds = Array.from(
        { length: Number(process.env.MILEAGE_PROPERTY_RUNS ?? 20) },
        (_, seed) => seed,
      );
      const folder = scratch(
        Object.assign({}, ...seeds.map((seed) => make(2 * seed, drawFrom(seed * 7919)))),
      );
      const files = await findFiles([folder]);
      const parts = files.flatMap((file) => thin({ format, file: file as never })?.parts ?? []);
      const merged = parts.reduce((sum, { merged }) => sum + (merged ? merged.calls.count - 1 : 0), 0);
      expect(merged).toBeGreaterThan(30 * seeds.length);
      expect(await skimmed(folder)).toEqual(await readWhole(folder));
      const skimmedRuns = (await skimSpend([folder])).changes.flatMap(({ runs }) => runs);
      expect(skimmedRuns.map(spendOf)).toEqual((await importOf(files)).runs.map(spendOf));
    },
  );

  it.skipIf(lacks("shared"))("gives the same on real logs", async () => {
    const logs = shared("samples", "{claude-code,codex}/**/*.jsonl");
    expect(await skimmed(logs)).toEqual(await readWhole(logs));
  });

  it("reads again only what has changed, and moves a copy's spend when its original goes", async () => {
    const [a, b] = ["a", "b"].map((id) => jsonl(...claudeRound(id, 1)));
    const folder = scratch({
      "a.jsonl": a,
      "b.jsonl": b + jsonl(...claudeRound("b", 2)),
      "c.jsonl": jsonl(...claudeRound("c", 5)),
    });
    async function look() {
      let total = 0;
      const { changes } = await skimSpend([folder], (progress) => (total = Math.max(total, progress.total)));
      const runs = changes.flatMap((change) => change.runs);
      return { bytesRead: total, calls: runs.map((run) => `${run.task}${run.model_calls}`).join() };
    }
    expect(await look()).toMatchObject({ calls: "a1,b1,c1" });
    appendFileSync(join(folder, "c.jsonl"), jsonl(...claudeRound("c", 6)));
    expect(await look()).toEqual({
      calls: "a1,b1,c2",
      bytesRead: readFileSync(join(folder, "c.jsonl")).length,
    });
    const stored = join(cache, "usage", readdirSync(join(cache, "usage"))[0]);
    expect(readFileSync(stored, "latin1")).not.toContain("npm test");
    writeFileSync(join(folder, "a.jsonl"), "");
    expect(await look()).toMatchObject({ calls: "b2,c2" });
    writeFileSync(stored, "damaged");
    expect(await look()).toMatchObject({ calls: "b2,c2" });
  });

  it("names a bad line, and leaves other results and other filters to the whole import", async () => {
    const log = jsonl(...claudeRound("s", 1), ...claudeRound("s", 2));
    const bad = log.replace(/100\}\}\}\n(?!.*\n.*\n.*\n)/, "-1}}}\n");
    await expect(skimSpend([scratch({ "s.jsonl": bad })])).rejects.toThrow(
      "line 5, at message.usage.output_tokens",
    );
    expect(await skimSpend([scratch({ "s.jsonl": log, "r.csv": "agent,task,passed\na,t,1\n" })])).toBeNull();
    expect(["project = 'wall_s'", "wall_s > 9"].map(isSimpleFilter)).toEqual([true, false]);
  });
});

async function expectSameImport(folder: string) {
  const set = join(scratch({}), "set");
  const { report, ...expected } = await importOf(await findFiles([folder]));
  expect(await importInto(set, [folder])).toMatchObject(report);
  const { runs, calls, steps, rounds } = expected;
  const [stored, plain] = [await openDataset(set), await memoryDataset([{ runs, calls, steps, rounds }])];
  for (const table of ["runs", "calls", "steps", "rounds"])
    expect(await stored.query(`FROM ${table} ORDER BY ALL`)).toEqual(
      await plain.query(`FROM ${table} ORDER BY ALL`),
    );
  await Promise.all([stored.close(), plain.close()]);
  const evidence = [...(await listAllEvidence(set))].map(([id, [{ file }]]) => [
    id,
    JSON.parse(readFileSync(file, "utf8")),
  ]);
  expect(Object.fromEntries(evidence)).toEqual(JSON.parse(JSON.stringify(expected.trajectories)));
  expect((await verifyEvidence(set)).faults).toEqual([]);
  expect(readdirSync(set)).not.toContain(".arriving");
  return expected;
}

describe("an import of logs on disk stores the rows and transcripts that the importers give", () => {
  it("for made-up homes", () => expectSameImport(scratch(homes(40, 4))));

  it.skipIf(lacks("shared"))("for real logs", () =>
    expectSameImport(shared("samples", "{claude-code,codex}/**/*.jsonl")),
  );

  it("for long outputs of any kind, however the lines are written", async () => {
    const folder = scratch(logsWithOutputs(Number(process.env.MILEAGE_PROPERTY_RUNS ?? 10)));
    const { trajectories, runs, steps } = await expectSameImport(folder);
    const kept = JSON.stringify(trajectories);
    expect([kept.includes("[redacted]"), kept.includes(SECRET)]).toEqual([true, false]);
    expect(new Set(steps.map(({ ok }) => ok))).toEqual(new Set([true, false, null]));
    expect(new Set(runs.map(({ looped }) => looped))).toEqual(new Set([true, false]));
    expect(await skimmed(folder)).toEqual(await readWhole(folder));
  });

  it("and skips every bad line of a layout", async () => {
    const log = jsonl(...[1, 2, 3].flatMap((n) => claudeRound("s", n))).replace(
      /:100\}(?=.*\n.*\n.)/g,
      ':"9"}',
    );
    const set = join(scratch({}), "set");
    const { skipped } = await importInto(set, [scratch({ "s.jsonl": log })], { skipBad: true });
    expect(skipped).toMatchObject([{ reason: "bad records", count: 2 }]);
  });
});

it("the command gives the same answer where the logs are large enough for several threads", async () => {
  const bulk = `${JSON.stringify({ type: "progress", data: "x".repeat(1e6) })}\n`.repeat(3);
  const sessions = Array.from({ length: 16 }, (_, n) => {
    // Every other one begins with a copy of the one before it.
    const rounds = [...(n % 2 ? claudeRound(`s${n}`, n - 1) : []), ...claudeRound(`s${n}`, n)];
    return [`logs/s${n}.jsonl`, jsonl(...rounds) + bulk];
  });
  const cwd = scratch(Object.fromEntries(sessions));
  const total = { runs: 16, tokens: 16 * 6100, cost_usd: expect.closeTo(16 * 0.006, 9) };
  const ask = (...args: string[]) => mileageJson(args, { cwd, env: { MILEAGE_CACHE: cache } });
  expect(await ask("usage", "logs")).toMatchObject({ total });
  expect(await ask("usage", "logs", "--where", "task = 's1'")).toMatchObject({ total: { tokens: 6100 } });
  expect(await ask("import", "logs", "--out", "set")).toMatchObject({ added: 16 });
  expect(await ask("usage", "set")).toMatchObject({ total });
});

it("times are read and written as Date does", () => {
  const property = fc.property(fc.integer({ min: 0, max: 4e12 }), fc.array(fc.nat(5e6)), (start, offsets) => {
    for (const ms of offsets.map((offset) => start + offset)) {
      const text = new Date(ms).toISOString();
      expect([timeOf(text), isoOf(ms), timeOf(text)]).toEqual([ms, text, ms]);
    }
  });
  fc.assert(property, { seed: 1 });
});
