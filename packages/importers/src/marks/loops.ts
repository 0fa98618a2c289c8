import type { TrajectoryStep } from "@mileage/schema";
import { textOf } from "../steps.ts";

/** A loop is one step, or a cycle of up to this many, that is taken `REPEATS` times in a row. */
const LONGEST_CYCLE = 12;
const REPEATS = 3;
/** One step alone may be a retry, so it needs more. */
const SINGLE_REPEATS = 4;

/** Waiting for a process, or paging through a file, repeats a call for good reason. */
const WAITS = /\b(sleep|wait)\b|write_stdin|(Bash|Task)Output|"(command|keystrokes)":""/i;
/** Durations, times of day, addresses and the ids of a tool's replies differ when nothing else does. */
const NOISE = /\d+(\.\d+)? ?(m?s|seconds)\b|\d\d:\d\d:\d\d(\.\d+)?|0x[\da-f]+|Chunk ID: \w+/g;

const callsOf = ({ tool_calls }: TrajectoryStep): string =>
  JSON.stringify(tool_calls?.map((call) => [call.function_name, call.arguments]));

const resultsOf = ({ observation }: TrajectoryStep): string =>
  (observation?.results ?? []).map(({ content }) => textOf(content).replace(NOISE, "")).join("\n");

/** Stops at the first difference, since most steps differ early and some arguments are whole files. */
function isEqual(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  for (const key in left) if (!isEqual(left[key], right[key])) return false;
  return Object.keys(left).length === Object.keys(right).length;
}

function hasSameCalls(a: TrajectoryStep, b: TrajectoryStep | undefined): boolean {
  const [calls, others] = [a.tool_calls ?? [], b?.tool_calls ?? []];
  if (!b || calls.length !== others.length) return false;
  const isRepeated = calls.every(
    (call, at) =>
      call.function_name === others[at]?.function_name && isEqual(call.arguments, others[at].arguments),
  );
  return isRepeated && !WAITS.test(callsOf(a).slice(0, 1000));
}

/** How many of the last steps have the results of the step `length` before. */
function sameResultsAtEnd(steps: readonly TrajectoryStep[], length: number): number {
  const differs = (step: TrajectoryStep, index: number): boolean =>
    index < length || resultsOf(step) !== resultsOf(steps[index - length] as TrajectoryStep);
  return steps.length - 1 - steps.findLastIndex(differs);
}

/** The step at which the agent first began to repeat the same calls with the same results. */
export function firstLoop(transcript: readonly TrajectoryStep[]): TrajectoryStep | undefined {
  // Members of a team, and subagents, take turns in one transcript.
  const byMember = new Map<unknown, { steps: TrajectoryStep[]; streaks: number[]; round: unknown }>();
  for (const step of transcript) {
    if (!step.tool_calls?.length || step.is_copied_context === true) continue;
    const { member, round } = step.extra ?? {};
    let own = byMember.get(member);
    // A new request is a reason to look at the same things again.
    if (!own || own.round !== round) byMember.set(member, (own = { steps: [], streaks: [], round }));
    const { steps, streaks } = own;
    steps.push(step);
    for (let length = 1; length <= LONGEST_CYCLE; length++) {
      const streak = hasSameCalls(step, steps.at(-1 - length)) ? (streaks[length] ?? 0) + 1 : 0;
      const needed = length * ((length === 1 ? SINGLE_REPEATS : REPEATS) - 1);
      streaks[length] = streak;
      if (streak < needed) continue;
      // Results are long, so they are compared only once the calls would make a loop.
      const cycles = steps.slice(-needed - length);
      streaks[length] = sameResultsAtEnd(cycles, length);
      if (streaks[length] === needed) return cycles[0];
    }
  }
  return undefined;
}
