import { countRows, identifier, queryOne, type Dataset } from "@mileage/dataset";
import { PART_TABLES, TABLES, type AgentRow, type Manifest, type TableName } from "@mileage/schema";
import { UNCOUNTED } from "./terms.ts";

/** What is true of a whole dataset, whatever the filter. It lets analyses skip work. */
export interface DatasetProfile {
  /** Takes `table.column`, or a column of `results`. False only where the column holds no value. */
  has(column: string): boolean;
  /** Takes one of our columns of `runs`. True only where every run has a value. */
  isComplete(column: string): boolean;
  /** The lower-case columns of `results` that need the agents or tasks table. */
  joined: string[];
  agents: AgentRow[];
  tasks: number;
  /** False where no agent has two runs of a task. */
  repeats: boolean;
  /** False where every run counts. */
  leavesOut: boolean;
  /** The names of which some have several versions. */
  versioned: ("agent" | "task")[];
}

/** Numbers the tasks from 0. */
export const TASK_INDEX = "(SELECT task, (row_number() OVER () - 1)::INT AS _index FROM tasks)";

/** In a column's statistics: no least value, or the greatest of its type, which is where the search for one starts. */
const NO_MINIMUM = /^\[Min: (NULL|inf|true|9223372036854775807|294247-|\\xFF)/;

/** DuckDB's statistics tell most empty columns from filled ones without reading a row. The rest are counted. */
async function columnsIn(
  data: Dataset,
  table: TableName,
): Promise<{ name: string; filled: boolean; complete?: boolean }[]> {
  // Runs' ids take longer to read than all the rest.
  const rows = table === "runs" ? "(SELECT * REPLACE ('' AS run_id) FROM runs)" : table;
  const [row] = await data.query<Record<string, string>>(`SELECT stats(COLUMNS(*)) FROM ${rows} LIMIT 1`);
  if (!row) return TABLES[table].columns.map(({ name }) => ({ name, filled: false }));
  const shares = Object.entries(row)
    .filter(([, stats]) => NO_MINIMUM.test(stats) && stats.includes("[Has Null: true, Has No Null: true]"))
    .map(([name]) => `count(${identifier(name)}) / count(*) AS ${identifier(name)}`);
  const values = shares.length > 0 ? await queryOne(data, `SELECT ${shares.join(", ")} FROM ${table}`) : {};
  return Object.entries(row).map(([name, stats]) => ({
    name: name.toLowerCase(),
    filled: values[name] !== 0 && !stats.includes("Has No Null: false]"),
    complete: values[name] === 1 || stats.includes("[Has Null: false,"),
  }));
}

async function exists(data: Dataset, query: string): Promise<boolean> {
  return (await data.query(`${query} LIMIT 1`)).length > 0;
}

async function hasRepeats(data: Dataset, tasks: number): Promise<boolean> {
  if (await exists(data, `SELECT 1 FROM runs WHERE attempt > 1`)) return true;
  return exists(
    data,
    `SELECT 1 FROM runs JOIN ${TASK_INDEX} USING (task) GROUP BY agent
     HAVING bit_count(bitstring_agg(_index, 0, ${tasks})) < count(*)`,
  );
}

async function readProfile(data: Dataset): Promise<DatasetProfile> {
  const filled = new Set<string>();
  const complete = new Set<string>();
  const joined: string[] = [];
  const parts = await data.query<{ name: TableName }>(
    PART_TABLES.map((table) => `(SELECT '${table}' AS name FROM ${table} LIMIT 1)`).join(" UNION ALL "),
  );
  for (const table of ["agents", "tasks", "runs", ...parts.map(({ name }) => name)] as const) {
    const describes = table === "agents" || table === "tasks";
    for (const column of await columnsIn(data, table)) {
      if (column.filled) filled.add(`${table}.${column.name}`);
      if (column.filled && (describes || table === "runs")) filled.add(column.name);
      if (column.complete && table === "runs") complete.add(column.name);
      if (describes && `${column.name}s` !== table) joined.push(column.name);
    }
  }
  const tasks = await countRows(data, "tasks");
  const versioned: DatasetProfile["versioned"] = [];
  for (const name of ["agent", "task"] as const) {
    const several = `SELECT 1 FROM (SELECT DISTINCT ${name}, ${name}_version FROM runs)
      GROUP BY ${name} HAVING count(${name}_version) > 1`;
    if (filled.has(`runs.${name}_version`) && (await exists(data, several))) versioned.push(name);
  }
  return {
    has: (column) => filled.has(column.toLowerCase()),
    isComplete: (column) => complete.has(column) && TABLES.runs.columns.some(({ name }) => name === column),
    joined,
    agents: await data.query<AgentRow>("FROM agents"),
    tasks,
    repeats: await hasRepeats(data, tasks),
    leavesOut: await exists(data, `SELECT 1 FROM runs WHERE ${UNCOUNTED}`),
    versioned,
  };
}

const profiles = new WeakMap<Dataset, { manifest: Manifest; profile: Promise<DatasetProfile> }>();

export async function profileOf(data: Dataset): Promise<DatasetProfile> {
  // A folder's dataset catches up with a writer when it is queried, and has a new manifest then.
  await data.query("SELECT 1");
  const kept = profiles.get(data);
  if (kept?.manifest === data.manifest) return kept.profile;
  const profile = readProfile(data);
  profiles.set(data, { manifest: data.manifest, profile });
  profile.catch(() => profiles.delete(data));
  return profile;
}
