import { counted, InputError, runIdSql } from "@mileage/schema";
import { countRows } from "../db.ts";
import { MERGE_COLUMNS } from "../results.ts";
import { identifier, literal } from "../sql.ts";
import type { Stage } from "../stage.ts";
import { runColumns, runsOf } from "./agents.ts";

/** What to do with a run that shares a stored run's id and has other values. */
export type OnConflict = "update" | "add";

export interface MatchRule {
  /** Whether the runs were just read from files whose paths are known, and not taken from another dataset. */
  fromFiles: boolean;
  onConflict?: OnConflict;
}

/** How the runs that came in relate to those that were there. */
export interface RunCounts {
  added: number;
  updated: number;
  unchanged: number;
  /** Those that could have been new runs or corrections, by what they were taken for. */
  unclear: { added: number; updated: number };
}

interface RunMatches extends RunCounts {
  /** The id in the dataset of each run that came in under another. */
  ids: Map<string, string>;
}

/** Two runs differ where only one has such a figure. Any other column counts only where both have a value. */
const FIGURES = ["passed", "score", "stop", "cost_usd", "model_calls", "output_tokens"];
const IDS = ["run_id", ...MERGE_COLUMNS];

/**
 * One side's runs, each with `_file`, the import of a table that it came from, and `_key`, the id that it would
 * have alone in a dataset. A run with no `import_origin` shows its file by an id made from that file's name.
 */
function keyed(stage: Stage, side: "stored" | "staged"): string {
  const names = stage.manifest.sources.filter(({ format }) => format === "table").map(({ name }) => name);
  const idFrom = (name: string): string => runIdSql(name, "agent", "task", "attempt", "try");
  const cases = names.map(literal).map((name) => `WHEN run_id = ${idFrom(name)} THEN ${name}`);
  return `SELECT *, coalesce(import_origin, _name) AS _file,
      coalesce(original_run_id, if(_name LIKE '%/%', ${idFrom("split_part(_name, '/', -1)")}, run_id)) AS _key
    FROM (SELECT *, (CASE WHEN import_origin IS NOT NULL THEN NULL ${cases.join(" ")} END)::VARCHAR AS _name
      FROM (${runsOf(stage, side)}))`;
}

/** Whether the runs `newer` and `older` have other values. */
function differsSql(stage: Stage): string {
  const differs = runColumns(stage)
    .filter(({ name }) => !IDS.includes(name))
    .map(({ name }) => {
      const column = identifier(name);
      return `newer.${column} ${FIGURES.includes(name) ? "IS DISTINCT FROM" : "<>"} older.${column}`;
    });
  return `coalesce(${differs.join(" OR ")}, false)`;
}

/** Makes `pairs`: each incoming run with each stored run that it might be, and how their two files compare. */
function pairsSql(stage: Stage, { fromFiles }: MatchRule): string {
  const samePath = "split_part(newer.import_origin, '/', 1) = split_part(older.import_origin, '/', 1)";
  // An id is trusted if its source gave it, or if it was made from a file name that includes a folder.
  const trusted = `newer._file IS NULL OR (older.import_origin IS NULL AND newer.original_run_id IS NOT NULL)`;
  const sameStart = "newer._file IS NULL AND newer.started_at = older.started_at AND newer.task = older.task";
  const known = fromFiles
    ? `${samePath} OR (ids.id = ids.target AND (${trusted}))`
    : `newer.import_origin = older.import_origin OR (${sameStart})`;
  // Over a window, DuckDB's count(*) FILTER counts the whole partition again for each row.
  return `CREATE TABLE staged.pairs AS
    WITH newer AS MATERIALIZED (${keyed(stage, "staged")}), older AS MATERIALIZED (${keyed(stage, "stored")}),
    ids AS (SELECT newer.run_id AS id, older.run_id AS target FROM newer JOIN older USING (_key)
      UNION SELECT run_id, run_id FROM newer SEMI JOIN older USING (run_id)),
    compared AS (SELECT ids.*, ids.id = ids.target AS same_id, newer.agent, newer.task,
        newer._file AS file, older._file AS stored_file, older.import_origin IS NULL AS untracked,
        coalesce(${known}, false) AS known, ${differsSql(stage)} AS differs,
        if(${fromFiles} AND NOT coalesce(${samePath}, false), coalesce(newer.import_origin, older.import_origin),
          coalesce(older.import_origin, newer.import_origin)) AS origin, nullif(older._key, ids.target) AS original
      FROM ids JOIN newer ON newer.run_id = ids.id JOIN older ON older.run_id = ids.target)
    SELECT *, file IS NOT NULL AND stored_file IS NOT NULL AS tables,
      count(*) OVER run AS candidates, sum(known::INT) OVER run AS known_candidates,
      sum(differs::INT) OVER files AS differing, sum((NOT differs)::INT) OVER files AS agreeing
    FROM compared WINDOW run AS (PARTITION BY id), files AS (PARTITION BY file, stored_file);
    CREATE TABLE staged.matches AS SELECT *, false AS unclear FROM staged.pairs LIMIT 0`;
}

const UNMATCHED = `FROM staged.pairs ANTI JOIN staged.matches USING (id) ANTI JOIN staged.matches m2 USING (target)`;

/** Matches, one to one, the pairs that are still open and meet the condition. */
function matchSql(condition: string, unclear = "false"): string {
  const best = "ORDER BY agreeing DESC, same_id DESC, id, target";
  return `INSERT INTO staged.matches
    FROM (SELECT *, ${unclear} ${UNMATCHED} WHERE ${condition} QUALIFY row_number() OVER (PARTITION BY id ${best}) = 1)
    QUALIFY row_number() OVER (PARTITION BY target ${best}) = 1`;
}

