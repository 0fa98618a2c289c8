import type { ResultTable, RunCount } from "@mileage/schema";
import { isValue } from "../../scope/run-selection.ts";
import { DAY } from "../../scope/terms.ts";
import { AGENT, COST, runsColumn, table } from "../../table.ts";
import type { UsageResult, UsageTotals } from "./result.ts";

/** The totals are of calls, so a run that spans two days or two models is among the runs of both. */
const GROUPS = {
  day: { sql: DAY, about: "active on" },
  project: { sql: "project", about: "in the project" },
  model: { sql: "model", about: "with calls to" },
};

function totals<Key extends keyof typeof GROUPS>(
  rows: (UsageTotals & Record<Key, string | null>)[],
  key: Key,
  label: string,
): ResultTable {
  const runs = (row: (typeof rows)[number]): RunCount => ({
    count: row.runs,
    about: row[key] === null ? `whose ${key} is unknown` : `${GROUPS[key].about} ${row[key]}`,
    where: `run_id IN (SELECT run_id FROM uses WHERE ${isValue(GROUPS[key].sql, row[key])})`,
  });
  return table(rows.some((row) => row[key]) ? rows : [], {
    columns: [
      { key, label, text: (row) => row[key] ?? "unknown" },
      runsColumn(runs),
      { key: "tokens", label: "Tokens", unit: "tokens" },
      COST,
      { key: "cache_saving_usd", label: "Saved by the cache", unit: "usd" },
    ],
    runs,
  });
}

export function usageTables(
  usage: UsageResult,
): Record<"days" | "projects" | "models" | "expensive_runs", ResultTable> {
  return {
    days: totals(usage.days, "day", "Day (UTC)"),
    projects: totals(usage.projects, "project", "Project"),
    models: totals(usage.models, "model", "Model"),
    expensive_runs: table(usage.dearest, {
      title: "The most expensive runs",
      columns: [
        { key: "task", label: "Run" },
        AGENT,
        { key: "project", label: "Project" },
        {
          key: "started_at",
          label: "Began, UTC",
          value: (run) => run.started_at?.slice(0, 16).replace("T", " "),
        },
        COST,
      ],
      runs: ({ run_id }) => ({ run: run_id }),
      firstRows: 10,
    }),
  };
}
