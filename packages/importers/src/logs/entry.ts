import type { CallRow, Tokens, TrajectoryStep } from "@mileage/schema";
import { isRecord, parseJson } from "../bytes/json.ts";
import { isoOf } from "./fields.ts";
import type { Verbatim } from "./verbatim.ts";

export const SUBAGENT = "subagent";

/** Of calls that are priced alike and have been added up: how many, and their prompts' least and most tokens. */
export interface MergedCalls {
  count: number;
  shortest: number;
  longest: number;
}

/** A call to a model, before it has a place in a run. */
export interface Call extends Pick<CallRow, "model" | "purpose" | "cost_usd" | "latency_ms" | "pricing"> {
  tokens: Tokens;
  quota?: Pick<CallRow, "quota_short" | "quota_long">;
  merged?: MergedCalls;
}

export interface ToolUse {
  id: string;
  name: string;
  input: unknown;
  output?: string | Verbatim;
  failed?: boolean;
}

/** One thing that happened in a run. It becomes a step of the trajectory, a call, or both. */
export interface Entry {
  /** What a user says, unless to a subagent, begins a round. */
  source: TrajectoryStep["source"];
  /** Milliseconds since 1970. */
  at?: number | null;
  /** When the last of it ended, such as a tool that it called. */
  until?: number | null;
  text?: string;
  reasoning?: string;
  tools?: ToolUse[];
  /** What came back that answers no one tool. */
  observed?: string[];
  call?: Call;
  member?: string;
  compaction?: boolean;
  /** Whether it is a message that the agent may have been waiting for, such as the end of a task in the background. */
  wakes?: boolean;
}

export function compactionAt(at: number | null | undefined): Entry {
  return { source: "system", at, text: "The context was compacted.", compaction: true };
}

export const joined = (earlier: string | undefined, more: string): string =>
  earlier && more ? `${earlier}\n\n${more}` : earlier || more;

/** A tool's arguments as an object, as ATIF wants them. Providers send them as JSON text. */
function argumentsOf(input: unknown): Record<string, unknown> {
  if (typeof input !== "string") return isRecord(input) ? input : {};
  try {
    const parsed = input.trimStart().startsWith("{") ? parseJson(input, {}) : null;
    return isRecord(parsed) ? parsed : { input };
  } catch {
    return { input };
  }
}

/** Whether a transcript has anything to show for it. */
export function isVisible({ text, reasoning, tools, observed }: Entry): boolean {
  return Boolean(text || reasoning || tools?.length || observed?.length);
}

/** All the tokens that a call read. */
export function promptTokens({ input_tokens, cache_read_tokens, cache_write_tokens }: Tokens): number {
  return (input_tokens ?? 0) + (cache_read_tokens ?? 0) + (cache_write_tokens ?? 0);
}

function metricsOf({ tokens, cost_usd }: Call): TrajectoryStep["metrics"] {
  return {
    prompt_tokens: tokens.input_tokens == null ? undefined : promptTokens(tokens),
    cached_tokens: tokens.cache_read_tokens ?? undefined,
    completion_tokens: tokens.output_tokens ?? undefined,
    cost_usd: cost_usd || undefined,
    extra: {
      cache_creation_input_tokens: tokens.cache_write_tokens || undefined,
      reasoning_output_tokens: tokens.reasoning_tokens || undefined,
    },
  };
}

function observationOf({ tools = [], observed }: Entry): TrajectoryStep["observation"] {
  const results: NonNullable<TrajectoryStep["observation"]>["results"] = [];
  for (const { id, output, failed } of tools) {
    if (output === undefined && failed === undefined) continue;
    const extra = failed === undefined ? undefined : { is_error: failed };
    results.push({ source_call_id: id, content: typeof output === "object" ? [output] : output, extra });
  }
  for (const content of observed ?? []) results.push({ content });
  return results.length > 0 ? { results } : undefined;
}

export function stepOf(entry: Entry, step_id: number, round: number | null): TrajectoryStep {
  const { source, at, text, reasoning, tools, call, member, compaction } = entry;
  return {
    step_id,
    source,
    timestamp: isoOf(at) ?? undefined,
    model_name: call?.model ?? undefined,
    message: text ?? "",
    reasoning_content: reasoning || undefined,
    tool_calls: tools?.map(({ id, name, input }) => ({
      tool_call_id: id,
      function_name: name,
      arguments: argumentsOf(input),
    })),
    observation: observationOf(entry),
    metrics: call && metricsOf(call),
    extra: { round: round ?? undefined, member, compaction },
  };
}
