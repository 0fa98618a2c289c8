import type { Estimate, Unit } from "./metric.ts";

export const UNKNOWN = "–";

/** `points` is a difference between two rates, `time` is milliseconds since 1970, and `whole_usd` a bill. */
export type FigureUnit = Unit | "points" | "time" | "whole_usd";

/** A figure, with its interval where it has one. */
export type Amount = Estimate | number | null | undefined;

export function toEstimate(amount: Amount): Estimate | null {
  const estimate = typeof amount === "number" ? { value: amount, low: null, high: null } : amount;
  return estimate && Number.isFinite(estimate.value) ? estimate : null;
}

const styles = new Map<string, Intl.NumberFormat>();

function number(value: number, options: Intl.NumberFormatOptions): string {
  const key = JSON.stringify(options);
  const style = styles.get(key) ?? new Intl.NumberFormat("en-US", options);
  styles.set(key, style);
  return style.format(value);
}

/** Intl takes 20 ms to start. It rounds as `toFixed` does, except where the digits that go are one 5. */
function decimals(value: number, digits: number): string {
  const isPlain = (value > 0 || Object.is(value, 0)) && value < 1e12;
  const fraction = String(value).split(".")[1];
  if (!isPlain || fraction?.slice(digits) === "5")
    return number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return value.toFixed(digits).replace(/(?<!\..*)\B(?=(\d{3})+(?!\d))/g, ",");
}

function dollarDigits(size: number): string {
  if (size >= 1e9 || (size > 0 && size < 1e-7)) return size.toExponential(1).replace("+", "");
  if (size > 0 && size < 0.1)
    return number(size, { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
  return decimals(size, size >= 1000 ? 0 : 2);
}

function duration(seconds: number): string {
  if (seconds < 90) return `${decimals(seconds, seconds < 10 ? 1 : 0)} s`;
  if (seconds < 90 * 60) return `${decimals(seconds / 60, seconds < 600 ? 1 : 0)} min`;
  return `${decimals(seconds / 3600, 1)} h`;
}

const writers: Record<Unit | "whole_usd", (size: number) => string> = {
  rate: (size) => `${decimals(size * 100, 1)}%`,
  usd: (size) => `$${dollarDigits(size)}`,
  whole_usd: (size) => `$${size < 10 && size > 0 ? dollarDigits(size) : decimals(size, 0)}`,
  seconds: duration,
  minutes: (size) => duration(size * 60),
  tokens: (size) => number(size, { notation: "compact", maximumSignificantDigits: 3 }),
  count: (size) => number(size, { maximumFractionDigits: size < 10 ? 2 : size < 100 ? 1 : 0 }),
  ratio: (size) => `${decimals(size, size < 10 ? 2 : 1)}×`,
};

function signedPoints(value: number): string {
  const size = Math.abs(value * 100).toFixed(1);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

function dayAndTime(time: Date): string {
  const month = time.toLocaleString("en-US", { month: "short", timeZone: "UTC" });
  return `${time.getUTCDate()} ${month} ${time.toISOString().slice(11, 16)}`;
}

/** A figure as terminals, pages and reports all write it, without its interval. */
export function formatFigure(amount: Amount, unit: FigureUnit): string {
  const value = toEstimate(amount)?.value;
  if (value === undefined) return UNKNOWN;
  if (unit === "time") return dayAndTime(new Date(value));
  if (unit === "points") return `${signedPoints(value)} points`;
  const size = writers[unit](Math.abs(value));
  return value < 0 && /[1-9]/.test(size) ? `−${size}` : size;
}

/** A sum of dollars: `$0.32`, or `at least $0.32` where some of what it adds up is unknown. */
export function formatTotal(usd: number | null | undefined, isLowerBound: boolean | undefined): string {
  return `${isLowerBound && usd != null ? "at least " : ""}${formatFigure(usd, "usd")}`;
}

/** An interval on the log scale from two or three tasks can span many powers of ten, and then says nothing. */
const WIDEST_SPAN = 1000;

function isVacuous({ value, low, high }: Estimate, unit: FigureUnit): boolean {
  if (unit === "rate" || unit === "points" || unit === "time" || low === null || value <= 0) return false;
  if (high === null) return low >= 0 && low < value / WIDEST_SPAN;
  // With its lower end close by, it does say something: a cheap agent that never failed yet still might.
  return low > 0 && low < value / 2 && high > low * WIDEST_SPAN;
}

/** `70.4% to 78.0%`, with a question mark for a bound that is unknown. Empty where there is no interval. */
export function formatInterval(amount: Amount, unit: FigureUnit): string {
  const estimate = toEstimate(amount);
  if (!estimate || (estimate.low === null && estimate.high === null)) return "";
  if (isVacuous(estimate, unit)) return "too few tasks";
  if (unit === "whole_usd" && estimate.low === estimate.high) return "";
  const bound = (value: number | null): string =>
    value === null ? "?" : unit === "points" ? signedPoints(value) : formatFigure(value, unit);
  return `${bound(estimate.low)} to ${bound(estimate.high)}`;
}

/** `74.4% (70.4% to 78.0%)`, or the figure alone where it has no interval. */
export function formatAmount(amount: Amount, unit: FigureUnit): string {
  const interval = formatInterval(amount, unit);
  return formatFigure(amount, unit) + (interval && ` (${interval})`);
}

/** The same for a sentence, which says so where an estimate has no interval. */
export function formatEstimate(estimate: Estimate | null | undefined, unit: FigureUnit): string {
  return formatAmount(estimate, unit) + (estimate && !formatInterval(estimate, unit) ? " (no interval)" : "");
}

/** `74.4% (70.4–78.0)`, for a narrow column: the bounds drop the unit that the figure has given. */
export function formatCompact(amount: Amount, unit: FigureUnit): string {
  const bounds = formatInterval(amount, unit).replace(/[$%×]/g, "");
  const range = /[+−]/.test(bounds) ? bounds : bounds.replace(" to ", "–");
  return formatFigure(amount, unit) + (range && ` (${range})`);
}

/** A round figure on an axis, without the zeros that a table keeps. */
export function formatTick(value: number, unit: FigureUnit): string {
  if (unit === "time") return formatFigure(value, unit).replace(" 00:00", "");
  if (value === 0 && unit !== "rate") return unit === "usd" ? "$0" : "0";
  if (unit === "usd" && Math.abs(value) < 0.1) return formatFigure(value, unit).replace(/0+$/, "");
  const text = unit === "points" ? signedPoints(value) : formatFigure(value, unit);
  return text.replace(/\.0+(?!\d)|(?<=\.\d)0(?=×)/, "");
}

/** A share in a sentence: whole per cent, unless that would round to none or all. */
export function percent(share: number): string {
  const whole = Math.round(share * 100);
  return whole % 100 === 0 && whole !== share * 100 ? formatFigure(share, "rate") : `${whole}%`;
}

/** The size of a difference between rates, without its sign: `3.2 points`. */
export const points = (difference: number): string => `${Math.abs(difference * 100).toFixed(1)} points`;

export const dollars = (usd: Amount): string => formatFigure(usd, "usd");

/** A price that someone might type: `$50`, and `$3.04`. */
export const formatRoundDollars = (usd: number): string => dollars(usd).replace(/\.00$/, "");

export function formatPValue(p: number | null): string {
  if (p === null) return "no p-value";
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;
}

/** `1 run`, `1,200 runs` */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${decimals(count, 0)} ${count === 1 ? noun : plural}`;
}
