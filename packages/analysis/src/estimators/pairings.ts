import { addTo, emptySums, type ByTask, type PairSums } from "./sums.ts";

/** How many tasks there are on which two agents have these two pass rates. */
export interface Pairing {
  a: number;
  b: number;
  tasks: number;
}

/** The tasks on which an agent has one pass rate, a bit for each. Sets make 20,000 tasks as quick to pair as 600. */
export interface TaskSet {
  rate: number;
  members: Int32Array;
}

const WORD = 32;

/** From text with a 0 or a 1 for each task. */
export function packBits(bits: string): Int32Array {
  const words = new Int32Array(Math.ceil(bits.length / WORD));
  for (let word = 0; word < words.length; word++)
    words[word] = parseInt(bits.slice(word * WORD, (word + 1) * WORD).padEnd(WORD, "0"), 2);
  return words;
}

/** Undoes `packBits`, with some zeros at the end. */
export const unpackBits = (words: Int32Array): string =>
  Array.from(words, (word) => (word >>> 0).toString(2).padStart(WORD, "0")).join("");

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function inBoth(a: Int32Array, b: Int32Array): number {
  let tasks = 0;
  for (let word = 0; word < a.length; word++) tasks += bitsIn((a[word] ?? 0) & (b[word] ?? 0));
  return tasks;
}

export const intersectionOf = (a: Int32Array, b: Int32Array): Int32Array =>
  a.map((word, place) => word & (b[place] ?? 0));

export function unionOf(sets: readonly Int32Array[]): Int32Array {
  const union = new Int32Array(sets[0]?.length ?? 0);
  for (const set of sets)
    for (let word = 0; word < union.length; word++) union[word] = (union[word] ?? 0) | (set[word] ?? 0);
  return union;
}

export function inAny(sets: readonly Int32Array[]): number {
  const union = unionOf(sets);
  return inBoth(union, union);
}

export function pairSets(a: readonly TaskSet[], b: readonly TaskSet[]): Pairing[] {
  const pairings: Pairing[] = [];
  for (const one of a) {
    for (const other of b) {
      const tasks = inBoth(one.members, other.members);
      if (tasks > 0) pairings.push({ a: one.rate, b: other.rate, tasks });
    }
  }
  return pairings;
}

export function pairTasks(a: ByTask, b: ByTask): Pairing[] {
  const pairings: Pairing[] = [];
  for (let task = 0; task < a.length; task++) {
    const pairing = { a: a[task] ?? NaN, b: b[task] ?? NaN, tasks: 1 };
    if (!Number.isNaN(pairing.a + pairing.b)) pairings.push(pairing);
  }
  return pairings;
}

export function pairingSums(pairings: readonly Pairing[]): PairSums {
  const pair = { top: emptySums(), bottom: emptySums(), products: 0 };
  for (const { a, b, tasks } of pairings) {
    addTo(pair.top, a, tasks);
    addTo(pair.bottom, b, tasks);
    pair.products += a * b * tasks;
  }
  return pair;
}
