import type { Dataset } from "@mileage/dataset";
import { TOTAL_COST, withKnownCost } from "@mileage/pricing";
import { counted, dollars, formatTotal, percent } from "@mileage/schema";
import { conclude, finding, type Conclusion, type FiguresOf } from "../../answer.ts";
import { defineAnalysis } from "../../definition.ts";
import { meteredUses, projectOf } from "../../scope/metered.ts";
import { Scope } from "../../scope/scope.ts";
import { noRuns, select } from "../../scope/selection.ts";
import { ALL_TOKENS, DAY } from "../../scope/terms.ts";
import { EXPENSIVE_RUNS, type UsageFigures, type UsageResult, type UsageTotals } from "./result.ts";
import { figuresOfRows } from "./rows.ts";
import { usageTables } from "./tables.ts";

type UsageRow = UsageTotals & Record<"day" | "project" | "model", string | null> & { keys: string };

function usageFindings({ total, days, models }: FiguresOf<UsageResult>): Conclusion {
  const { runs, cost_usd, cost_is_lower_bound, cache_saving_usd } = total;
  const dated = days.filter(({ day }) => day !== null).length;
  const subject = `${counted(runs, "run")}${dated > 0 ? ` on ${counted(dated, "day")}` : ""}`;
  if (cost_usd === null) return conclude(finding("no_costs", `No cost is known for ${subject}.`, { runs }));
  const [top] = models;
  const share =
    models.length > 1 && top?.model && top.cost_usd
      ? `, ${percent(top.cost_usd / cost_usd)} of it on ${top.model}`
      : "";
  const saving = cache_saving_usd ?? 0;
  const cache =
    saving > 0
      ? `The cache saved ${dollars(saving)}.`
      : `Writing to the cache cost ${dollars(-saving)} more than reading from it saved.`;
  return conclude(
    finding("total", `${subject} cost ${formatTotal(cost_usd, cost_is_lower_bound)}${share}.`, {
      runs,
      days: dated,
      cost_usd,
    }),
    saving !== 0 && finding("cache", cache, { cache_saving_usd }),
  );
}

function resultOf(
  { uncosted, notes, ...figures }: UsageFigures,
  conclusion = usageFindings(figures),
): UsageResult {
  if (uncosted > 0 && figures.total.cost_usd !== null)
    notes.push({
      kind: "left_out",
      text: `The cost of ${counted(uncosted, "run")} is wholly or partly unknown, so totals are lower bounds.`,
    });
  return { ...conclusion, ...figures, notes };
}

/**
 * Everyday spend, which needs no verdicts. Calls fall on their own day and model, where they are recorded. Totals are
 * of what was used `during` a condition on `started_at`.
 */
export async function usage(data: Dataset, scope: Scope, during?: string): Promise<UsageResult> {
  const selection = await select(data, scope);
  const then = during ? `WHERE ${during}` : "";
  const active = (runs: string): string =>
    during ? `(FROM ${runs} WHERE (${during}) OR run_id IN (SELECT run_id FROM calls ${then}))` : runs;
  const rows = await selection.query<UsageRow>(`
    SELECT day, project, model, count(DISTINCT run_id) AS runs, ${TOTAL_COST},
      fsum(${ALL_TOKENS}) AS tokens, fsum(cache_read_tokens) AS cache_read_tokens, fsum(cache_saving_usd) AS cache_saving_usd,
      concat_ws(' ', if(grouping(day) = 0, 'day', NULL), if(grouping(project) = 0, 'project', NULL),
        if(grouping(model) = 0, 'model', NULL)) AS keys
    FROM (SELECT *, ${DAY} AS day FROM ${await meteredUses(selection)} ${then})
    GROUP BY GROUPING SETS ((), (day), (project), (model), (day, model))
    ORDER BY day, fsum(_known_usd) DESC NULLS LAST, project, model`);
  const by = <Key extends "day" | "project" | "model">(
    ...wanted: Key[]
  ): (UsageTotals & Pick<UsageRow, Key>)[] =>
    rows
      .filter(({ keys }) => keys === wanted.join(" "))
      .map((row) => {
        const { day, project, model, keys, ...totals } = row;
        return {
          ...(Object.fromEntries(wanted.map((key) => [key, row[key]])) as Pick<UsageRow, Key>),
          ...totals,
        };
      });
  const project = projectOf(selection);
  const none = {
    runs: 0,
    cost_usd: null,
    cost_is_lower_bound: false,
    tokens: null,
    cache_read_tokens: null,
    cache_saving_usd: null,
  };
  const result = {
    total: by<never>()[0] ?? none,
    days: by("day"),
    projects: by("project"),
    models: by("model"),
    days_by_model: by("day", "model"),
    quota: await selection.query<UsageResult["quota"][number]>(`
      SELECT agent, strftime(started_at, '%Y-%m-%dT%H:00:00.000Z') AS hour, max(quota_short) AS short, max(quota_long) AS long
      FROM (SELECT run_id, started_at, quota_short, quota_long FROM calls ${then})
      JOIN (SELECT run_id, agent FROM ${selection.runs()}) USING (run_id)
      WHERE started_at IS NOT NULL AND coalesce(quota_short, quota_long) IS NOT NULL GROUP BY ALL ORDER BY hour, agent`),
    dearest: await selection.query<UsageResult["dearest"][number]>(`
      SELECT run_id, agent, task, ${project} AS project, started_at, cost_usd FROM ${active(selection.runs(project))}
      WHERE cost_usd IS NOT NULL ORDER BY cost_usd DESC, run_id LIMIT ${EXPENSIVE_RUNS}`),
  };
  const agents = await selection.query<{ agent: string; uncosted: number }>(
    `SELECT agent, count(*) FILTER (_lower_bound) AS uncosted
    FROM ${withKnownCost(active(selection.runs()), selection.calls)} GROUP BY agent ORDER BY agent`,
  );
  const notes = selection.notes(agents.map(({ agent }) => agent));
  const uncosted = agents.reduce((sum, agent) => sum + agent.uncosted, 0);
  return resultOf(
    { ...result, uncosted, notes },
    agents.length > 0 ? undefined : conclude(noRuns(selection)),
  );
}

export default defineAnalysis({
  options: Scope,
  fromSpend: async (changes) => resultOf(await figuresOfRows(changes)),
  run: (data, scope) => usage(data, scope),
  tables: usageTables,
  text: ({ days, projects, models }) => [days, projects, models],
});
