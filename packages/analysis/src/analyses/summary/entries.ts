import { BY_AGENT, knownCostSql } from "@mileage/pricing";
import { inAny, packBits, unionOf, type TaskSet } from "../../estimators/pairings.ts";
import { QueryPlan, type Stratum, type AgentTally } from "../../measures/plan.ts";
import { runPlan } from "../../measures/tally.ts";
import type { MetricContext, MetricDefinition } from "../../metrics/definition.ts";
import type { GroupValue } from "../../answer.ts";
import { alignTasks, type TaskLists } from "../../scope/cells.ts";
import type { Coverage } from "../../scope/coverage.ts";
import { TASK_INDEX } from "../../scope/profile.ts";
import type { Selection } from "../../scope/selection.ts";
import { ALL_TOKENS, COUNTED, runningIn } from "../../scope/terms.ts";
import type { AgentSummary, Frontiers } from "./result.ts";
import { estimateOf, FRONTIER_METRICS, type Board, type BoardEntry } from "./board.ts";

type Counts = Pick<
  AgentSummary,
  | "tasks"
  | "runs"
  | "counted_runs"
  | "infra_errors"
  | "cancelled"
  | "runs_in_progress"
  | "costed_runs"
  | "total_cost_usd"
  | "total_is_lower_bound"
>;

function countsIn(
  plan: QueryPlan,
  { profile, calls, data }: MetricContext["selection"],
): (tally: AgentTally) => Counts {
  const known = profile.has("calls.run_id")
    ? knownCostSql((aggregate) => plan.perRun(`(FROM ${calls} WHERE ${BY_AGENT})`, aggregate))
    : null;
  const usd = known?.usd ?? "cost_usd";
  const runs = plan.total(`sum(${plan.perTask("count", "1")})`);
  const costed = plan.total(`sum(${plan.perTask("count", "cost_usd")})`);
  const adding = plan.total(`sum(${plan.perTask("count", usd)})`);
  const spent = plan.total(`fsum(${plan.perTask("avg", usd)} * ${plan.perTask("count", usd)})`);
  const exact = known
    ? plan.total(`sum(${plan.perTask("count", `nullif(${known.isLowerBound}, true)`)})`)
    : costed;
  const running = data.writing
    ? plan.total(`sum(${plan.perTask("count", `nullif(${runningIn(data)}, false)`)})`)
    : () => 0;
  return ({ counted, leftOut }) => {
    const all = [...counted, ...leftOut];
    const stopped = (stop: string): Stratum[] => leftOut.filter(({ left_out }) => left_out === stop);
    return {
      tasks: counted.reduce((sum, { tasks }) => sum + tasks, 0),
      runs: runs(all),
      counted_runs: counted.reduce((sum, { tasks, trials }) => sum + tasks * trials, 0),
      infra_errors: runs(stopped("infra_error")),
      cancelled: runs(stopped("cancelled")) - running(leftOut),
      runs_in_progress: running(leftOut),
      costed_runs: costed(counted),
      total_cost_usd: adding(all) > 0 ? spent(all) : null,
      total_is_lower_bound: adding(all) > 0 && exact(all) < runs(all),
    };
  };
}

export interface Group extends Board {
  value: GroupValue;
  /** How many tasks have a run that counts. */
  tasks: number;
  /** Of a group that is split from others, it numbers only the group's own tasks. */
  coverage: Coverage[];
}

/** The rate is NaN for tasks with no verdict. */
const setsOf = ({ counted }: AgentTally): TaskSet[] =>
  counted.map(({ passes, trials, members = "" }) => ({ rate: passes / trials, members: packBits(members) }));

type FrontierMeasure = keyof Frontiers;

const OF_A_RUN: Record<FrontierMeasure, string> = { cost: "cost_usd", time: "wall_s", tokens: ALL_TOKENS };