/**
 * Matches runs with those that are stored under their former ids. Several runs may share such an id, so the two
 * must not contradict each other. A run that the dataset has under its present id is left to the other rules.
 */
function formerSql(stage: Stage): string {
  const agree = ["started_at", "passed"].map((name) => `coalesce(newer.${name} = older.${name}, true)`);
  const best = `ORDER BY ${differsSql(stage)}, ids.id`;
  return `INSERT INTO staged.matches BY NAME
    SELECT ids.id, older.run_id AS target, ${differsSql(stage)} AS differs, false AS unclear,
      coalesce(newer.import_origin, older.import_origin) AS origin, older.original_run_id AS original
    FROM staged.former ids JOIN (${runsOf(stage, "staged")}) newer ON newer.run_id = ids.id
      JOIN (${runsOf(stage, "stored")}) older ON older.run_id = ids.former
    WHERE ${agree.join(" AND ")} AND ids.id NOT IN (SELECT id FROM staged.matches)
      AND ids.former NOT IN (SELECT target FROM staged.matches)
    QUALIFY row_number() OVER (PARTITION BY ids.former ${best}) = 1;
    DROP TABLE staged.former`;
}

/** The ways in which an incoming run can be a stored one, from the surest down. */
function matchSteps({ fromFiles, onConflict }: MatchRule): string[] {
  const allChanged = `${fromFiles && !onConflict} AND tables AND agreeing = 0 AND differing > 1`;
  const known = matchSql("known AND known_candidates = 1", allChanged);
  // Two tables can agree on a row by chance, so it is one run only if they agree on all that they share.
  const copies = matchSql("NOT differs AND (differing = 0 OR NOT tables)");
  if (onConflict === "add") return [copies];
  // Of several stored runs that came with one id, the one with the same values is meant.
  const twins = matchSql("NOT differs AND NOT tables AND candidates > 1");
  if (onConflict === "update") return [twins, known, copies, matchSql("true")];
  const sameName = matchSql("untracked AND candidates = 1", "differs");
  return fromFiles ? [twins, known, copies, sameName] : [twins, known, copies];
}

/** Decides which staged runs are stored ones again, and gives each the id that it will have in the dataset. */
export async function matchRuns(
  stage: Stage,
  rule: MatchRule,
  formerIds: ReadonlyMap<string, string> = new Map(),
): Promise<RunMatches> {
  const { engine } = stage;
  const { staged, stored } = stage.sides("runs");
  const incoming = staged ? await countRows(engine, staged.sql) : 0;
  const before = incoming > 0 && stored ? await countRows(engine, stored.sql) : 0;
  if (before === 0)
    return { added: incoming, updated: 0, unchanged: 0, unclear: { added: 0, updated: 0 }, ids: new Map() };

  await engine.query([pairsSql(stage, rule), ...matchSteps(rule)].join(";\n"));
  if (formerIds.size > 0 && rule.onConflict !== "add") {
    const columns = ["id", "former"].map((name) => ({ name, type: "VARCHAR" as const }));
    await engine.load(
      "staged.former",
      columns,
      [...formerIds].map(([id, former]) => ({ id, former })),
    );
    await engine.query(formerSql(stage));
  }
  const open = rule.onConflict ? 0 : await countRows(engine, `(SELECT DISTINCT id ${UNMATCHED})`);
  const [partly] = await engine.query<{ agent: string; task: string }>(
    `SELECT agent, task ${UNMATCHED} WHERE file IS NOT NULL AND differs AND (agreeing > 0 OR known) ORDER BY ALL LIMIT 1`,
  );
  if (rule.fromFiles && open > 0 && partly) {
    throw new InputError(
      `it is unclear whether ${counted(open, "row")} should add runs or correct those of an earlier file of the same name. ` +
        `The two differ on agent "${partly.agent}" and task "${partly.task}", for example. Pass --on-conflict add or --on-conflict update.`,
    );
  }
  // The number of stored runs only grows, so an id that is made with it has never been given out.
  await engine.query(`CREATE TABLE staged.ids AS
    SELECT id, target AS run_id, original AS original_run_id, origin AS import_origin FROM staged.matches UNION ALL
    SELECT run_id, ${runIdSql("run_id", String(before))}, _key,
      coalesce(import_origin, if(_file IS NULL, NULL, ${runIdSql("_file", String(before))}))
    FROM (${keyed(stage, "staged")})
    WHERE run_id IN (SELECT id FROM staged.pairs WHERE same_id) AND run_id NOT IN (SELECT id FROM staged.matches)`);
  const matched = await countRows(engine, "staged.matches");
  const updated = await countRows(engine, "staged.matches WHERE differs");
  const unclear = { added: open, updated: await countRows(engine, "staged.matches WHERE unclear") };
  const moved = await engine.query<{ id: string; run_id: string }>("FROM staged.ids WHERE id <> run_id");
  if (matched + moved.length > 0) await stage.renameRuns("staged.ids");
  await engine.query("DROP TABLE staged.pairs; DROP TABLE staged.matches; DROP TABLE staged.ids");
  const ids = new Map(moved.map(({ id, run_id }) => [id, run_id]));
  return { added: incoming - matched, updated, unchanged: matched - updated, unclear, ids };
}
