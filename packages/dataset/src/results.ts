import type { Column } from "@mileage/schema";
import { columnsOf, findColumn, uniteColumns } from "./columns.ts";
import type { Db } from "./db.ts";
import { identifier } from "./sql.ts";

/** The columns of `runs` that only a merge needs. */
export const MERGE_COLUMNS = ["original_run_id", "import_origin"];

type Joined = "runs" | "agents" | "tasks";

/**
 * Makes `results`: a row for each run, with its agent's and its task's columns. The run's value wins.
 * `known` gives a table's columns, where the caller has them.
 */
export async function createResultsView(db: Db, known?: (table: Joined) => Column[]): Promise<void> {
  const sides: { table: Joined; columns: Column[] }[] = [];
  for (const table of ["runs", "agents", "tasks"] as const)
    sides.push({ table, columns: known?.(table) ?? (await columnsOf(db, table)) });
  // Runs may have a `status` of the user's own, which has nothing to do with a task's.
  const [runs, , tasks] = sides;
  if (runs && tasks && findColumn(runs.columns, "status"))
    tasks.columns = tasks.columns.filter(({ name }) => name !== "status");
  const columns = uniteColumns(...sides.map((side) => side.columns));
  const select = columns
    .filter(({ name }) => !MERGE_COLUMNS.includes(name))
    .map(({ name, type }) => {
      const holders = sides.filter(({ columns }) => findColumn(columns, name));
      const values = (name === "agent" || name === "task" ? holders.slice(0, 1) : holders).map(
        ({ table }) => `${table}.${identifier(name)}::${type}`,
      );
      return `${values.length > 1 ? `coalesce(${values.join(", ")})` : values.join("")} AS ${identifier(name)}`;
    });
  await db.query(`
    CREATE OR REPLACE VIEW results AS SELECT ${select.join(", ")}
    FROM runs LEFT JOIN agents ON runs.agent = agents.agent LEFT JOIN tasks ON runs.task = tasks.task`);
}
