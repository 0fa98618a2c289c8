import type { Price, Prices, Tokens } from "@mileage/schema";
import { loadTable, type Listing } from "./price-table.ts";
import { basePriceOf, feeCost, ratesOf, tokenCost } from "./rates.ts";
import { bareName } from "./sellers.ts";
import { callRates } from "./surcharges.ts";
import type { KnownCost } from "./totals.ts";
import type { Extras } from "./usage.ts";

export interface PriceTerms extends Extras {
  /** When the call was made, for dated and off-peak prices. By default, noon UTC on the table's date. */
  at?: string | number | null;
}

export interface PriceBook {
  /** The table's name and version, for a dataset's manifest. */
  readonly table: string;
  readonly date: string;
  /** The user's own prices, as they were given. */
  readonly own: Prices;
  has(model: string, seller?: string): boolean;
  /** Whether the model's price is the user's own. */
  overrides(model: string): boolean;
  /** A model's price for a short context at noon UTC on a day, by default the table's; null where it has none. */
  basePrice(model: string, day?: string | null): Required<Price> | null;
  /** The sellers that the table lists. */
  readonly sellers: readonly string[];
  /** The `seller` of models that are served from this address. */
  sellerAt(address: string): string;
  /** Dollars, or null where the model has no price or the input is not counted. An embedding has no output. */
  cost(model: string | null | undefined, tokens: Tokens, terms?: PriceTerms): number | null;
  /** As `cost`, and says whether the call had a surcharge that could not be priced. */
  quote(model: string | null | undefined, tokens: Tokens, terms?: PriceTerms): KnownCost | null;
}

const MAX_NAME_LENGTH = 300;
const MAX_REMEMBERED = 10_000;

/** A user's price for `m` also serves `M`, `vendor/m` and the snapshot `m-2026-01-31`. */
function spellings(model: string): string[] {
  const whole = model.toLowerCase();
  const names = [whole, bareName(whole)];
  return [...names, ...names.map((name) => name.replace(/[-@]20\d\d-?\d\d-?\d\d$/, ""))];
}

const noonOn = (day?: string | null): number => Date.parse(`${day}T12:00:00Z`);

/** The price table, with the user's prices overriding it. */
export async function loadPrices(prices: Prices = {}): Promise<PriceBook> {
  const table = await loadTable();
  const tableNoon = noonOn(table.date);
  const own = new Map(Object.entries(prices).map(([model, price]) => [model.toLowerCase(), ratesOf(price)]));
  const listings = new Map<string, Listing | null>();
  const sellers = new Map<string, string>();

  function ownListing(model: string): Listing | null {
    const rates = spellings(model)
      .map((name) => own.get(name))
      .find(Boolean);
    return rates ? { seller: null, id: model, ratesAt: () => rates, variantAt: () => null } : null;
  }

  function listingOf(model: string, seller?: string): Listing | null {
    const key = seller ? `${model}\n${seller}` : model;
    let listing = listings.get(key);
    if (listing === undefined) {
      if (model.length > MAX_NAME_LENGTH) return null;
      if (listings.size >= MAX_REMEMBERED) listings.clear();
      listing = ownListing(model) ?? table.find(model, seller);
      listings.set(key, listing);
    }
    return listing;
  }

  function quote(model: string | null | undefined, tokens: Tokens, terms: PriceTerms = {}): KnownCost | null {
    const listing = model ? listingOf(model, terms.seller) : null;
    if (!listing || tokens.input_tokens == null) return null;
    const { iterations, summed = false } = terms;
    if (terms.free_refusal && !tokens.output_tokens && !iterations) return { usd: 0, isLowerBound: false };
    const time = typeof terms.at === "string" ? Date.parse(terms.at) : (terms.at ?? NaN);
    const at = Number.isFinite(time) ? time : tableNoon;
    const total = feeCost(listing.ratesAt(at), terms);
    const passes: (Tokens & { model?: string })[] = iterations ?? [tokens];
    for (const pass of passes) {
      const itsOwn = iterations && pass.model ? listingOf(pass.model, terms.seller) : listing;
      if (!itsOwn) return null;
      const { rates, factor, isExact } = callRates(itsOwn, terms, at);
      total.usd += factor * tokenCost(rates, pass, summed && !iterations);
      total.isLowerBound ||= !isExact;
    }
    return total;
  }

  function sellerAt(address: string): string {
    if (sellers.size >= MAX_REMEMBERED) sellers.clear();
    const seller = sellers.get(address) ?? table.sellerAt(address);
    sellers.set(address, seller);
    return seller;
  }

  return {
    table: own.size > 0 ? `${table.name}, with the user's prices` : table.name,
    own: prices,
    date: table.date,
    sellers: table.sellers,
    has: (model, seller) => listingOf(model, seller) !== null,
    overrides: (model) => ownListing(model) !== null,
    basePrice(model, day) {
      const listing = listingOf(model);
      return listing && basePriceOf(listing.ratesAt(noonOn(day) || tableNoon));
    },
    sellerAt,
    cost: (model, tokens, terms) => quote(model, tokens, terms)?.usd ?? null,
    quote,
  };
}
