// Agents may have run different tasks, so their own means say little about which is better or cheaper.
// Here every pair is compared on the tasks that both ran.
import { median } from "simple-statistics";
import { dominates } from "./frontier.ts";
import { MIN_TASKS } from "./paired.ts";
import { sumsOf, type ByTask } from "./sums.ts";

/** A claim may leave out up to this share of the tasks or runs that it speaks of. */
const MOST_MISSING = 0.2;

/** Whether a figure that rests on `known` tasks or runs may speak for all of them. */
export const covers = (known: number, all: number): boolean => known >= (1 - MOST_MISSING) * all - 1e-9;

/** Whether agents share enough tasks to be compared at all, where the one that ran most has `most`. */
export const enoughShared = (shared: number, most: number): boolean =>
  shared > 0 && shared >= Math.min(MIN_TASKS, most / 2);

/** An agent's pass rate on each task, and what it took there: dollars, seconds or tokens. */
export interface Contender {
  rate: ByTask;
  cost: ByTask;
}

type Pair = [a: number, b: number] | null;

/** The values that are known, added up, and the tasks that have none. */
interface Known {
  count: number;
  sum: number;
  gaps: number[];
}

const knowns = new WeakMap<ByTask, Known>();

function knownIn(values: ByTask): Known {
  let known = knowns.get(values);
  if (known) return known;
  knowns.set(values, (known = { ...sumsOf(values), gaps: [] }));
  for (let task = 0; task < values.length; task++) if (Number.isNaN(values[task])) known.gaps.push(task);
  return known;
}

/** Takes from one agent's sums the tasks that the other lacks, which are mostly few. */
function beside(values: ByTask, own: Known, other: Known): { count: number; sum: number } {
  if (other.gaps.length === 0) return own;
  let { count, sum } = own;
  for (const task of other.gaps) {
    const value = values[task] ?? NaN;
    if (Number.isNaN(value)) continue;
    count--;
    sum -= value;
  }
  return { count, sum };
}

/** Two agents' means on the tasks where both have a value; null where they share too few. */
function sharedMeans(a: ByTask, b: ByTask): Pair {
  const knownA = knownIn(a);
  const knownB = knownIn(b);
  const first = beside(a, knownA, knownB);
  const second = beside(b, knownB, knownA);
  const shared = Math.min(first.count, second.count);
  const most = Math.max(knownA.count, knownB.count);
  return enoughShared(shared, most) ? [first.sum / shared, second.sum / shared] : null;
}

function sharedMedians(a: ByTask, b: ByTask): Pair {
  if (!sharedMeans(a, b)) return null;
  const middle = (own: ByTask, other: ByTask): number =>
    median(Array.from(own).filter((value, task) => !Number.isNaN(value + (other[task] ?? NaN))));
  return [middle(a, b), middle(b, a)];
}

/** The sign of the first minus the second. Equal values that were summed in different orders tie. */
const signOf = (pair: Pair): number => (pair ? Math.sign(Math.round((pair[0] - pair[1]) * 1e12)) : 0);

/**
 * Best first: by the number of rivals that an agent passes more than, less the number that pass more than it.
 * Of equals, the cheaper comes first, and then the one that is known on more tasks. Where all ran the same tasks,
 * that is the order of their pass rates. Agents that share too few tasks with the first are left out.
 */
export function rankOnSharedTasks<Item extends Contender>(items: readonly Item[]): Item[] {
  if (items.length < 2) return [...items];
  const standings = items.map((item) => ({ item, score: 0, rivals: 0 }));
  for (const [index, a] of standings.entries()) {
    for (const b of standings.slice(index + 1)) {
      const rates = sharedMeans(a.item.rate, b.item.rate);
      if (!rates) continue;
      a.score += signOf(rates);
      b.score -= signOf(rates);
      a.rivals++;
      b.rivals++;
    }
  }
  const breakTie = (a: Item, b: Item): number =>
    signOf(sharedMeans(b.rate, a.rate)) ||
    signOf(sharedMeans(a.cost, b.cost)) ||
    knownIn(b.cost).count - knownIn(a.cost).count ||
    knownIn(b.rate).count - knownIn(a.rate).count;
  const ranked = standings
    .filter(({ rivals }) => rivals > 0)
    .sort((a, b) => b.score - a.score || breakTie(a.item, b.item))
    .map(({ item }) => item);
  return ranked.filter(({ rate }) => sharedMeans(rate, ranked[0]?.rate ?? []));
}

/** The agents that no other beats on the tasks that both ran. One whose cost is hardly known is on no frontier. */
export function frontierOnSharedTasks<Item extends Contender>(
  items: readonly Item[],
  typical: "mean" | "median" = "mean",
): Item[] {
  const priced = items.filter(({ rate, cost }) => enoughShared(knownIn(cost).count, knownIn(rate).count));
  const beats = (a: Item, b: Item): boolean => {
    const rates = sharedMeans(a.rate, b.rate);
    if (!rates || signOf(rates) < 0) return false;
    const costs = (typical === "mean" ? sharedMeans : sharedMedians)(a.cost, b.cost);
    return !!costs && dominates({ gain: rates[0], price: costs[0] }, { gain: rates[1], price: costs[1] });
  };
  return priced.filter((item) => !priced.some((other) => other !== item && beats(other, item)));
}
