import type { Estimate } from "@mileage/schema";
import {
  estimateAmount,
  estimateCount,
  estimateDifference,
  estimateMean,
  estimateRate,
  estimateRatio,
} from "../estimators/intervals.ts";
import { addTo, emptySums, type Sums } from "../estimators/sums.ts";
import type { Measure, QueryPlan, AgentTally } from "./plan.ts";

type RunPlan = Pick<QueryPlan, "perRun">;

/** SQL for a number or a truth value for each run, which is null where it is unknown. */
export type Value = string | ((plan: RunPlan) => string);

export const sqlOf = (value: Value, plan: RunPlan): string =>
  typeof value === "string" ? value : value(plan);

/** A value for each run, from its rows in another table. */
export const across =
  (relation: string, aggregate: string): Value =>
  (plan) =>
    plan.perRun(relation, aggregate);

function sumsOver(plan: QueryPlan, cell: string): (tally: AgentTally) => Sums {
  const count = plan.total(`count(${cell})`);
  const sum = plan.total(`fsum(${cell})`);
  const squares = plan.total(`sum((${cell}) * (${cell}))`);
  return ({ counted }) => ({ count: count(counted), sum: sum(counted), squares: squares(counted) });
}

function meanOfTasks(estimate: (tasks: Sums) => Estimate | null): (value: Value) => Measure {
  return (value) => (plan) => {
    const sums = sumsOver(plan, plan.perTask("avg", sqlOf(value, plan)));
    return (tally) => estimate(sums(tally));
  };
}

/** The mean of a value that is never negative. */
export const amount = meanOfTasks(estimateAmount);

/** The mean number of events. */
export const events = meanOfTasks(estimateCount);

/** The mean of a value from −1 to 1. */
export const difference = meanOfTasks(estimateDifference);

/** The mean of any number. */
export const mean =
  (value: Value): Measure =>
  (plan) => {
    const cell = plan.perTask("avg", sqlOf(value, plan));
    const [sums, negatives] = [sumsOver(plan, cell), plan.total(`count_if(${cell} < 0)`)];
    return (tally) => (negatives(tally.counted) > 0 ? estimateMean : estimateAmount)(sums(tally));
  };

/** The mean of a value from 0 to 1. */
export const rate =
  (value: Value): Measure =>
  (plan) => {
    const sql = sqlOf(value, plan);
    const sums = sumsOver(plan, plan.perTask("avg", sql));
    const runs = plan.total(`sum(${plan.perTask("count", sql)})`);
    return (tally) => estimateRate(sums(tally), runs(tally.counted));
  };

/** One mean over another, on the runs that have both. */
export const ratio =
  (topValue: Value, bottomValue: Value): Measure =>
  (plan) => {
    const [topSql, bottomSql] = [sqlOf(topValue, plan), sqlOf(bottomValue, plan)];
    const beside = (value: string, other: string): string => plan.perTask("avg", plan.beside(value, other));
    const cells = [beside(topSql, bottomSql), beside(bottomSql, topSql)] as const;
    const [top, bottom] = [sumsOver(plan, cells[0]), sumsOver(plan, cells[1])];
    const products = plan.total(`sum(${cells.toSorted().join(" * ")})`);
    return (tally) =>
      estimateRatio({ top: top(tally), bottom: bottom(tally), products: products(tally.counted) });
  };

/** Between the runs of one task: the standard deviation over the mean. */
export const spread =
  (value: string): Measure =>
  (plan) => {
    const cell = `${plan.perTask("stddev_samp", value)} / nullif(${plan.perTask("avg", value)}, 0)`;
    const sums = sumsOver(plan, cell);
    return (tally) => estimateAmount(sums(tally));
  };

/** A rate that follows from each task's passes and trials, on the tasks with at least `k` trials. */
export const ofAttempts =
  (k: number, chance: (passes: number, trials: number, k: number) => number): Measure =>
  () =>
  ({ counted }) => {
    const sums = emptySums();
    let draws = 0;
    for (const { passes, trials, tasks } of counted) {
      if (trials < k) continue;
      addTo(sums, chance(passes, trials, k), tasks);
      draws += (tasks * trials) / k;
    }
    return estimateRate(sums, draws);
  };
