// The figures of index.ts, from rows in memory, since starting DuckDB takes as long as reading half a gigabyte of
// logs. The importers' test/session-readers.test.ts holds the two to the same answers.

import { callIsLowerBound, hasTokens, loadPrices, tokenCount } from "@mileage/pricing";
import type { CallRow, Change, Price, RunRow, Tokens } from "@mileage/schema";
import { AgentDirectory } from "../../scope/roster.ts";
import { EXPENSIVE_RUNS, type UsageFigures, type UsageResult, type UsageTotals } from "./result.ts";

type Key = "day" | "project" | "model";

/** A call, or whatever of a run's cost its calls do not account for. */
interface Use extends Record<Key, string | null> {
  run_id: string;
  tokens: Tokens;
  usd: number | null;
  isLowerBound: boolean;
}

const TOLERANCE = 1e-9;

function sumOf(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => value != null);
  return known.length > 0 ? known.reduce((sum, value) => sum + value) : null;
}

/** As DuckDB orders text: by its bytes, with null last. */
function byText(a: string | null, b: string | null): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const textOf = (value: unknown): string | null => (typeof value === "string" ? value : null);

function usesOf(run: RunRow, calls: readonly CallRow[]): Use[] {
  const listed = sumOf(calls.map(({ cost_usd }) => cost_usd));
  const known = run.cost_usd ?? (listed || null);
  const hasGap = calls.some(callIsLowerBound);
  const isTheirSum = known !== null && listed !== null && Math.abs(known - listed) <= TOLERANCE * known;
  const isLowerBound = run.cost_usd == null || (isTheirSum && hasGap);
  const day = run.started_at?.slice(0, 10) ?? null;
  const whole = {
    run_id: run.run_id,
    day,
    project: textOf(run.project),
    model: textOf(run.model),
    isLowerBound,
  };
  if (calls.length === 0 || (listed === null && run.cost_usd != null))
    return [{ ...whole, tokens: run, usd: known }];

  const share = known && listed && listed > known * (1 + TOLERANCE) ? known / listed : 1;
  const uses = calls.map((call): Use => ({
    ...whole,
    day: call.started_at?.slice(0, 10) ?? day,
    model: call.model ?? whole.model,
    tokens: call,
    usd: known === null || call.cost_usd == null ? null : call.cost_usd * share,
    isLowerBound: isLowerBound && (callIsLowerBound(call) || !hasGap),
  }));
  const rest = known !== null && listed !== null && known > listed * (1 + TOLERANCE) ? known - listed : 0;
  return rest > 0 ? [...uses, { ...whole, tokens: {}, usd: rest }] : uses;
}

function savingOf({ tokens, usd }: Use, price: Required<Price> | null): number | null {
  if (!price || usd === null) return null;
  const [read, written] = [tokens.cache_read_tokens ?? 0, tokens.cache_write_tokens ?? 0];
  const hour = Math.min(written, tokens.cache_write_1h_tokens ?? 0);
  const cached = read * price.cache_read + (written - hour) * price.cache_write + hour * price.cache_write_1h;
  const base = cached + (tokens.input_tokens ?? 0) * price.input + (tokens.output_tokens ?? 0) * price.output;
  const saved = Math.round(((read + written) * price.input - cached) * 1e6) / 1e6;
  return base === 0 ? null : (saved * usd) / base;
}

function quotaOf(runs: readonly RunRow[], calls: readonly CallRow[]): UsageResult["quota"] {
  const agents = new Map(runs.map(({ run_id, agent }) => [run_id, agent]));
  const hours = new Map<string, UsageResult["quota"][number]>();
  for (const { run_id, started_at, quota_short = null, quota_long = null } of calls) {
    if (!started_at || (quota_short ?? quota_long) === null) continue;
    const [agent, hour] = [agents.get(run_id) ?? "", `${started_at.slice(0, 13)}:00:00.000Z`];
    const row = hours.get(hour + agent) ?? { agent, hour, short: null, long: null };
    if (quota_short !== null) row.short = Math.max(row.short ?? 0, quota_short);
    if (quota_long !== null) row.long = Math.max(row.long ?? 0, quota_long);
    hours.set(hour + agent, row);
  }
  return [...hours].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
}

/** The rows must be a log's: no judges, times in UTC, and calls that hold all their run's tokens. */
export async function figuresOfRows(changes: readonly Change[]): Promise<UsageFigures> {
  const [runs, calls] = [
    changes.flatMap(({ runs }) => runs ?? []),
    changes.flatMap(({ calls }) => calls ?? []),
  ];
  const callsOf = grouped(calls, ({ run_id }) => run_id);
  const byRun = runs.map((run) => usesOf(run, callsOf.get(run.run_id) ?? []));
  const uses = byRun.flat();
  const book = await loadPrices();
  const savings = new Map(
    uses.map((use) => [
      use,
      savingOf(use, use.model && hasTokens(use.tokens) ? book.basePrice(use.model, use.day) : null),
    ]),
  );

  function totalsOf(group: readonly Use[]): UsageTotals {
    const cost_usd = sumOf(group.map(({ usd }) => usd));
    return {
      runs: new Set(group.map(({ run_id }) => run_id)).size,
      cost_usd,
      cost_is_lower_bound: cost_usd !== null && group.some(({ isLowerBound }) => isLowerBound),
      tokens: sumOf(group.map(({ tokens }) => (hasTokens(tokens) ? tokenCount(tokens) : null))),
      cache_read_tokens: sumOf(group.map(({ tokens }) => tokens.cache_read_tokens)),
      cache_saving_usd: sumOf(group.map((use) => savings.get(use))),
    };
  }

  function by<Wanted extends Key>(...keys: Wanted[]): (UsageTotals & Record<Wanted, string | null>)[] {
    const groups = [...grouped(uses, (use) => keys.map((key) => use[key] ?? "\0").join("\n")).values()];
    const rows = groups.map((group) => ({
      ...(Object.fromEntries(keys.map((key) => [key, group[0]?.[key]])) as Record<Wanted, string | null>),
      ...totalsOf(group),
    }));
    const compare = (a: Partial<Use>, b: Partial<Use>, key: Key): number =>
      byText(a[key] ?? null, b[key] ?? null);
    return rows.sort((a, b) => {
      const [first, second] = [a, b] as [Partial<Use>, Partial<Use>];
      const byCost = (b.cost_usd ?? -1) - (a.cost_usd ?? -1);
      return (
        compare(first, second, "day") ||
        byCost ||
        compare(first, second, "project") ||
        compare(first, second, "model")
      );
    });
  }

  const dearest = runs
    .flatMap(({ run_id, agent, task, project, started_at = null, cost_usd }) =>
      cost_usd == null ? [] : { run_id, agent, task, project: textOf(project), started_at, cost_usd },
    )
    .sort((a, b) => b.cost_usd - a.cost_usd || byText(a.run_id, b.run_id));
  const agents = [...new Set(runs.map(({ agent }) => agent))].sort(byText);
  return {
    total: totalsOf(uses),
    days: by("day"),
    projects: by("project"),
    models: by("model"),
    days_by_model: by("day", "model"),
    quota: quotaOf(runs, calls),
    dearest: dearest.slice(0, EXPENSIVE_RUNS),
    uncosted: byRun.filter((own) => own.some(({ isLowerBound }) => isLowerBound)).length,
    notes: new AgentDirectory(changes.flatMap(({ agents }) => agents ?? [])).notes(agents),
  };
}
