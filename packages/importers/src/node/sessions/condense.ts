import { extrasOf, type Extras, type KnownCost, type PriceBook, type PriceTerms } from "@mileage/pricing";
import { TOKEN_COLUMNS, type CallRow, type Tokens } from "@mileage/schema";
import type { Batch } from "../../importer.ts";
import type { Call, Entry } from "../../logs/entry.ts";
import type { LoggedRun } from "../../logs/logged-run.ts";
import { usesTokens } from "../../logs/spend.ts";

const HOUR_MS = 3_600_000;
const AT_BASE_RATES = { summed: true };

/** Calls whose sum gives the same totals as they do. The first of them stands for all. */
interface Group {
  call: Call;
  /** A day, or an hour for calls that tell of a quota. */
  period: number | null;
  /** What they cost over their base rates, which scales the saving from the cache. Null without a price. */
  scale: number | null;
  isLowerBound: boolean;
  usd: number;
}

function periodOf(at: Entry["at"], { quota }: Call): number | null {
  if (at == null) return null;
  return (quota?.quota_short ?? quota?.quota_long) == null
    ? -1 - Math.floor(at / (24 * HOUR_MS))
    : Math.floor(at / HOUR_MS);
}

type Count = number | null | undefined;

const plus = (a: Count, b: Count): Count => (b == null ? a : (a ?? 0) + b);

/** Each column is named, which is several times faster than a loop over their names. */
function add(sum: Call, { tokens, quota }: Call): void {
  const total = sum.tokens;
  total.input_tokens = plus(total.input_tokens, tokens.input_tokens);
  total.cache_read_tokens = plus(total.cache_read_tokens, tokens.cache_read_tokens);
  total.cache_write_tokens = plus(total.cache_write_tokens, tokens.cache_write_tokens);
  total.cache_write_1h_tokens = plus(total.cache_write_1h_tokens, tokens.cache_write_1h_tokens);
  total.output_tokens = plus(total.output_tokens, tokens.output_tokens);
  total.reasoning_tokens = plus(total.reasoning_tokens, tokens.reasoning_tokens);
  if (!quota || !sum.quota) return;
  if (quota.quota_short != null)
    sum.quota.quota_short = Math.max(sum.quota.quota_short ?? 0, quota.quota_short);
  if (quota.quota_long != null) sum.quota.quota_long = Math.max(sum.quota.quota_long ?? 0, quota.quota_long);
}

/** Calls were merged that are not priced alike. Their log has to be read again, whole. */
export class PricedApart extends Error {}

/** Merged calls cost as much as that many of their mean, if all fall in one tier. */
function quoteOf({ model, tokens, merged }: Call, book: PriceBook, terms: PriceTerms): KnownCost | null {
  if (!merged || merged.count === 1) return book.quote(model, tokens, terms);
  const rateAt = (prompt: number): number =>
    (book.cost(model, { input_tokens: prompt, output_tokens: prompt }, terms) ?? 0) / prompt;
  const [low, high] = [rateAt(merged.shortest), rateAt(merged.longest)];
  if (Math.abs(high - low) > 1e-9 * high) throw new PricedApart();
  const mean: Tokens = {};
  for (const name of TOKEN_COLUMNS) mean[name] = tokens[name] && tokens[name] / merged.count;
  const quote = book.quote(model, mean, terms);
  return quote && { ...quote, usd: quote.usd * merged.count };
}

/**
 * A run's rows with only what spend needs. Each call is priced by itself, and then they are added up, a few to a
 * day. A call that states its cost, or that has no tokens or no model, stays as it is for `Costing`.
 */
export function condensed(run: LoggedRun, book: PriceBook, batchOf: (run: LoggedRun) => Batch): Batch {
  const [entries, groups]: [Entry[], Group[]] = [[], []];
  const terms = new Map<Call["pricing"], Extras>();
  const groupOfRow: (Group | undefined)[] = [];
  let [hasBegun, calls] = [false, 0];
  let latest: Group | undefined;
  for (const { source, at, call, member } of run.entries) {
    // The entries up to the first reply tell when the run began.
    if (!call && !hasBegun) entries.push({ source, at, member });
    hasBegun ||= source === "agent";
    if (!call) continue;
    const { model, tokens, pricing, merged } = call;
    calls += merged?.count ?? 1;
    let group: Group | undefined;
    if (!call.cost_usd && model && usesTokens(tokens)) {
      if (!terms.has(pricing)) terms.set(pricing, extrasOf(pricing));
      const quote = quoteOf(call, book, pricing ? { at, ...terms.get(pricing) } : { at });
      const scale = quote && Math.round((quote.usd / (book.cost(model, tokens, AT_BASE_RATES) || 1)) * 1e9);
      const [period, isLowerBound, usd] = [periodOf(at, call), quote?.isLowerBound ?? false, quote?.usd ?? 0];
      const fits = (other: Group): boolean =>
        other.period === period &&
        other.scale === scale &&
        other.isLowerBound === isLowerBound &&
        other.call.model === model;
      group = latest && fits(latest) ? latest : groups.findLast(fits);
      latest = group;
      if (group) {
        add(group.call, call);
        group.usd += usd;
        continue;
      }
      groups.push((group = { call, period, scale, isLowerBound, usd }));
    }
    entries.push({ source, at, member, call });
    groupOfRow.push(group);
  }
  const { agents, tasks, runs = [], calls: rows = [] } = batchOf({ ...run, entries });
  for (const [index, group] of groupOfRow.entries()) {
    if (!group || group.scale === null) continue;
    const cost_basis = group.isLowerBound ? "partial" : null;
    Object.assign(rows[index] as CallRow, { cost_usd: group.usd, cost_source: "priced", cost_basis });
  }
  // The run's time would need the lines that were passed over.
  return {
    agents,
    tasks,
    runs: runs.map((row) => ({ ...row, model_calls: calls || null, wall_s: null })),
    calls: rows,
  };
}
