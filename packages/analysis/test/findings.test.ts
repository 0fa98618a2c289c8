import { describe, expect, it } from "vitest";
import { compare, quota, spend, summarize, trust, usage, week } from "../src/index.ts";
import { dataOf, firstOf, runsOf } from "./data.ts";

describe("findings", () => {
  it("give the agents by name and the figures of each sentence", async () => {
    const data = await dataOf([...runsOf("a", firstOf(10, 40), 1), ...runsOf("b", firstOf(30, 40), 4)], {
      agents: [{ agent: "b", label: "Dr. B" }],
    });
    expect((await compare(data, { a: "a", b: "Dr. B" })).findings).toMatchObject([
      {
        kind: "better",
        agents: ["b", "a"],
        figures: { pass_rate_diff: { value: -0.5 }, tasks: 40 },
        text: "Dr. B passes more than a, by 50.0 points on 40 tasks (p < 0.001).",
      },
      { kind: "cheaper", agents: ["a"], figures: { share_of_cost: 0.25 } },
    ]);
    expect((await summarize(data)).findings).toMatchObject([
      { kind: "pick", agents: ["b"], figures: { expected_cost_usd: 16.5, failure_usd: 50 } },
      { kind: "ahead", figures: { tasks: 40 } },
      { kind: "best", agents: ["b"], figures: { pass_rate: { value: 0.75 }, tied: 0 } },
    ]);
  });

  it("name the worst lapse", async () => {
    const data = await dataOf([
      ...runsOf("a", "1 1", 1, { stubs_left: 0 }),
      ...runsOf("b", "1 1", 1, { stubs_left: 2 }),
    ]);
    expect((await trust(data)).findings).toMatchObject([
      { kind: "lapses", agents: ["b"], figures: { measured: 2 } },
      { kind: "worst_lapse", agents: ["b"], figures: { stub_rate: { value: 1 } } },
    ]);
  });

  it("say at least, where a total leaves out an unknown cost", async () => {
    const started_at = "2026-03-31T10:00:00Z";
    const data = await dataOf([
      { agent: "a", task: "t0", cost_usd: 0.32, started_at },
      { agent: "b", task: "t0", started_at },
      { agent: "a", task: "t1", cost_usd: 0, started_at: "2026-01-01T10:00:00Z" },
    ]);
    for (const analyse of [summarize, spend, usage, week])
      expect((await analyse(data)).finding).toMatch(/at least \$0\.32/i);
  });
});

describe("a week", () => {
  const on = (day: string, cost_usd: number) => ({
    agent: "a",
    task: day,
    cost_usd,
    started_at: `2026-03-${day}T23:00:00Z`,
  });

  it("is the seven days up to the latest run or the day given, against the seven before", async () => {
    const data = await dataOf([on("31", 2), on("25", 1), on("24", 2), on("17", 50)]);
    expect(await week(data)).toMatchObject({
      first_day: "2026-03-25",
      finding:
        "2 runs cost $3.00 in the week to 31 March 2026. That is 50.0% more than the week before, when 1 run cost $2.00.",
    });
    expect((await week(data, { ending: "2026-03-17" })).now.total.cost_usd).toBe(50);
    await expect(week(data, { ending: "2026-02-30" })).rejects.toThrow("is not a day");
  });

  it("has the calls that were made in it, wherever their session began", async () => {
    const calls = [on("17", 8), on("24", 1), on("31", 3)].map(({ cost_usd, started_at }, index) => ({
      ...{ run_id: "long", call: index + 1, cost_usd, started_at },
    }));
    const data = await dataOf([{ ...on("17", 12), run_id: "long" }], { calls });
    const { finding, notes } = await week(data);
    expect(notes).toEqual([]);
    expect(finding).toBe(
      "1 run cost $3.00 in the week to 31 March 2026. That is 200.0% more than the week before, when 1 run cost $1.00.",
    );
  });
});

it("the cache's saving is at the prices of the day", async () => {
  // In the price table, input to o3 falls from $10 to $2 a million on 10 June 2025, and cached input stays at $0.50.
  const used = { model: "o3", input_tokens: 0, cache_read_tokens: 1e6, output_tokens: 0 };
  const [before, after] = ["2025-06-01", "2025-07-01"].map((day) => ({
    agent: "a",
    task: day,
    ...used,
    started_at: `${day}T09:00:00Z`,
  }));
  const data = await dataOf([
    { ...before, cost_usd: 0.5 },
    { ...after, cost_usd: 0.5 },
  ]);
  expect((await usage(data)).days.map(({ cache_saving_usd }) => cache_saving_usd)).toEqual([9.5, 1.5]);
});

describe("options", () => {
  it("are checked by name, and one that is null counts as not given", async () => {
    const data = await dataOf(runsOf("a", "1 1", 1));
    await expect(quota(data, { agent: "a", buffer: 1 })).rejects.toThrow(/buffer/);
    expect(await quota(data, { agent: "a", buffer: null as any })).toMatchObject({ buffer: 0.25 });
  });
});
