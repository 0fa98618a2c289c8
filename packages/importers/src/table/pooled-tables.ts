import type { RunRow } from "@mileage/schema";
import { namesSetup } from "./grouping.ts";
import type { TablePlan } from "./plan.ts";

const MONTHS =
  "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?";
/** What tells the files of repeats apart: `run-2/results.csv`, or a date. */
const COUNTERS = new RegExp(`[\\da-f-]{8,}|\\d+|(?<![a-z])(${MONTHS})(?![a-z])`, "gi");

const valueIn = ({ table, profiles }: TablePlan, header: string): string | undefined => {
  const { values } = profiles[table.headers.indexOf(header)] ?? {};
  return values?.size === 1 ? [...values.keys()][0] : undefined;
};

/** Notices where one agent's runs of a task come from several tables, which may each be of another setup. */
export class PooledTables {
  /** By agent and task, the first table that has it. */
  readonly #first = new Map<string, TablePlan>();
  readonly #compared = new Map<TablePlan, Set<TablePlan>>();
  readonly #warn: (message: string) => void;
  readonly #causes = new Set<string>();

  constructor(warn: (message: string) => void) {
    this.#warn = warn;
  }

  add(plan: TablePlan, runs: readonly RunRow[]): void {
    const compared = this.#compared.get(plan) ?? new Set([plan]);
    this.#compared.set(plan, compared);
    for (const { agent, task } of runs) {
      const first = this.#first.get(`${agent}\x1f${task}`);
      if (!first) this.#first.set(`${agent}\x1f${task}`, plan);
      else if (compared.size < compared.add(first).size) this.#compare(first, plan, agent);
    }
  }

  #compare(first: TablePlan, plan: TablePlan, agent: string): void {
    const [a, b] = [first.table.file, plan.table.file];
    const column = plan.table.headers.filter(namesSetup).find((header) => {
      const [theirs, ours] = [valueIn(first, header), valueIn(plan, header)];
      return theirs !== undefined && ours !== undefined && theirs !== ours;
    });
    if (!column && a.replace(COUNTERS, "") === b.replace(COUNTERS, "")) return;
    if (this.#causes.size === this.#causes.add(column ?? "").size) return;
    const pooled = `Runs of "${agent}" on the same tasks are in ${a} and in ${b}, and are pooled as repeated attempts.`;
    const differ =
      column && ` They differ in "${column}" (${valueIn(first, column)}, ${valueIn(plan, column)}).`;
    const own = plan.table.headers[plan.mapping.get("agent")?.index ?? -1];
    const remedy =
      column && plan.layout === "runs" && !plan.options.interactive
        ? `import into a new dataset with --map "agent=${own ? `${own}+` : ""}${column}"`
        : "give the agents of each table names of their own";
    this.#warn(`${pooled}${differ ?? ""} If they are different setups, ${remedy}.`);
  }
}
