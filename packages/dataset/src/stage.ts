import { PART_TABLES, TABLE_NAMES, TABLES } from "@mileage/schema";
import type { Change, Column, Manifest, TableName } from "@mileage/schema";
import { columnsOf, findColumn, reshape, tabulate, uniteColumns, type Relation } from "./columns.ts";
import type { Engine } from "./db.ts";
import { changedManifest } from "./manifest.ts";
import { describes, Pending } from "./pending.ts";
import { createResultsView } from "./results.ts";
import { identifier, literal } from "./sql.ts";

/** Rows wait in JavaScript until there are this many, and then move into DuckDB, which holds them tighter. */
const PENDING_ROWS = 40_000;

function sameKey(table: TableName): string {
  const matches = TABLES[table].key.map(identifier).map((name, index) => {
    return `older.${name} ${index === 0 ? "=" : "IS NOT DISTINCT FROM"} newer.${name}`;
  });
  return matches.join(" AND ");
}

/** Agents or tasks of both relations, with the newer value of each column where there is one. */
function gained(table: TableName, older: Relation | undefined, newer: Relation, columns: Column[]): string {
  const values = columns
    .map(({ name }) => identifier(name))
    .map((name) => `coalesce(newer.${name}, older.${name}) AS ${name}`);
  return `SELECT ${values.join(", ")}
    FROM (${reshape(older, columns)}) older
    FULL JOIN (${reshape(newer, columns)}) newer ON ${sameKey(table)} ORDER BY 1`;
}

/** Changes on top of stored tables, in an engine's memory. What is stored stays as it is. */
export class Stage {
  readonly engine: Engine;
  manifest: Manifest;
  readonly #stored: Partial<Record<TableName, Relation>>;
  #staged: Partial<Record<TableName, Relation>> = {};
  /** The tables that had changes at a checkpoint. */
  readonly #changed = new Set<TableName>();
  #pending = new Pending();
  #replacing = false;

  constructor(engine: Engine, manifest: Manifest, stored: Partial<Record<TableName, Relation>> = {}) {
    this.engine = engine;
    this.manifest = manifest;
    this.#stored = { ...stored };
  }

