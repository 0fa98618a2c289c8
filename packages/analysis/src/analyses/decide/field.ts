import { literal } from "@mileage/dataset";
import { inAny } from "../../estimators/pairings.ts";
import { sumsOf, varianceOf, type Sums } from "../../estimators/sums.ts";
import type { QueryPlan } from "../../measures/plan.ts";
import type { AgentCells } from "../../scope/cells.ts";
import { amongTasks, judgedRuns, sharingTasks, type Coverage } from "../../scope/coverage.ts";
import type { DatasetProfile } from "../../scope/profile.ts";
import type { Selection } from "../../scope/selection.ts";

/** An agent's figures on each of the field's tasks, or blocks of tasks. NaN marks what is unknown. */
export interface FieldAgent extends AgentCells {
  interventions: Float64Array;
  wall: Float64Array;
  /** The tasks on which it has a cost. */
  costed: number;
}

/** The agents that are compared, on the tasks on which all of them have a verdict. */
export interface Field {
  agents: FieldAgent[];
  tasks: number;
  /** The tasks in the order of the figures. Null where they are so many that the figures are of blocks. */
  names: string[] | null;
  /** The runs behind the figures, as a subquery. */
  runs(using?: string): string;
  /** Agents with verdicts that share too few tasks with these. */
  apart: string[];
}

/** With more tasks than this, DuckDB adds them up in random blocks, which then stand in for tasks. */
const MOST_TASKS = 2000;
const BLOCKS = 128;

const FIGURES = {
  rate: ["passed", "passed::INT"],
  cost: ["cost_usd", "cost_usd"],
  interventions: ["interventions", "interventions"],
  wall: ["wall_s", "wall_s"],
  accepted: ["gate_passed", "coalesce(gate_passed, passed)::INT"],
  delivered: ["gate_passed", "passed::INT * coalesce(gate_passed, true)::INT"],
} as const;
type Figure = keyof typeof FIGURES;

type Lists = Partial<Record<Figure | `${Figure}_tasks`, (number | null)[]>>;
type AgentLists = Lists & { agent: string; units: string[]; trials: number[]; gated: boolean };

const figuresOf = ({ has }: DatasetProfile, timed: boolean): Figure[] =>
  (Object.keys(FIGURES) as Figure[]).filter(
    (name) => name === "rate" || (has(FIGURES[name][0]) && (timed || name !== "wall")),
  );

const GATED = "gate_passed IS NOT NULL AND coalesce(interventions, 0) = 0";

/** Lists of numbers come as text, which is several times quicker to take from DuckDB than a value at a time. */
type AgentText = Pick<AgentLists, "agent" | "gated"> & Record<string, unknown>;

/** From a row for each agent and task, a row for each agent, with a sum and a count of each figure for each unit. */
function listsSql(cells: string, figures: Figure[], blocks: boolean): string {
  const columns = figures.flatMap((name) => [name, `${name}_tasks`]);
  return `
    SELECT agent, list(unit)${blocks ? "::VARCHAR" : ""} AS units, bool_and(gated) AS gated,
      ${[...columns, "trials"].map((name) => `list(${name})::VARCHAR AS ${name}`).join(", ")}
    FROM (
      SELECT agent, ${blocks ? `hash(task) % ${BLOCKS}` : "task"} AS unit, bool_and(gated) AS gated,
        sum(trials)::INT AS trials,
        ${figures.map((name) => `fsum(${name}) AS ${name}, count(${name})::INT AS ${name}_tasks`).join(", ")}
      FROM (${cells}) GROUP BY 1, 2)
    GROUP BY agent`;
}

function cellsSql({ repeats, has }: DatasetProfile, runs: string, figures: Figure[]): string {
  const over = (aggregate: string, value: string): string => (repeats ? `${aggregate}(${value})` : value);
  return `
    SELECT agent, task, ${over("sum", "1")} AS trials, ${over("bool_and", has("gate_passed") ? GATED : "false")} AS gated,
      ${figures.map((name) => `${over("avg", `(${FIGURES[name][1]})::DOUBLE`)} AS ${name}`).join(", ")}
    FROM ${runs} ${repeats ? "GROUP BY agent, task" : ""}`;
}

/** Every agent's untimed figures in blocks of all its tasks. They are the field's, unless it leaves tasks out. */
export type AgentBlocks = readonly AgentText[];

