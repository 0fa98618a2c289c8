import type { Place, validate } from "@mileage/schema";
import { pricingColumn, tierOf } from "@mileage/pricing";
import { isRecord } from "../../bytes/json.ts";
import type { Call, Entry, MergedCalls } from "../../logs/entry.ts";
import { timeOf } from "../../logs/fields.ts";
import { usesTokens } from "../../logs/spend.ts";
import { Counter, keyOf, quotaOf, tokensOf, type Gained } from "./counter.ts";
import { Items } from "./items.ts";
import { Context, Envelope, Item, Settings, TokenCount, UsageRecord } from "./lines.ts";

/** What a session has counted. A call is known by its response's id, or by the running total after it. */
export interface Counted {
  /** In this file or another of the same session. */
  own: Set<string>;
  /** In the session that this one may begin with a copy of. */
  inherited: Set<string>;
  /** Whether the running total may go on from one that another file holds. */
  continues: boolean;
}

function priced(
  { usage, isSum }: Gained,
  service_tier: string | undefined,
): Pick<Call, "tokens" | "pricing"> {
  return {
    tokens: tokensOf(usage),
    pricing: service_tier || isSum ? pricingColumn({ service_tier, summed: isSum || undefined }) : null,
  };
}

/** One rollout file, read line by line. */
export class Rollout {
  readonly facts: Partial<Record<"model" | "effort" | "cwd", string | null>> = {};
  #tier: string | undefined;
  readonly #counted: Counted;
  readonly #items = new Items();
  readonly #counter: Counter;
  /** The calls that stand for several, each with the tier that it was made in. */
  readonly #sums = new Map<Gained, { call: Call; tier: string | undefined }>();
  #latest: Call | undefined;
  #copying = false;
  /** Newer releases write a record for each call, sooner than the running total and beside it. */
  #hasRecords = false;

  /** A later part of a log goes on with the totals and settings of the part `before` it. */
  constructor(counted: Counted, before?: Rollout) {
    this.#counted = counted;
    this.#counter = before ? before.#counter : new Counter(counted.continues);
    if (!before) return;
    this.facts.model = before.facts.model;
    this.#tier = before.#tier;
    this.#hasRecords = before.#hasRecords;
  }

  add(value: unknown, place: Place, check: typeof validate, merged?: MergedCalls): void {
    const { type, payload, timestamp } = check(Envelope, value, place);
    const at = timeOf(timestamp);
    const inner = { file: place.file, line: place.line, key: place.key ? `${place.key}.payload` : "payload" };
    if (type === "response_item") this.#addItem(check(Item, payload, inner), at);
    else if (type === "compacted") this.#items.compact(at);
    else if (type === "turn_context") {
      const { model, effort, cwd, service_tier } = check(Context, payload, inner);
      if (service_tier !== undefined) this.#setTier(service_tier);
      Object.assign(this.facts, { model: model ?? this.facts.model, effort, cwd: this.facts.cwd ?? cwd });
    } else if (type === "token_usage_record") {
      const { response_id, model, usage } = check(UsageRecord, payload, inner);
      this.#hasRecords = true;
      const call = {
        model: model ?? this.facts.model,
        ...priced({ usage, isSum: false }, this.#tier),
        merged,
      };
      // Some gateways give every response the same id.
      this.#charge(`${response_id} ${keyOf(usage)}`, call, at);
    } else if (type === "event_msg") {
      const event = isRecord(payload) ? payload.type : undefined;
      if (event === "token_count") this.#addCount(check(TokenCount, payload, inner), at, merged);
      else if (event === "thread_settings_applied") {
        const { model, service_tier } = check(Settings, payload, inner).thread_settings ?? {};
        this.facts.model ??= model;
        this.#setTier(service_tier);
      }
    } else if (type && payload === undefined) {
      // Before 0.33 a line is the item itself.
      this.#addItem(check(Item, value, place), at);
    }
  }

  finish(): Entry[] {
    if (this.#copying) this.#items.discard();
    return this.#items.entries;
  }

  #addItem(item: Item, at: number | null): void {
    // The last reply of a copied turn can follow its tokens.
    if (this.#copying && item.role === "user") {
      this.#items.discard();
      this.#copying = false;
    }
    this.#items.add(item, at);
  }

  /** Codex's fast mode is the API's priority tier. */
  #setTier(name: string | null | undefined): void {
    this.#tier = tierOf(name === "fast" ? "priority" : name).service_tier;
  }

  #addCount({ info, rate_limits }: TokenCount, at: number | null, merged?: MergedCalls): void {
    const key = info ? keyOf(info.total_token_usage) : "";
    const gained = info && this.#counter.add(info.total_token_usage, key, info.last_token_usage);
    if (gained) {
      const earlier = gained.corrected && this.#sums.get(gained.corrected);
      if (gained.corrected && earlier) Object.assign(earlier.call, priced(gained.corrected, earlier.tier));
      const { tokens, pricing } = priced(gained, this.#tier);
      const call: Call = { model: this.facts.model, tokens, pricing, quota: undefined, merged };
      if (gained.isSum) this.#sums.set(gained, { call, tier: this.#tier });
      if (this.#hasRecords) this.#counted.own.add(key);
      else if (usesTokens(call.tokens)) this.#charge(key, call, at);
    }
    const latest = this.#latest;
    if (latest && rate_limits) latest.quota = Object.assign(quotaOf(rate_limits), latest.quota);
  }

  #charge(key: string, call: Call, at: number | null): void {
    const { own, inherited } = this.#counted;
    this.#copying = own.has(key) || (inherited.has(key) && !this.#latest);
    own.add(key);
    if (this.#copying) return this.#items.discard();
    this.#items.charge(call, at);
    this.#latest = call;
  }
}
