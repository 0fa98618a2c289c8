import type { ModelPrice, PriceCalculation, PriceContext, Provider } from "@pydantic/genai-prices";
import { readFetchedTable } from "#fetched-table";
import {
  bareName,
  hasOneSeller,
  lookupsAt,
  lookupsByName,
  MORE_ADDRESSES,
  SELF_HOSTED,
  UNKNOWN_SELLER,
  type Lookup,
} from "./sellers.ts";
import type { FetchedTable } from "./table-data.ts";

/** The library carries no date, so its release's is kept here. A test holds the version to the one installed. */
const SHIPPED = { name: "@pydantic/genai-prices 0.1.13", date: "2026-10-15" };

/** Dated and off-peak prices change on the quarter hour, if at all. */
export const PRICE_SLOT_MS = 15 * 60_000;

/** One seller's entry for one model. Times are in milliseconds since 1970. */
export interface Listing {
  /** Null for the user's own price. */
  seller: string | null;
  id: string;
  ratesAt(at: number): ModelPrice;
  /** Its rates in a service tier or for batches; null where the table has none at that time. */
  variantAt(at: number, context: PriceContext): ModelPrice | null;
}

export interface PriceTable {
  name: string;
  date: string;
  /** Without a seller, as in imported results, the model's name has to say whose price applies. */
  find(model: string, seller: string | undefined): Listing | null;
  sellerAt(address: string): string;
  /** The ids of all that it lists. */
  sellers: string[];
}

type Library = typeof import("@pydantic/genai-prices");

let shippedSellers: Promise<Provider[] | null> | undefined;
/** The library holds one table for the whole process, so each of ours puts its own back before a look-up. */
let active: Provider[] | undefined;

function activate(library: Library, sellers: Provider[]): void {
  if (active !== sellers) library.updatePrices(({ setProviderData }) => setProviderData(sellers));
  active = sellers;
}

type Calculate = (at?: number, priceContext?: PriceContext) => PriceCalculation | null;

function listingOf(found: PriceCalculation, calculate: Calculate): Listing {
  const { model, provider, model_price: rates } = found;
  const slots = new Map<string, ModelPrice>();
  function lookUp(at: number, context?: PriceContext): ModelPrice {
    const slot = at - (at % PRICE_SLOT_MS);
    const key = `${slot} ${JSON.stringify(context)}`;
    const then = slots.get(key) ?? calculate(slot, context)?.model_price ?? rates;
    slots.set(key, then);
    return then;
  }
  const ratesAt = Array.isArray(model.prices) ? (at: number) => lookUp(at) : () => rates;
  return {
    seller: provider.id,
    id: model.id,
    ratesAt,
    variantAt(at, context) {
      const variant = lookUp(at, context);
      return JSON.stringify(variant) === JSON.stringify(ratesAt(at)) ? null : variant;
    },
  };
}

/** A fetched table, or else the one that ships with the library. The library itself never fetches. */
export async function openTable(fetched: FetchedTable | null): Promise<PriceTable> {
  const library = await import("@pydantic/genai-prices");
  const shipped = (await (shippedSellers ??= library.waitForUpdate())) ?? [];
  active ??= shipped;
  const sellers = (fetched?.sellers as Provider[] | undefined) ?? shipped;
  activate(library, sellers);
  const ids = sellers.map(({ id }) => id);

  function first(lookups: Lookup[]): Listing | null {
    for (const { id, seller } of lookups) {
      const calculate: Calculate = (at, priceContext) => {
        activate(library, sellers);
        const timestamp = at === undefined ? undefined : new Date(at);
        try {
          return library.calcPrice({}, id, { providerId: seller, priceContext, timestamp });
        } catch {
          // A fetched entry can combine units that this version of the library cannot price.
          return null;
        }
      };
      const found = calculate();
      if (!found) continue;
      // A model that is sold by the hour or the page has no price for tokens, which is not a price of 0.
      const isByToken =
        found.model_price.input_mtok !== undefined || Object.keys(found.model_price).length === 0;
      return isByToken ? listingOf(found, calculate) : null;
    }
    return null;
  }

  return {
    ...(fetched ? { name: `genai-prices, fetched on ${fetched.date}`, date: fetched.date } : SHIPPED),
    sellers: ids,
    find(model, seller) {
      if (seller === SELF_HOSTED) return null;
      if (seller !== undefined && seller !== UNKNOWN_SELLER)
        return ids.includes(seller) ? first(lookupsAt(model, seller)) : null;
      const listing = first(lookupsByName(model));
      if (seller === undefined) return listing;
      // A gateway's name for a model, such as azure/gpt-5, can point to a reseller.
      const vendors = first(lookupsByName(bareName(model)));
      return [listing, vendors].some((each) => hasOneSeller(model, each?.seller ?? "")) ? listing : null;
    },
    sellerAt(address) {
      activate(library, sellers);
      const listed = library.findProvider({ providerApiUrl: address })?.id;
      return listed ?? MORE_ADDRESSES.find(([pattern]) => pattern.test(address))?.[1] ?? UNKNOWN_SELLER;
    },
  };
}

/** The newer of the shipped table and the one that `mileage prices update` stored. */
export async function loadTable(): Promise<PriceTable> {
  const fetched = await readFetchedTable();
  return openTable(fetched && fetched.date >= SHIPPED.date ? fetched : null);
}
