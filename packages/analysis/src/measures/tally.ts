import type { Row } from "@mileage/dataset";
import type { Estimate } from "@mileage/schema";
import type { GroupValue } from "../answer.ts";
import { TASK_INDEX } from "../scope/profile.ts";
import type { Selection } from "../scope/selection.ts";
import { COUNTED, LEFT_OUT } from "../scope/terms.ts";
import { keyOf, QueryPlan, type Measure, type Stratum, type AgentTally } from "./plan.ts";

export interface TallySource {
  /** A subquery with agent, task, stop and passed, and the columns that `using` names. By default, the runs. */
  rows?: (using: string) => string;
  /** SQL for a value by which to split each agent. */
  by?: string;
  /** Asks for each stratum's `members`. It is the most tasks that a group can have. */
  width?: number;
  /** False where no agent has two rows of a task in one group, which saves grouping by task. */
  repeats?: boolean;
}

function rowsOf(selection: Selection, plan: QueryPlan, { rows = selection.runs, by }: TallySource): string {
  const followUps = plan.followUps.map(({ query }) => query("", []));
  const using = [by, ...plan.cells.keys(), ...followUps].join(" ");
  const parts = [...plan.parts].map(
    ([relation, { columns }]) =>
      `LEFT JOIN (SELECT run_id, ${columns.selected.join(", ")} FROM ${relation} GROUP BY run_id) USING (run_id)`,
  );
  return `(SELECT *, ${by ?? "NULL"} AS _group FROM ${rows(using)} ${parts.join(" ")})`;
}

/** Within a group its own tasks are numbered, which keeps `members` short however many groups there are. */
function numbered(rows: string, grouped: boolean): string {
  if (!grouped) return `${rows} JOIN ${TASK_INDEX} USING (task)`;
  return `(SELECT *, (dense_rank() OVER (PARTITION BY _group ORDER BY task) - 1)::INT AS _index FROM ${rows})`;
}

function strataQuery(plan: QueryPlan, rows: string, { by, width }: TallySource, leavesOut: boolean): string {
  const passes = plan.perTask("count", "CASE WHEN passed THEN 1 END");
  const trials = plan.perTask("count", "passed");
  const keys = ["agent", ...(by ? ["_group"] : [])];
  const leftOut = leavesOut ? [`${LEFT_OUT} AS left_out`] : [];
  const cells = [...keys, "task", ...leftOut, ...plan.cells.selected];
  const members = width ? [`bitstring_agg(_index, 0, ${width})::VARCHAR AS members`] : [];
  const totals = [`${passes} AS passes`, `${trials} AS trials`, "count(*) AS tasks", ...plan.totals.selected];
  const byTask = `(SELECT ${cells.join(", ")} FROM ${rows} ${plan.repeats ? "GROUP BY ALL" : ""})`;
  const strata = (from: string): string => `
    SELECT ${[...keys, leavesOut ? "left_out" : "NULL AS left_out", ...totals, ...members].join(", ")}
    FROM ${width ? numbered(from, by !== undefined) : from} GROUP BY ALL`;
  const order = `ORDER BY ${by ? "_group, " : ""}agent, left_out, passes, trials`;
  if (!plan.rider) return `${strata(byTask)} ${order}`;
  const rider = plan.rider.query(leavesOut ? "(FROM _cells WHERE left_out IS NULL)" : "_cells");
  return `WITH _cells AS MATERIALIZED ${byTask} ${strata("_cells")}
    UNION ALL BY NAME SELECT _rider FROM (${rider}) _rider ${order}`;
}

/** Runs a plan. Tallies come in the order of their groups. */
export async function runPlan(
  selection: Selection,
  plan: QueryPlan,
  source: TallySource,
): Promise<AgentTally[]> {
  const rows = rowsOf(selection, plan, source);
  const byKey = new Map<string, AgentTally>();
  for (const stratum of await selection.query<Stratum>(
    strataQuery(plan, rows, source, selection.profile.leavesOut),
  )) {
    if (stratum._rider) {
      plan.rider?.rows.push(stratum._rider as Row);
      continue;
    }
    const [agent, group] = [String(stratum.agent), (stratum._group ?? null) as GroupValue];
    const tally = byKey.get(keyOf(agent, group)) ?? { agent, group, counted: [], leftOut: [] };
    byKey.set(keyOf(agent, group), tally);
    (stratum.left_out === null ? tally.counted : tally.leftOut).push(stratum);
  }
  const tallies = [...byKey.values()];
  const answers = new Map<string, Row[]>();
  for (const followUp of plan.followUps) {
    const sql = followUp.query(
      selection.profile.leavesOut ? `(FROM ${rows} WHERE ${COUNTED})` : rows,
      tallies,
    );
    const answer = answers.get(sql) ?? (await selection.query(sql));
    answers.set(sql, answer);
    for (const row of answer) {
      const key = keyOf(row.agent, row._group);
      if (!followUp.rows.get(key)?.push(row)) followUp.rows.set(key, [row]);
    }
  }
  return tallies;
}

export type Measured<Id extends string> = Record<Id, Estimate | null> & {
  agent: string;
  group: GroupValue;
  /** The source's rows that count. */
  rows: number;
};

/** Some measures for each agent, over rows that need not be runs. */
export async function measureAll<Id extends string>(
  selection: Selection,
  source: TallySource,
  measures: Record<Id, Measure>,
): Promise<Measured<Id>[]> {
  const plan = new QueryPlan(source.repeats ?? true);
  const rows = plan.total(`sum(${plan.perTask("count", "1")})`);
  const readers = Object.entries<Measure>(measures).map(([id, measure]) => [id, measure(plan)] as const);
  const tallies = await runPlan(selection, plan, source);
  return tallies
    .filter(({ counted }) => counted.length > 0)
    .map((tally) => ({
      ...(Object.fromEntries(readers.map(([id, read]) => [id, read(tally)])) as Record<Id, Estimate | null>),
      agent: tally.agent,
      group: tally.group,
      rows: rows(tally.counted),
    }));
}
