import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { importOf, runsOf } from "./import-of.ts";
import {
  at,
  claudeRound,
  codexSession,
  harborTrial,
  inspectLog,
  jsonl,
  otelTrace,
  pretty,
  zipOf,
} from "./made-up-logs.ts";

const [FIRST, SECOND] = ["1", "2"].map((digit) => `${digit.repeat(8)}-0000-0000-0000-000000000000`);
const column = (rows: any[], name: string) => rows.map((row) => row[name] ?? null);

const PACKINGS: Record<string, (files: Record<string, string>) => Promise<object> | object> = {
  "as it lies": (files) => files,
  "each file gzipped": (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${path}.gz`, gzipSync(text)])),
  "in a zip": async (files) => ({ "all.zip": await zipOf(files) }),
};
const importPacked = async (packing: string, files: Record<string, string>) =>
  importOf(await PACKINGS[packing](files));

describe("Claude Code", () => {
  it("leaves out of a run's time the wait for a message that wakes the agent", async () => {
    const [notice, ...work] = claudeRound("s", 900);
    const woken = {
      ...notice,
      message: { content: "<task-notification>The build ended.</task-notification>" },
    };
    const { runs, rounds } = await importOf({ "s.jsonl": jsonl(...claudeRound("s", 1), woken, ...work) });
    expect([rounds.length, runs[0].wall_s]).toEqual([1, 4]);
  });

  it("fills rounds, calls and steps, and leaves out the waits for a person", async () => {
    const { runs, rounds, calls, steps } = await importOf({
      "s.jsonl": jsonl(...claudeRound("s", 1), ...claudeRound("s", 2)),
    });
    const cost_usd = expect.closeTo((1000 * 3 + 5000 * 0.3 + 100 * 15) / 1e6, 9);
    expect(runs).toMatchObject([{ task: "s", project: "shop", cost_source: "priced", wall_s: 4 }]);
    expect(rounds).toMatchObject([1, 2].map((round) => ({ round, cost_usd })));
    expect(calls).toMatchObject([1, 2].map((round) => ({ round, cost_usd })));
    expect(steps).toMatchObject([1, 2].map((round) => ({ round, tool: "Bash", kind: "test", ok: false })));
  });

  it.each(Object.keys(PACKINGS))(
    "counts a resumed copy once, joins subagents, and opens only logs (%s)",
    async (packing) => {
      const { runs, calls, report } = await importPacked(packing, {
        [`.claude/projects/shop/${SECOND}.jsonl`]: jsonl(
          ...claudeRound(SECOND, 1),
          ...claudeRound(SECOND, 3),
        ),
        [`.claude/projects/shop/${FIRST}.jsonl`]: jsonl(...claudeRound(FIRST, 1)),
        [`.claude/projects/shop/${FIRST}/subagents/agent-a.jsonl`]: jsonl(
          ...claudeRound(FIRST, 2, { isSidechain: true }),
        ),
        ".claude/history.jsonl": "agent,task\na,t\n",
      });
      expect(Object.fromEntries(runs.map((run) => [run.task, run.model_calls]))).toEqual({
        [FIRST]: 2,
        [SECOND]: 1,
      });
      expect(column(calls, "member").filter(Boolean)).toEqual(["subagent"]);
      expect(report.skipped).toMatchObject([
        { examples: [expect.stringContaining(".claude/history.jsonl")] },
      ]);
    },
  );

  it("keeps the cost that headless output reports, with the tokens of calls that it does not list", async () => {
    const modelUsage = {
      "claude-sonnet-4-20250514": { inputTokens: 1500, cacheReadInputTokens: 5000, outputTokens: 120 },
    };
    const result = {
      type: "result",
      subtype: "error_max_turns",
      session_id: "s",
      total_cost_usd: 0.5,
      modelUsage,
    };
    expect(await runsOf({ "out.jsonl": jsonl(...claudeRound("s", 1), result) })).toMatchObject([
      { stop: "budget", cost_usd: 0.5, cost_source: "reported", input_tokens: 1500, output_tokens: 120 },
    ]);
  });

  it("keeps secrets and home folders out of the tables, and secrets out of the transcript", async () => {
    const key = `sk-${"a1".repeat(15)}`;
    const log = jsonl(...claudeRound("s", 1)).replace("npm test", `KEY=${key} cat /home/dev/notes/a.txt`);
    const { trajectories, ...tables } = await importOf({ "s.jsonl": log });
    expect(tables.steps[0].summary).toBe("KEY=[redacted] cat …/a.txt");
    expect(JSON.stringify(tables)).not.toContain("/home/dev");
    expect(JSON.stringify(trajectories)).not.toContain(key);
  });

  it("warns of subagents whose session is not there, and makes them a run that cannot replace it", async () => {
    const [session] = await runsOf({ "s.jsonl": jsonl(...claudeRound("s", 1)) });
    const { runs, report } = await importOf({
      "agent-a.jsonl": jsonl(...claudeRound("s", 2, { isSidechain: true })),
    });
    expect(runs[0].run_id).not.toBe(session.run_id);
    expect(report.warnings).toEqual([expect.stringContaining("subagent")]);
  });
});

describe("a log that begins with a stray line", () => {
  const logs = [jsonl(...claudeRound("s", 1)), jsonl(...codexSession("c", [1000]))];

  it.each(["Warning: no stdin data\n", '{"type": "user", "mess\n', 'ssage": {}}\n'])(
    "is still known: %j",
    async (stray) => {
      for (const log of logs) {
        const files = { "logs/a.jsonl": stray + log, "logs/notes.txt": "Notes." };
        await expect(importOf(files)).rejects.toThrow(/^logs\/a\.jsonl, line 1: .*JSON/);
        expect(await runsOf(files, { skipBad: true })).toMatchObject([{ output_tokens: 100 }]);
      }
    },
  );
});

it("says what to do with a tar archive", async () => {
  const tar = "logs/".padEnd(257, "\0") + "ustar".padEnd(255, "\0") + jsonl(...claudeRound("s", 1));
  await expect(importOf({ "logs.tgz": gzipSync(tar) })).rejects.toThrow(
    "logs.tgz: this is a tar archive. Unpack it",
  );
});

describe("Codex", () => {
  it("counts on where the running total begins again, and once for a session in two folders", async () => {
    const log = jsonl(...codexSession("s", [100, 300, 50]));
    const { runs, calls, steps } = await importOf({
      "sessions/a.jsonl": log,
      "archived_sessions/a.jsonl": log,
    });
    expect(runs).toMatchObject([{ agent: "codex/gpt-5", effort: "high", input_tokens: 350 }]);
    expect(column(calls, "input_tokens")).toEqual([100, 200, 50]);
    expect(column(steps, "kind")).toEqual(["read", "read", "read"]);
  });

  it("warns of a fork whose parent is not there", async () => {
    const { report } = await importOf({
      "f.jsonl": jsonl(...codexSession("f", [100], { forked_from_id: "p" })),
    });
    expect(report.warnings).toEqual([expect.stringContaining("Import the two together")]);
  });
});

describe("Harbor", () => {
  const metrics = { prompt_tokens: 1000, cached_tokens: 400, completion_tokens: 50 };
  const tool_calls = [{ tool_call_id: "c", function_name: "bash", arguments: { command: "pytest" } }];
  const trajectory = {
    schema_version: "ATIF-v1.7",
    agent: { name: "terminus-2" },
    steps: [{ step_id: 1, source: "agent", message: "", tool_calls, metrics }],
  };

  it.each(Object.keys(PACKINGS))(
    "counts a trial once, though three of its files tell of it (%s)",
    async (packing) => {
      const { runs, steps, report } = await importPacked(packing, {
        "job/result.json": pretty({ n_total_trials: 2, stats: { n_retries: 1 } }),
        "job/a__1234567/result.json": pretty(harborTrial("a__1234567")),
        "job/a__1234567/agent/trajectory.json": pretty(trajectory),
        "job/a__1234567/agent/sessions/s.jsonl": jsonl(...claudeRound("s", 1)),
        "job/b__1234567/agent/trajectory.json": pretty(trajectory),
      });
      expect(runs).toMatchObject([
        { task: "a", passed: true, input_tokens: 600, cost_usd: 0.25, model_calls: 1 },
      ]);
      expect(column(steps, "kind")).toEqual(["test"]);
      expect(report.skipped).toMatchObject([{ examples: ["b__1234567"] }]);
      expect(report.warnings).toEqual([expect.stringContaining("retried 1 time")]);
    },
  );

  it("takes the pass mark and the reward that the user names, and says when there is no such reward", async () => {
    const files = {
      "r.json": pretty(harborTrial("a__1", { verifier_result: { rewards: { tests: 0.8, style: 0.1 } } })),
    };
    expect(await runsOf(files)).toMatchObject([{ score: 0.1, passed: false }]);
    const table = { passMark: 0.75 };
    expect(await runsOf(files, { map: { score: "tests" }, table })).toMatchObject([
      { score: 0.8, passed: true },
    ]);
    const { report } = await importOf(files, { map: { score: "test" } });
    expect(report.warnings).toEqual([expect.stringContaining('Did you mean "tests"?')]);
  });
});

describe("Terminal-Bench 1", () => {
  it("reads each trial once, and tells the agent's faults from the harness's", async () => {
    const trials = [
      { is_resolved: true, failure_mode: "unset", total_input_tokens: 900, total_output_tokens: 10 },
      { is_resolved: null, failure_mode: "agent_timeout", total_input_tokens: 0 },
      { is_resolved: null, failure_mode: "agent_installation_failed" },
    ].map((trial, n) => ({
      trial_name: `t${n}.1-of-1`,
      task_id: `t${n}`,
      instruction: "Fix it.",
      ...trial,
    }));
    const runs = await runsOf({
      "run/results.json": pretty({ results: trials }),
      "run/run_metadata.json": pretty({ agent_name: "terminus", model_name: "openai/gpt-5" }),
      "run/t0/t0.1-of-1/results.json": pretty(trials[0]),
    });
    expect(column(runs, "agent")).toEqual(Array(3).fill("terminus/openai/gpt-5"));
    expect(column(runs, "stop")).toEqual(["finished", "timeout", "infra_error"]);
    expect(column(runs, "passed")).toEqual([true, false, null]);
    expect(column(runs, "cost_source")).toEqual(["priced", null, null]);
  });
});

describe("Inspect", () => {
  const usage = { input_tokens: 100, input_tokens_cache_read: 50, output_tokens: 10, total_tokens: 160 };

  it("keeps a grader's spend out of the agent's, and reads NaN", async () => {
    const events = [null, "grader"].map((role) => ({
      event: "model",
      model: "openai/gpt-5",
      role,
      output: { usage },
    }));
    const both = Object.fromEntries(Object.entries(usage).map(([name, count]) => [name, 2 * count]));
    const log = inspectLog([
      { events, model_usage: { "openai/gpt-5": both }, scores: { a: { value: "C" } }, total_time: 7 },
    ]);
    const [run] = await runsOf({ "log.json": pretty(log).replace('"total_time": 7', '"total_time": NaN') });
    expect(run).toMatchObject({
      task: "bills/1",
      passed: true,
      input_tokens: 100,
      cache_read_tokens: 50,
      wall_s: null,
    });
    expect(run.judge_cost_usd).toBe(run.cost_usd);
    expect(run.cost_usd).toBeGreaterThan(0);
  });

  it("takes a retry's sample in place of the one that failed", async () => {
    const runs = await runsOf({
      "a.json": pretty(inspectLog([{ error: { message: "RateLimitError" } }])),
      "b.json": pretty(inspectLog([{ scores: { a: { value: "I" } } }], { created: at(60) })),
    });
    expect(runs).toMatchObject([{ stop: "finished", passed: false }]);
  });
});

describe("mini-swe-agent", () => {
  it("takes its verdicts from the SWE-bench report in the batch's folder", async () => {
    const saved = (instance_id: string) =>
      pretty({ info: { mini_version: "2.2.7", exit_status: "Submitted" }, messages: [], instance_id });
    const report = {
      submitted_instances: 3,
      resolved_instances: 1,
      resolved_ids: ["a"],
      unresolved_ids: ["b"],
    };
    const files = Object.fromEntries(["a", "b", "c"].map((id) => [`out/${id}/${id}.traj.json`, saved(id)]));
    expect(column(await runsOf({ ...files, "out/report.json": pretty(report) }), "passed")).toEqual([
      true,
      false,
      null,
    ]);
  });
});

describe("promptfoo", () => {
  it("takes repeats as attempts, a replay as none, and a provider's error as no failure", async () => {
    const row = (testIdx: number, more: object) => ({
      testIdx,
      provider: { id: "openai:chat:gpt-5" },
      testCase: { vars: { bill: "1" } },
      success: false,
      ...more,
    });
    const results = [
      row(0, { success: true, response: { output: "a", tokenUsage: { prompt: 10, completion: 5 } } }),
      row(1, { success: true, response: { output: "a", cached: true } }),
      row(2, { failureReason: 1, error: "Expected a", response: { output: "b" } }),
      row(3, { failureReason: 2, error: "429" }),
    ];
    const runs = await runsOf({ "out.json": pretty({ evalId: "e", results: { version: 3, results } }) });
    expect(column(runs, "passed")).toEqual([true, false, null]);
    expect(new Set(column(runs, "task")).size).toBe(1);
    expect(runs[0]).toMatchObject({ model: "gpt-5", cost_source: "priced" });
  });
});

describe("OpenTelemetry", () => {
  it("joins a trace over files, and takes the task that the user names and an evaluation's verdict", async () => {
    const tokens = {
      "gen_ai.request.model": "gpt-5",
      "gen_ai.usage.input_tokens": 100,
      "gen_ai.usage.output_tokens": 5,
    };
    const verdict = { "gen_ai.evaluation.name": "tests", "gen_ai.evaluation.score.label": "pass" };
    const files = {
      "a.jsonl": jsonl(otelTrace({ id: "outer", values: { ...tokens, ticket: "007", ...verdict } })),
      "b.jsonl": jsonl(otelTrace({ id: "inner", parent: "outer", values: tokens })),
    };
    expect(await runsOf(files, { map: { task: "ticket" } })).toMatchObject([
      { task: "007", passed: true, input_tokens: 100, model_calls: 1 },
    ]);
  });
});
