import { JsonScanner, Kind, Use, type Fields } from "../scanner.ts";
import { Figures, isGiven, keep, slotOf, Sum, textAt } from "./parts.ts";
import type { Lines, Part, Thinned, Thinner } from "./parts.ts";

const { Value, Name, Variant, Time } = Use;

const [INPUT, READ, WRITTEN, OUTPUT, REASONING] = [0, 1, 2, 3, 4];
const BUCKETS = [
  "input_tokens",
  "cached_input_tokens",
  "cache_write_input_tokens",
  "output_tokens",
  "reasoning_output_tokens",
];
const USAGE: Fields = Object.fromEntries(BUCKETS.map((name) => [name, Value]));
const WINDOW: Fields = { used_percent: Value, window_minutes: Variant };
const SETTINGS: Fields = { model: Variant, effort: Variant, service_tier: Variant };

const scanner = new JsonScanner({
  timestamp: Time,
  type: Name,
  payload: {
    ...SETTINGS,
    type: Name,
    role: Name,
    response_id: Name,
    usage: USAGE,
    thread_settings: SETTINGS,
    info: { total_token_usage: USAGE, last_token_usage: USAGE },
    rate_limits: { primary: WINDOW, secondary: WINDOW },
  },
});

const field = (path: string): number => scanner.field(path);
const [TIME, TYPE, KIND] = [field("timestamp"), field("type"), field("payload.type")];
const [ROLE, RESPONSE] = [field("payload.role"), field("payload.response_id")];
const [INFO, TIER] = [field("payload.info"), field("payload.service_tier")];

const usageAt = (path: string): Figures =>
  new Figures(
    scanner,
    BUCKETS.map((name) => `payload.${path}.${name}`),
  );
const [total, last] = [usageAt("info.total_token_usage"), usageAt("info.last_token_usage")];
const recorded = usageAt("usage");
const SHARES = ["primary", "secondary"].map((name) => `payload.rate_limits.${name}.used_percent`);
const shares = new Figures(scanner, SHARES, Kind.Amount);
const [PRIMARY = 0, SECONDARY = 0] = SHARES.map(field);

const hash = (text: string): number => scanner.hashOf(text);
const [ITEM, EVENT, CONTEXT] = [hash("response_item"), hash("event_msg"), hash("turn_context")];
const [RECORD, COUNT] = [hash("token_usage_record"), hash("token_count")];
const [APPLIED, USER, DEVELOPER] = [hash("thread_settings_applied"), hash("user"), hash("developer")];
const [CALL_OUTPUT, TOOL_OUTPUT] = [hash("function_call_output"), hash("custom_tool_call_output")];

/** Where its usual models begin to cost more. Calls that were merged across any other such size are read again. */
const tierOf = (prompt: number): number => (prompt > 272_000 ? 1 : 0);

/** One number for some counts. As factors of the powers of e, other whole numbers give another sum. */
function keyOf({ values }: Figures): number {
  let key = 0;
  for (let index = 0; index < values.length; index++) key = key * Math.E + (values[index] as number);
  return key;
}

/** Calls in a row. The lines of the latest stand for all, since its running total is theirs. */
class Series extends Sum {
  layout = NaN;
  slot = NaN;
  readonly shares = new Float64Array(SHARES.length);
  readonly count: Lines = { start: 0, end: 0, line: 0 };
  record: Lines | null = null;
}

/** Merges calls where each adds just its own tokens to the running total. A stretch is the lines of one call. */
class CodexThinner implements Thinner {
  readonly #parts: Part[] = [];
  readonly #keys: number[] = [];
  /** False once a line has told of a call that was merged. */
  #isThinned = true;
  #series = new Series(BUCKETS.length);
  readonly #total = new Float64Array(BUCKETS.length);
  #totalKey = -Infinity;
  /** As bits, the windows of quota of which the latest call tells. */
  #windows = 0;
  /** The layouts of the latest settings of each kind. */
  #context = NaN;
  #applied = NaN;
  #hasRecords = false;

  readonly #stretch = { start: 0, line: 1 };
  /** The first is kept, since it tells when the run began. */
  #isKept = true;
  /** Whether it is other than a reply's items, then any one record of its tokens, and then their count. */
  #isOdd = false;
  /** Of each line that the call may be dated by: -Infinity before the first, and NaN where they differ. */
  #slot = -Infinity;
  #record: (Lines & { key: number; layout: number }) | null = null;

