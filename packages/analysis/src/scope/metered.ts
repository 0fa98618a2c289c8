import { literal, type Dataset } from "@mileage/dataset";
import {
  bucketCosts,
  BY_AGENT,
  CALL_IS_LOWER_BOUND,
  joinCalls,
  knownCostSql,
  loadPrices,
  unlistedSql,
  type PriceBook,
  type RateSql,
} from "@mileage/pricing";
import { Price } from "@mileage/schema";
import type { Scope } from "./scope.ts";
import { select, type Selection } from "./selection.ts";
import { ALL_TOKENS, DAY, TOKENS_KNOWN } from "./terms.ts";
import { rateByModel } from "./what-if.ts";

export const BUCKETS = ["input", "cache_read", "cache_write", "output"] as const;
export type Bucket = (typeof BUCKETS)[number];

/** A model whose tokens are known, with the price that a what-if starts from. */
export interface ModelPrice {
  model: string;
  tokens: number;
  price: Price | null;
}

const TOKENS = [...BUCKETS, "cache_write_1h"].map((bucket) => `${bucket}_tokens`);

/**
 * What was used: a row for each call, and one for whatever of a run its calls do not account for. A run's rows add
 * up to its known cost, so calls that come to more than a reported cost are scaled down to it.
 */
export function uses(selection: Selection, project: string): string {
  const runs = joinCalls(selection.runs(`model ${project}`), selection.calls, (over) => {
    const [known, unlisted, listed] = [knownCostSql(over), unlistedSql(over), over("sum(cost_usd)")];
    const rest = TOKENS.map(
      (name) =>
        `CASE WHEN NOT _by_call THEN ${name} WHEN _unlisted THEN ${unlisted.tokens(name)} END AS ${name}`,
    );
    return `run_id, agent, ${project} AS project, model, started_at, ${known.usd} AS _usd, ${listed} AS _listed,
      ${known.isLowerBound} AS _inexact, ${over(`bool_or(${CALL_IS_LOWER_BOUND})`)} AS _has_gap,
      _has_gap IS NOT NULL AND (_listed IS NOT NULL OR cost_usd IS NULL) AS _by_call,
      ${unlisted.exists} AS _unlisted, ${rest.join(", ")}`;
  });
  return `(WITH run AS ${runs}
    SELECT run_id, agent, project, coalesce(calls.model, run.model) AS model,
      coalesce(calls.started_at, run.started_at) AS started_at, ${TOKENS.map((name) => `calls.${name}`).join(", ")},
      cost_usd * CASE WHEN _listed > _usd * (1 + 1e-9) THEN _usd / _listed WHEN _usd IS NOT NULL THEN 1 END AS _known_usd,
      _inexact AND (_gap OR NOT _has_gap) AS _lower_bound
    FROM (SELECT run_id, model, started_at, ${TOKENS.join(", ")}, cost_usd, ${CALL_IS_LOWER_BOUND} AS _gap
      FROM ${selection.calls} WHERE ${BY_AGENT}) calls
    JOIN run USING (run_id) WHERE _by_call
    UNION ALL
    SELECT run_id, agent, project, model, started_at, ${TOKENS.join(", ")},
      CASE WHEN NOT _by_call THEN _usd WHEN _usd > _listed * (1 + 1e-9) THEN _usd - _listed END AS _rest_usd, _inexact
    FROM run WHERE NOT _by_call OR _unlisted OR _rest_usd > 0)`;
}

export const projectOf = ({ profile }: Selection): string =>
  profile.has("project") ? "project::VARCHAR" : "NULL::VARCHAR";

const bookFor = ({ data, settings }: Selection): Promise<PriceBook> =>
  loadPrices({ ...data.manifest.prices, ...settings.prices });

/** A use's rates as they were on its day. Most models have had one price. */
async function datedRates(selection: Selection): Promise<RateSql> {
  const models = await selection.query<{ model: string; days: (string | null)[] }>(`
    SELECT model, list(DISTINCT ${DAY}) AS days FROM ${uses(selection, "NULL")}
    WHERE model IS NOT NULL AND ${TOKENS_KNOWN} GROUP BY model ORDER BY model`);
  if (models.length === 0) return rateByModel([]);
  const book = await bookFor(selection);
  const usual = rateByModel(models.map(({ model }) => ({ model, price: book.basePrice(model) })));
  return (rate) => {
    const others = models.flatMap(({ model, days }) =>
      days.flatMap((day) => {
        const then = book.basePrice(model, day)?.[rate];
        if (then === book.basePrice(model)?.[rate]) return [];
        return `WHEN ${literal(`${day} ${model}`)} THEN ${literal(then)}::DOUBLE`;
      }),
    );
    if (others.length === 0) return usual(rate);
    return `(CASE ${DAY} || ' ' || model ${others.join(" ")} ELSE ${usual(rate)} END)`;
  };
}

async function pricesOf(selection: Selection): Promise<ModelPrice[]> {
  const models = await selection.query<{ model: string; tokens: number }>(`
    SELECT model, sum(${ALL_TOKENS})::DOUBLE AS tokens FROM ${uses(selection, "NULL")}
    WHERE model IS NOT NULL AND ${TOKENS_KNOWN} GROUP BY model ORDER BY tokens DESC, model`);
  if (models.length === 0) return [];
  const book = await bookFor(selection);
  return models.map((row) => ({ ...row, price: book.basePrice(row.model) }));
}

/** The models whose tokens are known, most used first, at the scope's prices. */
export async function modelPrices(data: Dataset, scope: Scope = {}): Promise<ModelPrice[]> {
  return pricesOf(await select(data, scope));
}

/**
 * The uses, each with its cost shared out as `<bucket>_usd`, and `cache_saving_usd`. Null without a price. The saving is
 * rounded so that it is 0 where cached tokens cost the same.
 */
export async function meteredUses(selection: Selection): Promise<string> {
  const rate = await datedRates(selection);
  const listed = Object.entries(bucketCosts(rate)).map(([bucket, usd]) => `${usd} AS _${bucket}`);
  return `(
    SELECT *, ${BUCKETS.map((bucket) => `_${bucket} * _scale AS ${bucket}_usd`).join(", ")},
      round(_uncached - _cache_read - _cache_write, 12) * _scale AS cache_saving_usd
    FROM (
      SELECT *, ${listed.join(", ")},
        (coalesce(cache_read_tokens, 0) + coalesce(cache_write_tokens, 0)) * ${rate("input")} / 1e6 AS _uncached,
        _known_usd / nullif(${BUCKETS.map((bucket) => `_${bucket}`).join(" + ")}, 0) AS _scale
      FROM ${uses(selection, projectOf(selection))}))`;
}