/** Has a plan that groups many runs by task add them up in blocks too. The list fills when the plan is run. */
export function blocksIn(plan: QueryPlan, profile: DatasetProfile): AgentBlocks | undefined {
  if (!profile.repeats || profile.tasks <= MOST_TASKS) return undefined;
  const judged = (value: string): string => plan.beside(value, "passed");
  const figures = figuresOf(profile, false);
  const trials = plan.perTask("count", "passed");
  const gated = profile.has("gate_passed")
    ? `${plan.perTask("count", judged(`nullif(${GATED}, false)`))} = ${trials}`
    : "false";
  const values = figures.map((name) =>
    name === "rate"
      ? `${plan.perTask("count", "CASE WHEN passed THEN 1 END")} / ${trials} AS rate`
      : `${plan.perTask("avg", judged(FIGURES[name][1]))} AS ${name}`,
  );
  const select = `SELECT agent, task, ${trials} AS trials, ${gated} AS gated, ${values.join(", ")}`;
  return plan.overTasks((cells) => listsSql(`${select} FROM ${cells} WHERE ${trials} > 0`, figures, true));
}

/** They are sorted here, since DuckDB takes far longer to sort each list. */
function listsOf({ agent, gated, ...columns }: AgentText): AgentLists {
  const parsed = (list: unknown): unknown[] =>
    typeof list === "string" ? JSON.parse(list.replace(/NULL|-?nan|-?inf/g, "null")) : (list as string[]);
  const units = parsed(columns.units).map(String);
  const order = [...units.keys()].sort((a, b) => ((units[a] ?? "") < (units[b] ?? "") ? -1 : 1));
  const sorted = Object.entries(columns).map(([name, list]) => {
    const values = name === "units" ? units : parsed(list);
    return [name, order.map((place) => values[place])];
  });
  return { agent, gated, ...Object.fromEntries(sorted) };
}

const total = (values: readonly (number | null)[] = []): number =>
  values.reduce((sum: number, value) => sum + (value ?? 0), 0);

/** Blocks differ in size. These values have the tasks' own mean, and the variance that blocks of one size would. */
function valuesOf(lists: AgentLists, name: Figure, blocks: boolean): Float64Array {
  const [sums = [], counts = []] = [lists[name], lists[`${name}_tasks`]];
  const values = new Float64Array(lists.units.length);
  const [mean, size] = [total(sums) / total(counts), total(counts) / values.length];
  for (let unit = 0; unit < values.length; unit++)
    values[unit] = blocks
      ? mean + ((sums[unit] ?? 0) - (counts[unit] ?? 0) * mean) / size
      : (sums[unit] ?? NaN);
  return values;
}

function agentOf(lists: AgentLists, blocks: boolean): FieldAgent {
  const values = (name: Figure): Float64Array => valuesOf(lists, name, blocks);
  return {
    agent: lists.agent,
    gated: lists.gated,
    costed: total(lists.cost_tasks),
    trials: Float64Array.from(lists.trials),
    rate: values("rate"),
    cost: values("cost"),
    interventions: values("interventions"),
    wall: values("wall"),
    accepted: values(lists.accepted ? "accepted" : "rate"),
    delivered: values(lists.delivered ? "delivered" : "rate"),
  };
}

/** The sums that the tasks themselves would give, from the values of tasks or of blocks. */
export function taskSums(values: Float64Array, { names, tasks }: Field): Sums {
  const sums = sumsOf(values);
  if (names || sums.count === 0) return sums;
  const [mean, variance] = [sums.sum / sums.count, (varianceOf(sums) * tasks) / sums.count];
  return { count: tasks, sum: mean * tasks, squares: tasks * mean ** 2 + (tasks - 1) * variance };
}

/** `enters` says whether an agent can be a candidate at all, so that one that cannot costs the others no tasks. */
export async function readField(
  selection: Selection,
  coverage: readonly Coverage[],
  enters: (agent: string, costed: boolean) => boolean,
  timed: boolean,
  known?: AgentBlocks,
): Promise<Field> {
  const entrants = coverage.filter(({ agent, costed }) => enters(agent, costed));
  const { agents, shared } = sharingTasks(entrants);
  const tasks = inAny([shared]);
  const conditions = ["true"];
  if (agents.length < coverage.length)
    conditions.push(`agent IN (${["NULL", ...agents.map(({ agent }) => literal(agent))].join(", ")})`);
  const narrowed = tasks < inAny(agents.map(({ members }) => members));
  if (narrowed) conditions.push(amongTasks(shared));
  const runs = (using?: string): string =>
    `(FROM ${judgedRuns(selection, using)} WHERE ${conditions.join(" AND ")})`;
  const blocks = tasks > MOST_TASKS;
  const figures = figuresOf(selection.profile, timed);
  const rows =
    known && blocks && !narrowed && !timed
      ? coverage
          .filter((one) => agents.includes(one))
          .flatMap(({ agent }) => known.filter((row) => row.agent === agent))
      : await selection.query<AgentText>(
          `${listsSql(cellsSql(selection.profile, runs(), figures), figures, blocks)} ORDER BY agent`,
        );
  const lists = rows.map(listsOf);
  return {
    agents: lists.map((one) => agentOf(one, blocks)),
    tasks,
    names: blocks ? null : (lists[0]?.units ?? []),
    runs,
    apart: entrants.filter((one) => !agents.includes(one)).map(({ agent }) => agent),
  };
}
