/** 53 bits, so that among a million claims two are alike once in 18,000 imports. */
export function hashOf(key: string): number {
  let [low, high] = [0x811c9dc5, 0x2545f491];
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 0) * 2 ** 21 + (low >>> 11);
}

/** The hashes that occur more than once in the lists. */
export function repeatedIn(lists: readonly Float64Array[]): Set<number> {
  const sorted = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const list of lists) {
    sorted.set(list, offset);
    offset += list.length;
  }
  sorted.sort();
  const repeated = new Set<number>();
  for (let index = 1; index < sorted.length; index++)
    if (sorted[index] === sorted[index - 1]) repeated.add(sorted[index] as number);
  return repeated;
}

/** For each list of claims, those that an earlier list holds. */
export function takenOf(lists: readonly Float64Array[]): number[][] {
  const [disputed, held] = [repeatedIn(lists), new Set<number>()];
  return lists.map((list) =>
    disputed.size === 0
      ? []
      : [...list.filter((hash) => disputed.has(hash) && held.size === held.add(hash).size)],
  );
}
