import { identifier, literal, queryOne, type Db, type Stage } from "@mileage/dataset";
import { pathLiteral } from "@mileage/dataset/node";
import type { ImportReport } from "../report.ts";
import type { InputFile } from "../importer.ts";
import { pooledSetups, setupCandidates, type Setups } from "../table/setups.ts";
import { isTotal, isUnknown } from "../table/words.ts";
import { plainTable, type PlainTable } from "./plain-table.ts";
import { originOf, type FileOrigin } from "../origin.ts";
import { table as tableImporter } from "../formats/table.ts";
import { zeroCostWarning } from "@mileage/pricing";
import { failureByStopSql, runIdSql } from "@mileage/schema";
import { cellType, columnSql, isTidySql } from "./bulk-columns.ts";
import type { FileImportOptions } from "../import.ts";

/** Below this the full reader is quick enough. */
export const BULK_BYTES = 2 * 1024 * 1024;

/** About so many runs, of at least so many tasks, show how a table's runs are grouped. */
const SAMPLE = { runs: 10_000, tasks: 10 };

interface BulkFacts {
  runs: number;
  zeros: number;
  first_attempt: number | null;
  /** Rows with the id of an earlier one, or where there are no ids or attempts, with its agent and task. */
  repeats: number;
  /** Rows that the full reader would price, refuse or tell apart. */
  odd: number;
}

/** A field's column in `bulk`, or NULL where the table has none. */
type FieldSql = (name: string) => string;

async function load(db: Db, path: string, { delimiter, width, columns }: PlainTable): Promise<void> {
  const cells = Array.from({ length: width }, (_, index) => {
    const column = columns.find((known) => known.index === index);
    return `c${index}: '${column ? cellType(column) : "VARCHAR"}'`;
  });
  await db.query(`CREATE TEMP TABLE bulk AS SELECT ${columns.map(columnSql).join(", ")} FROM read_csv(${pathLiteral(path)},
    auto_detect = false, hive_partitioning = false, compression = 'none', header = true, delim = ${literal(delimiter)},
    quote = '"', escape = '"', columns = {${cells.join(", ")}})`);
}

/** Whether each agent, or each task, has a name as it should be and one value for each of its fields. */
async function gather(db: Db, { columns }: PlainTable, key: "agent" | "task"): Promise<boolean> {
  const fields = columns.filter(({ table }) => table === `${key}s`).map(({ name }) => identifier(name));
  const values = fields.map((name) => `, min(${name}) AS ${name}`).join("");
  const varies = ["false", ...fields.map((name) => `min(${name}) != max(${name})`)].join(" OR ");
  await db.query(
    `CREATE TEMP TABLE bulk_${key}s AS SELECT ${key}${values}, ${varies} AS varies FROM bulk GROUP BY 1`,
  );
  // A row for each name is slow to fetch, and a tidy name holds no carriage return.
  const found = await queryOne<{ odd: boolean | null; names: string | null }>(
    db,
    `
    SELECT bool_or(${key} IS NULL OR varies OR NOT ${isTidySql(key)}) AS odd,
      string_agg(${key}, chr(13)) FILTER (length(${key}) < 20) AS names FROM bulk_${key}s`,
  );
  return !found.odd && !found.names?.split("\r").some((name) => isTotal(name) || name.toLowerCase() === key);
}

async function factsOf(db: Db, field: FieldSql, priced: boolean): Promise<BulkFacts | undefined> {
  const zero = `${field("cost_usd")} = 0 AND ${field("model_calls")} IS DISTINCT FROM 0`;
  const hasTokens = `coalesce(${field("input_tokens")}, ${field("output_tokens")}) IS NOT NULL`;
  const key = ["run_id", "attempt"].filter((name) => field(name) !== "NULL");
  const odd = [
    `coalesce(${field("cost_usd")}, 0) = 0 AND ${hasTokens}`,
    `${zero} AND (${priced} OR ${field("cost_source")} IS NOT NULL)`,
    ...key.map((name) => `${name} IS NULL`),
  ];
  const ours = key.includes("run_id") ? "regexp_full_match(run_id, '[0-9a-f]{20}')" : "false";
  const identity = `CASE WHEN ${ours} THEN hash(${field("run_id")}) ELSE hash(agent, task, ${[...key, field("try")].join(", ")}) END`;
  const [facts] = await db.query<BulkFacts>(`
    SELECT count(*) AS runs, count(*) FILTER (${zero}) AS zeros, min(${field("attempt")}) AS first_attempt,
      count(*) - count(DISTINCT ${identity}) AS repeats,
      count(*) FILTER (${odd.join(" OR ")}) + ${key.length > 0 ? "repeats" : 0} AS odd
    FROM bulk`);
  return facts;
}

async function setupsOf(db: Db, { plan, columns }: PlainTable, runs: number): Promise<Setups | null> {
  const candidates = setupCandidates(plan);
  if (candidates.length === 0) return null;
  const names = candidates.map((index) => columns.find((column) => column.index === index)?.name ?? "");
  const cells = names.map((name, at) => `${identifier(name)} AS c${at}`);
  const tasks = `greatest(${SAMPLE.tasks}, (SELECT count(*) * ${SAMPLE.runs} // ${runs} FROM bulk_tasks))`;
  const rows = await db.query<{ agent: string; task: string; runs: number; [cell: string]: unknown }>(`
    SELECT agent, task, ${cells.join(", ")}, count(*) AS runs FROM bulk
    WHERE task IN (SELECT task FROM bulk_tasks ORDER BY hash(task) LIMIT ${tasks}) GROUP BY ALL`);
  const groups = rows.map((row) => ({
    ...row,
    values: names.map((_, at) => (isUnknown(row[`c${at}`]) ? "" : String(row[`c${at}`]))),
  }));
  return pooledSetups(plan, candidates, groups);
}

