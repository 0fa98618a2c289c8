import type { CallRow, RoundRow, TrajectoryStep } from "@mileage/schema";
import { isVisible, stepOf, type Call, type Entry } from "./entry.ts";
import { isoOf, secondsBetween } from "./fields.ts";

export interface Timeline {
  steps: TrajectoryStep[];
  calls: CallRow[];
  rounds: RoundRow[];
  started_at: string | null;
  /** The rounds' times together, which leaves out the waits for a person. */
  wall_s: number | null;
}

export function callRow(run_id: string, number: number, call: Call): CallRow {
  const { tokens } = call;
  return {
    run_id,
    call: number,
    round: null,
    member: null,
    purpose: call.purpose ?? "agent",
    model: call.model || null,
    input_tokens: tokens.input_tokens,
    cache_read_tokens: tokens.cache_read_tokens,
    cache_write_tokens: tokens.cache_write_tokens,
    cache_write_1h_tokens: tokens.cache_write_1h_tokens,
    output_tokens: tokens.output_tokens,
    reasoning_tokens: tokens.reasoning_tokens,
    cost_usd: call.cost_usd,
    cost_source: null,
    latency_ms: call.latency_ms,
    started_at: null,
    quota_short: call.quota?.quota_short,
    quota_long: call.quota?.quota_long,
    pricing: call.pricing,
  };
}

/** The entries, cut before each prompt that follows the agent's work. */
function inRounds(entries: readonly Entry[]): Entry[][] {
  const rounds: Entry[][] = [[]];
  let worked = false;
  for (const entry of entries) {
    if (worked && entry.source === "user" && !entry.member) {
      rounds.push([]);
      worked = false;
    }
    worked ||= entry.source === "agent";
    rounds.at(-1)?.push(entry);
  }
  // A prompt that nothing answered is no round of its own.
  const unanswered = !worked && rounds.length > 1 ? rounds.pop() : undefined;
  for (const entry of unanswered ?? []) rounds.at(-1)?.push(entry);
  return rounds;
}

/** From the last prompt before the agent's work to the end of that work, less the time for which it lay idle. */
function spanOf(entries: readonly Entry[]): { start: number | null; seconds: number | null } {
  let start: number | null = null;
  let end: number | null = null;
  let [idle, woken] = [0, 0];
  for (const { source, at, until, call, wakes } of entries) {
    if (at == null || call?.purpose === "judge") continue;
    if (wakes) woken = at;
    if (source === "agent") {
      if (end !== null && woken > end) idle += Math.min(woken, at) - end;
      end = Math.max(end ?? 0, at, until ?? 0);
    }
    if (start === null || (source === "user" && end === null)) start = at;
  }
  return { start, seconds: secondsBetween(start, end && end - idle) };
}

export function timelineOf(entries: readonly Entry[], run_id: string): Timeline {
  const timeline: Timeline = { steps: [], calls: [], rounds: [], started_at: null, wall_s: null };
  const { steps, calls, rounds } = timeline;
  const prompted = entries.some(({ source, member }) => source === "user" && !member);
  for (const part of inRounds(entries)) {
    const round = prompted ? rounds.length + 1 : null;
    for (const entry of part) {
      const step = isVisible(entry) ? stepOf(entry, steps.length + 1, round) : undefined;
      if (step) steps.push(step);
      if (!entry.call) continue;
      const row = callRow(run_id, calls.length + 1, entry.call);
      row.round = round;
      row.member = entry.member;
      row.started_at = step?.timestamp ?? isoOf(entry.at);
      calls.push(row);
    }
    const { start, seconds: wall_s } = spanOf(part);
    if (round) rounds.push({ run_id, round, kind: "prompt", wall_s, started_at: isoOf(start) });
    timeline.started_at ??= isoOf(start);
    if (wall_s) timeline.wall_s = Math.round(((timeline.wall_s ?? 0) + wall_s) * 1000) / 1000;
  }
  return timeline;
}