  async add(change: Change): Promise<void> {
    this.manifest = changedManifest(this.manifest, change);
    for (const { agent, column } of change.unset ?? []) await this.#unset(agent, column);
    this.#pending.add(change);
    if (this.#pending.size >= PENDING_ROWS) await this.flush();
  }

  /** Adds the rows of a query, which has one row for each key. Runs that it holds are replaced whole. */
  async addQuery(table: TableName, query: string): Promise<void> {
    await this.flush();
    await this.engine.query(`CREATE SCHEMA IF NOT EXISTS staged; CREATE TABLE staged.incoming AS ${query}`);
    if (table === "runs") await this.#replace("staged.incoming");
    await this.#absorb(table, await columnsOf(this.engine, "staged.incoming"));
  }

  /**
   * Adds the runs that a query makes from a table, row by row. Their agents and tasks must have been added.
   * A dataset's first runs are not copied: the stage takes the table over, and runs the query when they are read.
   */
  async addRunsFrom(table: string, query: (rows: string) => string): Promise<void> {
    await this.flush();
    if (this.#staged.runs || this.#stored.runs) return this.addQuery("runs", query(table));
    await this.engine.query(`ALTER TABLE ${table} RENAME TO first_runs`);
    const sql = `(${query("first_runs")})`;
    await this.#replace(sql);
    this.#staged.runs = { sql, columns: await columnsOf(this.engine, sql) };
  }

  /** Like `addQuery`, but the runs keep their parts. */
  async amendRuns(query: string): Promise<void> {
    await this.engine.query(`CREATE TABLE staged.incoming AS ${query}`);
    await this.#absorb("runs", await columnsOf(this.engine, "staged.incoming"));
  }

  /**
   * Gives staged runs the columns that the table `ids` has for them, by their `id`. One of those is a new
   * `run_id`, which their parts follow. Each then replaces the stored run of that id, and no other.
   */
  async renameRuns(ids: string): Promise<void> {
    const renamed = (await columnsOf(this.engine, ids)).filter(({ name }) => name !== "id");
    for (const table of ["runs", ...PART_TABLES] as const) {
      const staged = this.#staged[table];
      if (!staged) continue;
      const changed = renamed.filter(({ name }) => table === "runs" || name === "run_id");
      const values = changed.map(({ name }) => `if(ids.id IS NULL, rows.${name}, ids.${name}) AS ${name}`);
      const columns = uniteColumns(staged.columns, changed);
      await this.engine
        .query(`CREATE OR REPLACE TABLE ${staged.sql} AS SELECT rows.* REPLACE (${values.join(", ")})
        FROM (${reshape(staged, columns)}) "rows" LEFT JOIN ${ids} ids ON rows.run_id = ids.id`);
      this.#staged[table] = { sql: staged.sql, columns };
    }
    await this.engine.query("CREATE OR REPLACE TABLE staged.replaced AS SELECT run_id FROM staged.runs");
    this.#replacing = true;
  }

  /** From now on the changes so far count as stored, so that `sides` shows only what comes next. */
  async checkpoint(): Promise<void> {
    await this.flush();
    for (const table of TABLE_NAMES.filter((name) => this.#isStaged(name))) {
      const sql = `staged.stored_${table}`;
      await this.engine.query(
        `CREATE OR REPLACE TABLE ${sql} AS ${this.select(table)}; DROP TABLE IF EXISTS staged.${table}`,
      );
      this.#stored[table] = { sql, columns: await columnsOf(this.engine, sql) };
      this.#changed.add(table);
    }
    if (this.#replacing) await this.engine.query("DROP TABLE staged.replaced");
    this.#staged = {};
    this.#replacing = false;
  }

  async flush(): Promise<void> {
    const pending = this.#pending;
    if (pending.size === 0 && pending.replaced.size === 0) return;
    this.#pending = new Pending();
    await this.engine.query("CREATE SCHEMA IF NOT EXISTS staged");
    if (pending.replaced.size > 0) {
      const ids = [...pending.replaced].map((run_id) => ({ run_id }));
      await this.engine.load("staged.incoming", [{ name: "run_id", type: "VARCHAR" }], ids);
      await this.#replace("staged.incoming");
      await this.engine.query("DROP TABLE staged.incoming");
    }
    for (const table of TABLE_NAMES) {
      const { columns, rows } = tabulate(table, pending.rows(table));
      if (rows.length === 0) continue;
      await this.engine.load("staged.incoming", columns, rows);
      await this.#absorb(table, columns);
    }
  }

  /** The rows that changes brought, and the rows from before them. Both need a `flush` first. */
  sides(table: TableName): { staged: Relation | undefined; stored: Relation | undefined } {
    return { staged: this.#staged[table], stored: this.#stored[table] };
  }

  touches(table: TableName): boolean {
    return this.#changed.has(table) || this.#isStaged(table);
  }

  #isStaged(table: TableName): boolean {
    return table in this.#staged || (this.#replacing && PART_TABLES.some((part) => part === table));
  }

  #columns(table: TableName): Column[] {
    const { staged, stored } = this.sides(table);
    return uniteColumns(TABLES[table].columns, stored?.columns ?? [], staged?.columns ?? []);
  }

  /** A query for the whole table as it now stands. It needs a `flush` first. */
  select(table: TableName): string {
    const { staged, stored } = this.sides(table);
    const columns = this.#columns(table);
    if (staged && describes(table)) return gained(table, stored, staged, columns);
    const newer = staged && reshape(staged, columns);
    if (newer && !stored) return newer;
    let older = `FROM (${reshape(stored, columns)}) older`;
    if (this.#replacing && table !== "runs" && !describes(table))
      older += " ANTI JOIN staged.replaced USING (run_id)";
    return newer ? `${older} ANTI JOIN (${newer}) newer ON ${sameKey(table)} UNION ALL ${newer}` : older;
  }

  /** Makes the tables and `results` queryable by name. */
  async publish(as: "VIEW" | "TABLE"): Promise<void> {
    await this.flush();
    const statements = TABLE_NAMES.map(
      (table) => `CREATE OR REPLACE ${as} main.${table} AS ${this.select(table)}`,
    );
    await this.engine.query(statements.join(";\n"));
    await createResultsView(this.engine, (table) => this.#columns(table));
  }

  /** Replaces one side of a table by the rows of a query, which has the same columns. */
  async rewrite(table: TableName, side: "stored" | "staged", query: (rows: string) => string): Promise<void> {
    const sides = side === "stored" ? this.#stored : this.#staged;
    const old = sides[table];
    if (!old) return;
    const sql = `staged.${side === "stored" ? "stored_" : ""}${table}`;
    await this.engine.query(`CREATE OR REPLACE TABLE ${sql} AS ${query(old.sql)}`);
    sides[table] = { sql, columns: old.columns };
    this.#changed.add(table);
  }

  async #unset(agent: string, column: string): Promise<void> {
    // A staged row marks the table as changed.
    this.#pending.add({ agents: [{ agent }] });
    await this.flush();
    const { staged, stored } = this.sides("agents");
    const name = identifier(column);
    const value = `CASE WHEN agent <> ${literal(agent)} THEN ${name} END`;
    if (staged && findColumn(staged.columns, column))
      await this.engine.query(`UPDATE ${staged.sql} SET ${name} = ${value}`);
    if (stored && findColumn(stored.columns, column))
      this.#stored.agents = { ...stored, sql: `(SELECT * REPLACE (${value} AS ${name}) FROM ${stored.sql})` };
  }

  async #replace(runs: string): Promise<void> {
    // A dataset's first runs have nothing to replace.
    if (!PART_TABLES.some((table) => table in this.#stored || table in this.#staged)) return;
    this.#replacing = true;
    const drops = PART_TABLES.filter((table) => table in this.#staged).map(
      (table) => `DELETE FROM staged.${table} WHERE run_id IN (SELECT run_id FROM ${runs})`,
    );
    await this.engine.query(`
      CREATE TABLE IF NOT EXISTS staged.replaced (run_id VARCHAR);
      INSERT INTO staged.replaced SELECT run_id FROM ${runs}; ${drops.join("; ")}`);
  }

  /** Moves `staged.incoming` into the staged table. */
  async #absorb(table: TableName, incoming: Column[]): Promise<void> {
    const sql = `staged.${table}`;
    if (table === "runs") {
      await this.engine.query(
        `CREATE TABLE staged.named AS SELECT agent, task FROM staged.incoming GROUP BY GROUPING SETS ((agent), (task))`,
      );
    }
    const earlier = this.#staged[table];
    const columns = uniteColumns(earlier?.columns ?? [], incoming);
    if (!earlier) await this.engine.query(`ALTER TABLE staged.incoming RENAME TO ${table}`);
    else {
      if (earlier.sql !== sql) await this.engine.query(`CREATE TABLE ${sql} AS FROM ${earlier.sql}`);
      const newer = { sql: "staged.incoming", columns: incoming };
      const merge = describes(table)
        ? `CREATE OR REPLACE TABLE ${sql} AS ${gained(table, earlier, newer, columns)}`
        : upsert(table, { ...earlier, sql }, newer, columns);
      await this.engine.query(`${merge}; DROP TABLE staged.incoming`);
    }
    this.#staged[table] = { sql, columns };
    if (table === "runs") await this.#listNamed();
  }

  /** Every agent and task that a run names has a row. */
  async #listNamed(): Promise<void> {
    for (const [table, name] of [
      ["agents", "agent"],
      ["tasks", "task"],
    ] as const) {
      await this.engine.query(
        `CREATE TABLE staged.incoming AS SELECT ${name} FROM staged.named WHERE ${name} IS NOT NULL`,
      );
      await this.#absorb(table, [{ name, type: "VARCHAR" }]);
    }
    await this.engine.query("DROP TABLE staged.named");
  }
}

function upsert(table: TableName, older: Relation, newer: Relation, columns: Column[]): string {
  const alterations = columns.flatMap(({ name, type }) => {
    const known = findColumn(older.columns, name);
    if (!known) return `ALTER TABLE ${older.sql} ADD COLUMN ${identifier(name)} ${type}`;
    return known.type === type ? [] : `ALTER TABLE ${older.sql} ALTER ${identifier(name)} TYPE ${type}`;
  });
  return [
    ...alterations,
    `DELETE FROM ${older.sql} older USING ${newer.sql} newer WHERE ${sameKey(table)}`,
    `INSERT INTO ${older.sql} BY NAME ${reshape(newer, columns)}`,
  ].join("; ");
}