/** Gives `bulk` the column `number` if its attempts have to be counted, and returns SQL for a row's attempt. */
async function numberAttempts(
  db: Db,
  field: FieldSql,
  { first_attempt, repeats }: BulkFacts,
): Promise<string> {
  if (field("attempt") !== "NULL") return `attempt + ${first_attempt === 0 ? 1 : 0}`;
  // Rows with ids of their own can share an agent and a task without counting as repeats.
  if (repeats === 0 && field("run_id") === "NULL") return "1::BIGINT";
  await db.query(`CREATE OR REPLACE TEMP TABLE bulk AS
    SELECT *, row_number() OVER (PARTITION BY agent, task, ${field("try")} ORDER BY rowid) AS number FROM bulk`);
  return "number";
}

function runsSql(
  { columns }: PlainTable,
  field: FieldSql,
  origin: FileOrigin,
  attempt: string,
  rows: string,
): string {
  const given = field("attempt") !== "NULL";
  const idFrom = (name: string): string => runIdSql(literal(name), "agent", "task", attempt, field("try"));
  const original =
    origin.prefix === origin.shortPrefix ? "" : `${idFrom(origin.shortPrefix)} AS original_run_id,`;
  const tracked = field("run_id") === "NULL" ? `${literal(origin.id)} AS import_origin, ${original}` : "";
  const id =
    field("run_id") === "NULL"
      ? idFrom(origin.prefix)
      : `CASE WHEN regexp_full_match(run_id, '[0-9a-f]{20}') THEN run_id ELSE ${runIdSql("run_id", "agent", "task", given ? attempt : "NULL")} END`;
  const cost = `CASE WHEN ${field("cost_usd")} > 0 OR ${field("model_calls")} = 0 THEN ${field("cost_usd")}::DOUBLE END`;
  const failure = `coalesce(${field("failure")}, CASE WHEN NOT ${field("passed")} THEN ${failureByStopSql(field("stop"))} END)`;
  const worked = ["run_id", "attempt", "cost_usd", "cost_source", "failure"];
  const kept = columns.filter(({ name, table }) => (table ?? "runs") === "runs" && !worked.includes(name));
  return `SELECT ${id} AS run_id, ${tracked} ${attempt} AS attempt, ${cost} AS cost_usd,
      coalesce(${field("cost_source")}, CASE WHEN ${cost} IS NOT NULL THEN 'reported' END) AS cost_source,
      ${field("failure") === "NULL" && field("stop") === "NULL" ? "" : `${failure} AS failure,`}
      ${kept.map(({ name }) => identifier(name)).join(", ")} FROM ${rows}`;
}

/**
 * Lets DuckDB read a large, plain CSV by itself, to the same rows as the full reader would give. On meeting
 * anything less than plain it adds nothing and returns false, and the full reader takes over.
 */
export async function addInBulk(
  stage: Stage,
  files: readonly InputFile[],
  options: FileImportOptions,
  report: ImportReport,
): Promise<boolean> {
  const [file] = files;
  if (!file?.named || files.length > 1 || (file.size ?? 0) < BULK_BYTES || options.importers?.length)
    return false;
  const plain = await plainTable(file, options);
  if (!plain || plain.columns.some(({ name }) => /^(number|rowid)$/i.test(name))) return false;
  const db = stage.engine;
  const field: FieldSql = (name) => (plain.columns.some((column) => column.name === name) ? name : "NULL");
  try {
    const loaded = await load(db, file.path, plain).then(
      () => true,
      () => false,
    );
    if (!loaded || !(await gather(db, plain, "agent")) || !(await gather(db, plain, "task"))) return false;
    const facts = await factsOf(db, field, Object.keys(options.prices ?? {}).length > 0);
    if (facts?.odd !== 0) return false;

    const origin = originOf(file, files, options);
    await stage.add({ sources: [{ name: origin.name, format: tableImporter.name }] });
    for (const table of ["agents", "tasks"] as const)
      await stage.addQuery(table, `SELECT * EXCLUDE varies FROM bulk_${table}`);
    const setups = await setupsOf(db, plain, facts.runs);
    const attempt = await numberAttempts(db, field, facts);
    await stage.addRunsFrom("bulk", (rows) => runsSql(plain, field, origin, attempt, rows));
    report.read.push({
      format: tableImporter.name,
      title: tableImporter.title,
      files: 1,
      runs: facts.runs,
      tasks: 0,
    });
    if (setups) report.warnings.push(`${file.path}: ${setups.plain} ${setups.flags}`);
    if (facts.zeros > 0) report.warnings.push(zeroCostWarning(facts.zeros));
    return true;
  } finally {
    await db.query(
      "DROP TABLE IF EXISTS bulk; DROP TABLE IF EXISTS bulk_agents; DROP TABLE IF EXISTS bulk_tasks",
    );
  }
}