  add(start: number, end: number, line: number): void {
    const type = textAt(scanner, TYPE);
    const kind = textAt(scanner, KIND);
    if (type === ITEM) {
      const role = textAt(scanner, ROLE);
      if (role === USER || role === DEVELOPER || kind === CALL_OUTPUT || kind === TOOL_OUTPUT) return;
      this.#isOdd ||= this.#record !== null;
      this.#date();
    } else if (type === EVENT && kind === COUNT) this.#addCount(start, end, line);
    else if (type === EVENT && kind === APPLIED) {
      this.#isKept ||= scanner.layout !== this.#applied;
      this.#applied = scanner.layout;
    } else if (type === CONTEXT) {
      if (scanner.kinds[TIER] !== Kind.Absent) this.#context = this.#applied = NaN;
      this.#isKept ||= scanner.layout !== this.#context;
      this.#context = scanner.layout;
    } else if (type === RECORD) this.#addRecord(start, end, line);
  }

  finish(size: number): Thinned {
    this.#keepUpTo(size);
    return { parts: this.#isThinned ? this.#parts : null, keys: Float64Array.from(this.#keys) };
  }

  #date(): void {
    const slot = slotOf(textAt(scanner, TIME));
    this.#slot = this.#slot === -Infinity || this.#slot === slot ? slot : NaN;
  }

  #addRecord(start: number, end: number, line: number): void {
    this.#isOdd ||= this.#record !== null;
    this.#hasRecords = true;
    this.#record = { start, end, line, key: keyOf(recorded.read()), layout: scanner.layout };
    this.#keys.push(textAt(scanner, RESPONSE) - this.#record.key);
    this.#date();
  }

  #addCount(start: number, end: number, line: number): void {
    const windows = (isGiven(scanner, PRIMARY) ? 1 : 0) + (isGiven(scanner, SECONDARY) ? 2 : 0);
    const key = isGiven(scanner, INFO) ? keyOf(total.read()) : this.#totalKey;
    if (key === this.#totalKey) {
      // It adds no call, but may be the first to tell the latest one of a quota.
      if ((windows & ~this.#windows) === 0) return;
      this.#isKept = true;
      this.#isThinned &&= this.#series.calls.count === 0;
      return;
    }
    this.#keys.push((this.#totalKey = key));
    this.#windows = windows;
    if (!this.#record) this.#date();
    const isOdd =
      !this.#followsOn() || this.#isOdd || (this.#hasRecords && this.#record?.key !== keyOf(last));
    const addsUp =
      last.at(READ) + last.at(WRITTEN) <= last.at(INPUT) && last.at(REASONING) <= last.at(OUTPUT);
    const isKnown = !Number.isNaN(this.#slot + shares.read().at(0) + shares.at(1));
    if (isOdd || this.#isKept || !addsUp || !isKnown) this.#keepUpTo(end);
    else this.#merge(start, end, line);
    this.#stretch.start = end;
    this.#stretch.line = line + 1;
    // What an odd stretch leaves unsettled may belong to the next call.
    this.#isKept = isOdd;
    this.#isOdd = false;
    this.#slot = -Infinity;
    this.#record = null;
  }

  /** Moves the total on. Whether it has gained just the tokens of a call. */
  #followsOn(): boolean {
    let follows = last.read().at(INPUT) > 0;
    for (let index = 0; index < BUCKETS.length; index++) {
      follows &&= total.at(index) === (this.#total[index] as number) + last.at(index);
      this.#total[index] = total.at(index);
    }
    return follows;
  }

  #merge(start: number, end: number, line: number): void {
    const layout = scanner.layout - (this.#record?.layout ?? 0) - tierOf(last.at(INPUT));
    if (this.#series.layout !== layout || this.#series.slot !== this.#slot) this.#endSeries();
    const series = this.#series;
    series.layout = layout;
    series.slot = this.#slot;
    series.count.start = start;
    series.count.end = end;
    series.count.line = line;
    series.record = this.#record;
    series.add(last.values, last.at(INPUT));
    for (let index = 0; index < SHARES.length; index++)
      series.shares[index] = Math.max(series.shares[index] as number, shares.at(index));
  }

  #endSeries(): void {
    const { calls, tokens, count, record, shares: highest } = this.#series;
    if (calls.count === 0) return;
    const standIn = ({ start, end, line }: Lines, values: Record<string, number>): void =>
      void this.#parts.push({ start, end, line, merged: { values, calls } });
    if (record) standIn(record, recorded.named(tokens));
    standIn(count, { ...last.named(tokens), ...shares.named(highest) });
    this.#series = new Series(BUCKETS.length);
  }

  #keepUpTo(end: number): void {
    this.#endSeries();
    keep(this.#parts, this.#stretch, end);
  }
}

export const codexThinning = { scanner, start: (): Thinner => new CodexThinner() };
