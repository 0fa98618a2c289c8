import { literal, type Dataset } from "@mileage/dataset";
import { counted, formatFigure, formatTotal, InputError, type ResultTable } from "@mileage/schema";
import { z } from "zod";
import { conclude, finding, type AnalysisResult, type Finding } from "../../answer.ts";
import { defineAnalysis } from "../../definition.ts";
import { flag, Scope } from "../../scope/scope.ts";
import { scopedRuns } from "../../scope/selection.ts";
import { COST, RUNS, table } from "../../table.ts";
import { capitalized } from "../../wording.ts";
import { usage } from "../usage/index.ts";
import type { UsageResult, UsageTotals } from "../usage/result.ts";
import { usageTables } from "../usage/tables.ts";

const DAY_MS = 86_400_000;

const WeekOptions = Scope.extend({
  ending: flag(
    "--ending <day>",
    "the week's last day, such as 2026-03-31 (default: the latest in the data)",
    z.string().optional(),
  ),
});

export interface Week extends AnalysisResult {
  /** In UTC, as 2026-03-31. Null where no run has a start time. */
  first_day: string | null;
  last_day: string | null;
  /** Of what was used in these seven days, and in the seven before. */
  now: UsageResult;
  before: UsageResult;
}

function totalFinding({ runs, cost_usd, cost_is_lower_bound }: UsageTotals, lastDay: string): Finding {
  const day = new Date(lastDay).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const cost =
    cost_usd === null
      ? "were made, at an unknown cost,"
      : `cost ${formatTotal(cost_usd, cost_is_lower_bound)}`;
  return finding("total", `${counted(runs, "run")} ${cost} in the week to ${day}.`, { runs, cost_usd });
}

function changeFinding(now: UsageTotals, { runs, cost_usd, cost_is_lower_bound }: UsageTotals): Finding {
  if (runs === 0) return finding("no_earlier_runs", "The week before has no runs to compare with.");
  if (now.cost_usd === null || !cost_usd)
    return finding("earlier_runs", `The week before had ${counted(runs, "run")}.`, { runs });
  const earlier = `${counted(runs, "run")} cost ${formatTotal(cost_usd, cost_is_lower_bound)}`;
  // The ratio of a lower bound to another total says nothing of the change.
  if (now.cost_is_lower_bound || cost_is_lower_bound)
    return finding("earlier_runs", `The week before, ${earlier}.`, { runs, cost_usd });
  const change = now.cost_usd / cost_usd - 1;
  const way =
    change === 0
      ? "the same as"
      : `${formatFigure(Math.abs(change), "rate")} ${change > 0 ? "more" : "less"} than`;
  const text = `That is ${way} the week before, when ${earlier}.`;
  return finding("change", text, { change, runs, cost_usd });
}

async function latestDay(data: Dataset, scope: Scope): Promise<string | null> {
  const [row] = await data.query<{ day: string | null }>(`
    WITH scoped AS (SELECT run_id, started_at FROM ${await scopedRuns(data, scope)})
    SELECT strftime(max(started_at), '%Y-%m-%d') AS day
    FROM (SELECT started_at FROM scoped UNION ALL SELECT started_at FROM calls SEMI JOIN scoped USING (run_id))`);
  return row?.day ?? null;
}

/** The seven days up to `ending`, or up to the latest call, against the seven before. */
async function week(data: Dataset, { ending, ...scope }: z.output<typeof WeekOptions>): Promise<Week> {
  if (ending && !z.iso.date().safeParse(ending).success)
    throw new InputError(`"${ending}" is not a day such as 2026-03-31.`);
  const last_day = ending || (await latestDay(data, scope));
  const day = (offset: number): string | null =>
    last_day && new Date(Date.parse(last_day) + offset * DAY_MS).toISOString().slice(0, 10);
  const between = (from: number, to: number): Promise<UsageResult> => {
    const span = `started_at >= ${literal(day(from))}::TIMESTAMP AND started_at < ${literal(day(to))}::TIMESTAMP`;
    return usage(data, scope, span);
  };
  const [now, before] = await Promise.all([between(-6, 1), between(-13, -6)]);
  const conclusion = last_day
    ? conclude(totalFinding(now.total, last_day), changeFinding(now.total, before.total))
    : conclude(finding("no_dates", "No run here has a start time, so there is no week to review."));
  return { ...conclusion, notes: now.notes, first_day: day(-6), last_day, now, before };
}

/** Both weeks side by side, for each project or model that either had. */
function sideBySide<Key extends string>(
  key: Key,
  ...weeks: (UsageTotals & Record<Key, string | null>)[][]
): ResultTable {
  const [now, before] = weeks.map((rows) => new Map(rows.map((row) => [row[key], row])));
  const names = [...new Set(weeks.flat().map((row) => row[key]))].filter((name) => name !== null);
  const rows = names.map((name) => ({ name, ...now?.get(name), before: before?.get(name) }));
  return table(rows, {
    title: `By ${key}`,
    columns: [
      { key: "name", label: capitalized(key) },
      { ...COST, label: "This week" },
      {
        key: "before",
        label: "The week before",
        value: ({ before }) => before?.cost_usd,
        text: ({ before }) => formatTotal(before?.cost_usd, before?.cost_is_lower_bound),
      },
      RUNS,
    ],
    firstRows: 15,
  });
}

export default defineAnalysis({
  options: WeekOptions,
  run: week,
  tables: ({ now, before }) => ({
    projects: sideBySide("project", now.projects, before.projects),
    models: sideBySide("model", now.models, before.models),
    expensive_runs: usageTables({ ...now, dearest: now.dearest.slice(0, 10) }).expensive_runs,
  }),
});
