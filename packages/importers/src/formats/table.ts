import { InputError } from "@mileage/schema";
import { headOf } from "../bytes/files.ts";
import type { Batch, ImportContext, Importer, InputFile } from "../importer.ts";
import { originOf, type FileOrigin } from "../origin.ts";
import { batchesOf } from "../table/batches.ts";
import { looksLikeTable } from "../table/detection.ts";
import { verdictColumn } from "../table/gaps.ts";
import { openTable } from "../table/open.ts";
import { planTable, type TablePlan } from "../table/plan.ts";
import { PooledTables } from "../table/pooled-tables.ts";
import { runFiles } from "../table/run-files.ts";
import type { InputTable, TableRow } from "../table/table.ts";
import { AmbiguousTable } from "../table/ambiguity.ts";

const RUN_KEYS = ["run_id", "agent", "task", "attempt", "try"];

/** The user's name replaces that of a lone table's only agent. Elsewhere it is for the rows that name none. */
function chosenName(plan: TablePlan, isAlone: boolean, context: ImportContext): string | undefined {
  const name = plan.options.table?.agent;
  const own = plan.profiles[plan.mapping.get("agent")?.index ?? -1]?.values.size ?? plan.agentColumns.length;
  if (name === undefined || own === 0) return undefined;
  if (own === 1 && isAlone && plan.layout === "runs") return name;
  context.warn(
    `${plan.table.file}: the table names its own agents, so "${name}" is only for rows that name none.`,
  );
  return undefined;
}

/** As a list of runs that are planned, or are to be run again, does. */
const onlyNamesRuns = (plan: TablePlan): boolean =>
  plan.layout === "runs" &&
  [...plan.mapping.values()].every(({ field }) => field.table !== "runs" || RUN_KEYS.includes(field.name)) &&
  plan.extras.every((index) => !plan.profiles[index]?.numbers && !plan.profiles[index]?.verdicts) &&
  verdictColumn(plan) === undefined;

/** Some of the import's files that make one table: most often a single file. */
interface Part {
  members: readonly InputFile[];
  path: string;
  name?: string;
  open(options: ImportContext["options"]): Promise<InputTable> | InputTable;
}

async function* batchesIn(
  { members, path, name, open }: Part,
  files: readonly InputFile[],
  isStray: boolean,
  context: ImportContext,
  pooled: PooledTables | undefined,
): AsyncGenerator<Batch> {
  const options = { ...context.options, ...context.options.byFile?.[path] };
  const opened = await open(options);
  const warnings: string[] = [];
  const plan = await planTable(opened, options, { ...context, warn: (text) => void warnings.push(text) });
  if (isStray && !plan.mapping.has("passed") && !plan.mapping.has("score"))
    throw new InputError("no column holds verdicts.", { file: path });
  if (files.length > members.length && !members.some(({ named }) => named) && onlyNamesRuns(plan))
    return context.skip(path, "lists of runs with no results");
  warnings.forEach(context.warn);
  options.onTable?.(plan.preview);
  if (isStray && plan.vague && !opened.ofFiles && plan.preview.rows.length === 1)
    context.warn(`${path}: read as one run. If it only sums up other files, import those without it.`);
  const origins = members.map((file) =>
    originOf(file, files, context.options, opened.sheets.length > 1 ? opened.sheet : null),
  );
  const [first] = origins;
  if (!first) return;
  const sources = [{ name: name ?? first.name, format: table.name }];
  const agent = chosenName(plan, members.length === files.length, context);
  const originOfRow = ({ line }: TableRow): FileOrigin => (opened.ofFiles && origins[line - 1]) || first;
  for await (const batch of batchesOf(plan, originOfRow, context, agent)) {
    pooled?.add(plan, batch.runs ?? []);
    yield { ...batch, sources };
  }
}

/** Whether some files only lay among others, and may well hold no results. */
async function areStray({ members }: Part, { files, options }: ImportContext): Promise<boolean> {
  const [first] = members;
  if (!first || members.some(({ named }) => named) || files.length <= members.length) return false;
  return Object.keys(options.map ?? {}).length === 0 && looksLikeTable(await headOf(first)) === "perhaps";
}

/** Leaves out a table that only lay in a folder, where its error allows that. */
function passOver(
  error: unknown,
  { members, path }: Part,
  isStray: boolean,
  context: ImportContext,
): boolean {
  const doubt = error instanceof AmbiguousTable ? error : undefined;
  const hasTask = doubt !== undefined && "task" in doubt.preview.map;
  // A page can ask for what is missing.
  if (isStray && error instanceof InputError && !(hasTask && context.options.interactive)) {
    for (let file = 0; file < members.length; file++)
      context.skip(error.message, "JSON that gives no table of results");
    return true;
  }
  if (
    doubt?.question !== "columns" ||
    hasTask ||
    members.some(({ named }) => named) ||
    context.files.length <= members.length
  )
    return false;
  context.skip(path, "tables with no task column");
  return true;
}

export const table: Importer = {
  name: "table",
  title: "CSV, TSV, JSON, JSONL, Parquet or xlsx table",
  namesAgent: true,
  detect: (head) => looksLikeTable(head) !== null,
  async *read(files, context) {
    const runs = await runFiles(files, context);
    for (const { path } of runs?.summaries ?? [])
      context.skip(path, "JSON with no task above the runs' folders");
    const grouped = new Set(runs?.files.concat(runs.summaries));
    const parts: Part[] = files
      .filter((file) => !grouped.has(file))
      .map((file) => ({
        members: [file],
        path: file.path,
        open: (options) => openTable(file, options, context),
      }));
    if (runs)
      parts.push({ members: runs.files, path: runs.table.file, name: runs.name, open: () => runs.table });
    const pooled = parts.length > 1 ? new PooledTables(context.warn) : undefined;
    for (const part of parts) {
      let isStray = await areStray(part, context);
      try {
        for await (const batch of batchesIn(part, files, isStray, context, pooled)) {
          yield batch;
          // Once some of its rows are in, its errors count.
          isStray &&= !batch.runs?.length;
        }
      } catch (error) {
        if (!passOver(error, part, isStray, context)) context.bad(error);
      }
    }
  },
};