/** Replaces the entries' means with their results on each task. */
async function readByTask(
  selection: Selection,
  groups: readonly Group[],
  measures: readonly FrontierMeasure[],
  by = "NULL",
): Promise<void> {
  const names = ["rate", ...measures] as const;
  const { repeats, leavesOut } = selection.profile;
  const cells = names.map((name) => {
    const value = `(${name === "rate" ? "passed" : OF_A_RUN[name]})::DOUBLE`;
    return `${repeats ? `avg(${value})` : value} AS _${name}`;
  });
  const rows = await selection.query<TaskLists<(typeof names)[number], number> & { _group: GroupValue }>(`
    SELECT _group, agent, list(_index) AS tasks, ${names.map((name) => `list(_${name}) AS "${name}"`).join(", ")}
    FROM (
      SELECT ${by} AS _group, agent, task, ${cells.join(", ")}
      FROM ${selection.runs(by)} WHERE ${leavesOut ? COUNTED : "true"} ${repeats ? "GROUP BY 1, 2, 3" : ""})
    JOIN ${TASK_INDEX} USING (task) WHERE _rate IS NOT NULL GROUP BY _group, agent`);
  for (const { value, entries } of groups) {
    const own = rows.filter(({ _group }) => _group === value);
    const { figures } = alignTasks(own, names);
    const byAgent = new Map(own.map(({ agent }, index) => [agent, figures[index]]));
    for (const entry of entries) Object.assign(entry, byAgent.get(entry.summary.agent));
  }
}

/** Other prices can leave a run without the cost that it had. */
export const planFor = ({ profile, settings }: Selection): QueryPlan =>
  new QueryPlan(profile.repeats, settings.prices ? undefined : profile.isComplete);

/** Every agent's own figures, in one group or split `by` some SQL. `width` is the most tasks in a group. */
export async function readEntries(
  context: MetricContext,
  metrics: readonly MetricDefinition[],
  source: { by?: string; width: number },
  plan = planFor(context.selection),
): Promise<Group[]> {
  const { selection } = context;
  const counts = countsIn(plan, selection);
  const readers = metrics.map((metric) => ({ id: metric.id, read: metric.measure(context)(plan) }));
  const measures = (Object.keys(OF_A_RUN) as FrontierMeasure[]).filter((name) =>
    metrics.some(({ id }) => id === FRONTIER_METRICS[name]),
  );
  const measured = measures.map((name) =>
    plan.total(`count_if(${plan.perTask("count", OF_A_RUN[name])} > 0)`),
  );
  const costedVerdicts = plan.total(`count(${plan.perTask("avg", plan.beside("cost_usd", "passed"))})`);
  const entryOf = (tally: AgentTally, sets: readonly TaskSet[] = []): BoardEntry => {
    const summary: AgentSummary = {
      ...selection.roster.named(tally.agent),
      ...counts(tally),
      subscription: selection.roster.row(tally.agent).billing === "subscription",
      on_frontier: false,
      tier: null,
      unranked: null,
      pass_rate: null,
      mean_cost_usd: null,
      cost_per_success_usd: null,
      share_of_best_pass_rate: null,
      share_of_best_cost: null,
      ...Object.fromEntries(readers.map(({ id, read }) => [id, read(tally)])),
    };
    const mean = (metric: string): Float64Array => Float64Array.of(estimateOf(summary, metric)?.value ?? NaN);
    const { cost, time, tokens } = FRONTIER_METRICS;
    const rates = sets.filter(({ rate }) => !Number.isNaN(rate));
    return {
      summary,
      rates,
      rate: mean("pass_rate"),
      cost: mean(cost),
      time: mean(time),
      tokens: mean(tokens),
    };
  };
  const tallied = new Map<GroupValue, AgentTally[]>();
  for (const tally of await runPlan(selection, plan, source))
    tallied.set(tally.group, [...(tallied.get(tally.group) ?? []), tally]);
  const groups = [...tallied].map(([value, tallies]): Group => {
    const sets = tallies.map(setsOf);
    const entries = tallies.map((tally, index) => entryOf(tally, sets[index]));
    const judged = tallies.filter(({ counted }) => counted.some(({ trials }) => trials > 0));
    const all = inAny(entries.flatMap(({ rates }) => rates.map(({ members }) => members)));
    const complete = ({ counted }: AgentTally): boolean =>
      counted.every(({ trials }) => trials > 0) &&
      counted.reduce((sum, { tasks }) => sum + tasks, 0) === all &&
      measured.every((tasks) => [0, all].includes(tasks(counted)));
    const even = judged.length < 2 || judged.every(complete);
    const coverage = judged.map((tally) => ({
      agent: tally.agent,
      members: unionOf(entries[tallies.indexOf(tally)]?.rates.map(({ members }) => members) ?? []),
      costed: costedVerdicts(tally.counted) > 0,
    }));
    return { value, entries, even, coverage, tasks: inAny(sets.flat().map(({ members }) => members)) };
  });
  const uneven = groups.filter(({ even }) => !even);
  if (uneven.length > 0) await readByTask(selection, uneven, measures, source.by);
  return groups;
}
