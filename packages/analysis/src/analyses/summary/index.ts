import { identifier, queryOne, type Dataset } from "@mileage/dataset";
import { counted, InputError } from "@mileage/schema";
import { defineAnalysis } from "../../definition.ts";
import { totalOf } from "../../estimators/sums.ts";
import { infoOf, type MetricContext } from "../../metrics/definition.ts";
import { chooseMetrics, LEADING } from "../../metrics/registry.ts";
import { select, type Selection } from "../../scope/selection.ts";
import { unrankedNotes } from "../../scope/unranked.ts";
import { resultColumn } from "../../scope/user-sql.ts";
import { blocksIn } from "../decide/field.ts";
import { leadFindings } from "../decide/lead.ts";
import { judge, recommendationOf } from "../decide/recommend.ts";
import { estimateOf, FRONTIER_METRICS, frontierOn, rank, totalCostOf } from "./board.ts";
import { planFor, readEntries } from "./entries.ts";
import { summaryFindings } from "./findings.ts";
import { headlineOf } from "./headline.ts";
import { summaryNotes } from "./notes.ts";
import { SummaryOptions } from "./options.ts";
import type { AgentSummary, Frontiers, Summary } from "./result.ts";
import { summaryTables, summaryText } from "./tables.ts";

const NO_RUNS = { entries: [], even: true, tasks: 0, coverage: [] };
const MOST_GROUPS = 2000;
const METR_WEIGHT = "invsqrt_task_weight";

async function grouping(selection: Selection, name: string): Promise<{ by: string; width: number }> {
  const column = await resultColumn(selection.data, name, "group by");
  const by = identifier(column.name);
  const sql = `
    SELECT count(*) AS groups, coalesce(max(tasks), 0) AS width
    FROM (SELECT count(DISTINCT task) AS tasks FROM ${selection.runs(by)} GROUP BY ${by})`;
  const { groups, width } = await queryOne<{ groups: number; width: number }>(selection, sql);
  if (groups <= MOST_GROUPS) return { by, width };
  throw new InputError(
    `"${column.name}" has ${counted(groups, "value")}, and the limit is ${MOST_GROUPS} groups.`,
  );
}

async function weightColumn({ data, profile }: Selection, asked?: string): Promise<string | null> {
  const name = asked ?? (profile.has(METR_WEIGHT) ? METR_WEIGHT : null);
  if (name === null) return null;
  const column = await resultColumn(data, name, "weigh runs by");
  if (column.type === "DOUBLE" || column.type === "BIGINT") return column.name;
  throw new InputError(`runs cannot be weighed by "${column.name}", which does not hold numbers.`);
}

/** Undefined for all of them. The frontier's measure is always among them. */
function wantedMetrics({ metrics, frontier = "cost" }: SummaryOptions): string[] | undefined {
  return !metrics || metrics.includes("all") ? undefined : [...metrics, FRONTIER_METRICS[frontier]];
}

/** The leaderboard: every metric that the data supports for each agent, and the finding. */
export async function summarize(data: Dataset, options: SummaryOptions): Promise<Summary> {
  const selection = await select(data, options);
  const split = options.by === undefined ? null : await grouping(selection, options.by);
  const weight = await weightColumn(selection, options.weight);
  const chosen = await chooseMetrics(selection, wantedMetrics(options), options.define);
  const everyone = selection.profile.has("baseline")
    ? await select(data, { prices: options.prices })
    : selection;
  const context: MetricContext = {
    selection,
    weight: weight && identifier(weight),
    everyRun: everyone.runs(),
  };

  const plan = planFor(selection);
  const blocks = blocksIn(plan, selection.profile);
  const [whole = NO_RUNS] = await readEntries(
    context,
    chosen.metrics,
    { width: selection.profile.tasks },
    plan,
  );
  const judgement = await judge(selection, { coverage: whole.coverage, blocks });
  const { unranked } = judgement;
  const entries = rank(whole, unranked, selection);
  const supported = chosen.metrics.filter(
    ({ id }) => LEADING.includes(id) || entries.some(({ summary }) => estimateOf(summary, id)),
  );
  const unsupported = new Set(chosen.metrics.filter((one) => !supported.includes(one)).map(({ id }) => id));
  const agents = entries.map(
    ({ summary }) =>
      Object.fromEntries(Object.entries(summary).filter(([key]) => !unsupported.has(key))) as AgentSummary,
  );

  const headline = headlineOf({ ...whole, entries }, selection);
  const frontier = (measure: keyof Frontiers): string[] =>
    frontierOn(entries, measure).map(({ agent }) => agent);
  const notes = [
    ...summaryNotes(selection, agents, whole.tasks, weight),
    ...unrankedNotes(unranked),
    ...chosen.notes,
  ];
  const noted = new Set([...notes, ...unranked.values()].map(({ text }) => text));
  const rivalled = agents.filter(({ pass_rate }) => pass_rate).length > 1;
  const lead = rivalled ? leadFindings(judgement).filter(({ text }) => !noted.has(text)) : [];
  const result: Summary = {
    ...summaryFindings(lead, agents, headline, selection),
    recommendation: recommendationOf(judgement),
    headline,
    tasks: whole.tasks,
    runs: totalOf(agents.map(({ runs }) => runs)) ?? 0,
    ...totalCostOf(agents),
    overruled: selection.overruled,
    agents,
    frontiers: { cost: frontier("cost"), time: frontier("time"), tokens: frontier("tokens") },
    metrics: supported.map(infoOf),
    notes,
  };
  if (!split) return result;
  const groups = (await readEntries(context, supported, split)).map((group) => ({
    value: group.value,
    agents: rank(group, unranked, selection).map(({ summary }) => summary),
  }));
  return { ...result, groups };
}

export default defineAnalysis({
  options: SummaryOptions,
  scopeFlags: ["agents", "failure_usd", "margin", "hourly_rate_usd", "intervention_minutes"],
  run: summarize,
  tables: summaryTables,
  text: summaryText,
});
