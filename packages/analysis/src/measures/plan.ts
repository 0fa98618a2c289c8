import type { Row } from "@mileage/dataset";
import type { Estimate } from "@mileage/schema";
import type { GroupValue } from "../answer.ts";

/** An agent's tasks that went alike, with each of a plan's totals over them. */
export interface Stratum extends Row {
  /** The stop that leaves these runs out of rates and means. */
  left_out: string | null;
  /** For each of the tasks: its runs that passed, and those with a verdict. */
  passes: number;
  trials: number;
  tasks: number;
  /** Which tasks they are, as a 0 or a 1 for each. */
  members?: string;
}

/** One agent, in one group. */
export interface AgentTally {
  agent: string;
  group: GroupValue;
  counted: Stratum[];
  leftOut: Stratum[];
}

export type StrataTotal = (strata: readonly Stratum[]) => number;

/** A further query, for what does not add up. It reads `counted`, and returns `agent` and `_group`. */
export type FollowUp = (counted: string, tallies: readonly AgentTally[]) => string;

/** Tells a plan what it needs, and returns how to read the estimate once the plan has run. */
export type Measure = (plan: QueryPlan) => (tally: AgentTally) => Estimate | null;

export const keyOf = (agent: unknown, group: unknown): string => JSON.stringify([agent, group]);

/** What each aggregate comes to over a single row. */
const OF_ONE_RUN = {
  avg: (value: string) => `(${value})::DOUBLE`,
  sum: (value: string) => `(${value})::DOUBLE`,
  count: (value: string) => `((${value}) IS NOT NULL)::INT`,
  stddev_samp: () => "NULL::DOUBLE",
};

/** Gives each distinct piece of SQL one name. */
class Aliases extends Map<string, string> {
  name(prefix: string, sql: string): string {
    const alias = this.get(sql) ?? `${prefix}${this.size}`;
    this.set(sql, alias);
    return alias;
  }

  get selected(): string[] {
    return [...this].map(([sql, alias]) => `${sql} AS ${alias}`);
  }
}

/** Gathers what many measures need into one query, at three levels: the run, the task and the agent. */
export class QueryPlan {
  readonly parts = new Map<string, { prefix: string; columns: Aliases }>();
  readonly cells = new Aliases();
  readonly totals = new Aliases();
  readonly followUps: { query: FollowUp; rows: Map<string, Row[]> }[] = [];
  /** A further query on the values for each task, which shares the work of grouping them. */
  rider?: { query: (cells: string) => string; rows: Row[] };
  /** False where no task has two rows, so that nothing need be grouped by task. */
  readonly repeats: boolean;
  readonly #isComplete: (value: string) => boolean;

  /** Knowing the values that are never null lets measures share more of their work. */
  constructor(repeats: boolean, isComplete: (value: string) => boolean = () => false) {
    this.repeats = repeats;
    this.#isComplete = isComplete;
  }

  /** A value, on the runs that have the `other` too. */
  beside(value: string, other: string): string {
    return this.#isComplete(other) ? value : `CASE WHEN (${other}) IS NOT NULL THEN ${value} END`;
  }

  /** A value for each run: an aggregate over its rows in a relation that has `run_id`. */
  perRun(relation: string, aggregate: string): string {
    const part = this.parts.get(relation) ?? { prefix: `_part${this.parts.size}_`, columns: new Aliases() };
    this.parts.set(relation, part);
    return part.columns.name(part.prefix, aggregate);
  }

  /** A value for each of an agent's tasks, from a value for each run. */
  perTask(aggregate: keyof typeof OF_ONE_RUN, value: string): string {
    if (aggregate === "count" && this.#isComplete(value)) return this.perTask("count", "1");
    const argument = aggregate === "count" ? value : `(${value})::DOUBLE`;
    return this.cells.name(
      "_cell",
      this.repeats ? `${aggregate}(${argument})` : OF_ONE_RUN[aggregate](value),
    );
  }

  /** An aggregate over tasks that adds up: a sum or a count. */
  total(aggregate: string): StrataTotal {
    const alias = this.totals.name("_total", aggregate);
    return (strata) => strata.reduce((sum, stratum) => sum + Number(stratum[alias] ?? 0), 0);
  }

  /** The query reads `agent`, `task` and the values of `perTask`, for the runs that count. A plan takes one. */
  overTasks<Result>(query: (cells: string) => string): Result[] {
    this.rider = { query, rows: [] };
    return this.rider.rows as Result[];
  }

  followUp<Result>(query: FollowUp): (tally: AgentTally) => Result[] {
    const rows = new Map<string, Row[]>();
    this.followUps.push({ query, rows });
    return ({ agent, group }) => (rows.get(keyOf(agent, group)) ?? []) as Result[];
  }
}
